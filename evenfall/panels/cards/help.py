"""The ability language by example. Each meaning is the text that a card with that ability would show."""

from functools import cache
from typing import NamedTuple

from ...cards.effects import SIGNS
from ...cards.keywords import MODIFIERS
from ...cards.language import CLAUSES, parse_ability
from ...cards.notation import ability_notation
from ...engine import Ability, Design
from ...engine.ability import THINGS, TRIGGERS, VERBS, VERBS_WITH_HERE
from ...text import clauses


class Example(NamedTuple):
    """`part` is `clause`, `effect`, `count` or `modifier`. All but a clause stand without their head."""

    part: str
    ability: Ability

    @property
    def types(self) -> tuple[str, ...]:
        """The types of card that can have it."""
        if self.ability.says_here:
            return ("unit",)
        kind = clauses(self._design)[0].kind
        return CLAUSES[kind] if self.part in ("clause", "modifier") else (*CLAUSES["upkeep"], "spell")

    def written(self, persian: bool) -> str:
        text = ability_notation(self.ability, persian)
        return text if self.part == "clause" else text.partition(": ")[2]

    def meaning(self, lang: str) -> str:
        clause = clauses(self._design)[0]
        return clause.say(lang) if self.part == "clause" else clause.what.say(lang)

    @property
    def _design(self) -> Design:
        return Design("example", "unit", "", "", ability=self.ability)


@cache
def examples() -> list[Example]:
    modifiers = [
        MODIFIERS.taught(field, persian=False) + (f" {SIGNS[field]}1" if field in SIGNS else "")
        for field in MODIFIERS.spellings
    ]
    written = {
        "clause": [
            "play: draw 1",
            "activate: gain 1",
            "activate (1 power + 1 card): draw 2",
            "upkeep: gain 1",
            "place: draw 1",
            *(f"react to {trigger}: gain 1" for trigger in TRIGGERS),
            "always: draw +1",
            "score: 2 per location",
        ],
        "effect": [*(f"play: {verb} 1" for verb in VERBS), *(f"play: {v} 1 here" for v in VERBS_WITH_HERE)],
        "count": [f"play: gain 1 per {thing}" for thing in THINGS],
        "modifier": [f"always: {modifier}" for modifier in modifiers],
    }
    return [Example(part, parse_ability(text, None)) for part, texts in written.items() for text in texts]
