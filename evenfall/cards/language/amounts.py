"""Parses numbers and costs."""

import re
from decimal import Decimal

from ...engine.ability import FREE, Cost
from ...errors import excerpt, fault
from ..keywords import NOTHING
from ..spelling import key, plain
from .words import NOUNS, VERB_WORDS

MOST_AMOUNT = 999

_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(?:[.,][0-9]{0,30})?(?:e[-+]?[0-9]{1,2})?")
# One, or a thousand, depending on the country.
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DATE = re.compile(r"\d+[-/][^\W\d]{3,9}([-/]\d+)?|[^\W\d]{3,9}[-/]\d+|\d+[-/]\d+([-/]\d+.*)?|\d+\.\d+\.\d+")
COST_JOINER = re.compile(r"(?<![0-9]e)\+|&| and | و |,(?!0+\b)")
_COST_PART = re.compile(r"(?P<verb>[^0-9-]*)(?P<amount>[0-9][0-9.,]*(?:e[-+]?[0-9]+)?)(?P<noun>[^0-9]*)")
_CURRENCIES = {"power": "power", "token": "power", "card": "cards", "own+card": "cards"}


def is_blank(text: str) -> bool:
    """Empty, a dash, or a word such as "none"."""
    return not plain(text).strip("- ") or NOTHING.get(text) is not None


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(plain(text)) is not None


def number(text: str, least: int = 1, most: int = MOST_AMOUNT) -> int:
    written = re.sub(r"^([-+]) ", r"\1", plain(text))
    if _DATE.fullmatch(written):
        raise fault("language.number_is_date", text=excerpt(text))
    if not _NUMBER.fullmatch(written) or _THOUSANDS.fullmatch(written):
        raise fault("language.not_a_number", text=excerpt(text))
    value = Decimal(written.replace(",", "."))
    if value != int(value):
        raise fault("language.not_a_number", text=excerpt(text))
    if not least <= value <= most:
        raise fault("language.out_of_range", text=written, least=least, most=most)
    return int(value)


def parse_cost(text: str) -> Cost:
    if is_blank(text):
        return FREE
    written = plain(text)
    if _DATE.fullmatch(written):
        raise fault("language.cost_is_date", text=excerpt(text))
    amounts: dict[str, int] = {}
    for part in COST_JOINER.split(written):
        match = _COST_PART.fullmatch(part.strip())
        noun = match["noun"].strip(" .") if match else ""
        currency = _CURRENCIES.get(NOUNS.get(noun) or "") if noun else "power"
        verb = match["verb"].strip() if match else ""
        verb_fits = not verb or (
            currency == "cards" and key(verb) in map(key, VERB_WORDS.spellings["discard"])
        )
        if not match or not currency or not verb_fits or currency in amounts or re.search(r"[^\w ]", noun):
            raise fault("language.bad_cost", text=excerpt(text))
        amounts[currency] = number(match["amount"], least=0)
    return Cost(**amounts)
