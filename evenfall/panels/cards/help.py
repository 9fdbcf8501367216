"""The card editor's help: examples of the ability language, and what each means."""

from ...cards.language.examples import Example, examples
from ...engine import Design
from ...text import clauses


def examples_by_part(card_type: str) -> dict[str, list[tuple[int, Example]]]:
    """Those that suit the type, each with its number among all."""
    parts: dict[str, list[tuple[int, Example]]] = {}
    for number, example in enumerate(examples()):
        if card_type in example.types:
            parts.setdefault(example.part, []).append((number, example))
    return parts


def meaning(example: Example, lang: str) -> str:
    """The text that a card with that ability would show."""
    (clause,) = clauses(Design("example", example.types[0], "", "", ability=example.ability))
    return clause.say(lang) if example.has_head else clause.what.say(lang)
