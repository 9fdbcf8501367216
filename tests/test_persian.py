"""Slips that were found in the Persian once, looked for in all of it."""

import re
from functools import cache

import pytest

from evenfall.i18n import catalogue
from evenfall.site import PAGES

from .engine.tables import seat, table, unit

# Each with how it reads.
SLIPS = {
    r"مهره‌ای بیش(تر)? از": "one token more, for more tokens",
    r"رهبر[^.]*به ازای هر کارت واحد خود": "the Leader's units, for yours",
    r"در کنترل است": "controlled, by nobody in particular",
    r"برای همیشه دست‌به‌دست": "changes hands for ever and ever, for changes hands for good",
    r"اهل کتاب": "a religious term, for bookish",
    r"حرف کارت پیش است": "the card's word is ahead, for takes precedence",
    r"شکل خودش را دارد": "has the shape of itself",
    r"(?<![۰-۹])۰ مهره (دارید|دارد)": "a zero that looks like a dot, for none",
    r"کارت کشیدنی": "a drawable card, for a draw",
    r"به دلتان نیست": "not in your heart, for not to your liking",
    r"همین نوبت را فرصت": "you have this turn time",
    r"نوبتِ? [^.،]* را ببرید": "win a turn, for win the game",
    r"مهره‌ای که [^.،]*نمی‌پردازد": "a token that does not pay",
    r"[۰-۹}] از [۰-۹{]\w*}? انجام": "20 of 73, with no noun",
    r"[\u064a\u0649\u0643]": "an Arabic yeh or kaf",
    r"(?<![\w\u200c])ن?می [آ-ی]": "a verb's prefix set off by a whole space",
}


@cache
def persian():
    files = [path for folder in ("notebooks", "tutorials") for path in (PAGES / folder).rglob("*.*")]
    texts = {str(path): path.read_text("utf-8") for path in files if path.suffix in (".toml", ".ipynb")}
    return texts | {key: str(entry).replace("\\u200c", "\u200c") for key, entry in catalogue("fa").items()}


@pytest.mark.parametrize("slip", SLIPS, ids=SLIPS.values())
def test_a_slip_is_nowhere(slip):
    assert {name: found[0] for name, text in persian().items() if (found := re.search(slip, text))} == {}


def test_having_no_power_is_said_without_a_zero_and_power_is_called_power():
    def refusal(power):
        return (
            table([unit("giant", cost=3)], seat(power, hand="giant")).why_not("play giant").reason.say("fa")
        )

    assert "۰" not in refusal(0) and "قدرت" in refusal(0) and "قدرت" in refusal(1)
