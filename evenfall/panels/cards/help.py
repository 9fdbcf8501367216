"""What an example of the ability language means: the text that a card with that ability would show."""

from ...cards.language.examples import Example
from ...engine import Design
from ...text import clauses


def meaning(example: Example, lang: str) -> str:
    (clause,) = clauses(Design("example", example.types[0], "", "", ability=example.ability))
    return clause.say(lang) if example.has_head else clause.what.say(lang)
