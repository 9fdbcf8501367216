"""What is on a printed card, as data for the typst templates."""

import re
from typing import NamedTuple

from ...cards.spelling import is_persian
from ...engine import Design
from ...i18n import digits, say
from ...text import clauses
from ..cards import emblem_names, type_key
from .aids import tags_of

# A word this long would run off the card, so it may break anywhere.
_LONG_WORD = re.compile(r"\S{25,}")


class Words(NamedTuple):
    """A designer's text, which may be in either script whatever the language of the page."""

    text: str
    rtl: bool


class Face(NamedTuple):
    """Equal faces print the same. A badge that the card does not have is empty."""

    type: str
    back: str
    emblem: str
    name: Words
    power: str
    cards: str
    points: str
    clauses: tuple[tuple[str, str], ...]
    prose: Words
    flavour: Words
    label: str
    tags: tuple[str, ...]


def face_of(design: Design, lang: str) -> Face:
    power, cards = design.cost
    is_paid, scores = design.type != "leader", design.type not in ("spell", "leader")
    return Face(
        type=design.type,
        back=design.type if design.type in ("location", "leader") else "deck",
        emblem=design.emblem if design.emblem in emblem_names() else design.type,
        name=_words(design.name(lang)),
        power=digits(power, lang) if is_paid and (power or not cards) else "",
        cards=digits(cards, lang) if is_paid and cards else "",
        points=digits(design.points, lang).replace("-", "−") if scores and design.points else "",
        clauses=tuple((clause.when.say(lang), clause.what.say(lang)) for clause in clauses(design)),
        prose=_words(design.text(lang)),
        flavour=_words(design.flavour(lang)),
        label=say(lang, type_key(design)),
        tags=tags_of(design, lang),
    )


def _words(text: str) -> Words:
    first_letter = next((character for character in text if character.isalpha()), "")
    return Words(_LONG_WORD.sub(lambda word: "\u200b".join(word[0]), text), is_persian(first_letter))
