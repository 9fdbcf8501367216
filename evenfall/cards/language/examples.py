"""The language by example, for the card editor's help. Verbs, things and triggers list themselves."""

from functools import cache
from typing import NamedTuple

from ...engine.ability import ALL, TYPES, Ability, Effect, Filter, Some, Thing, Trigger
from ...engine.events import TRIGGERS
from ...engine.verbs import VERBS
from ...errors import InputError
from .clauses import parse_ability
from .notation import ability_notation, effect_notation, trigger_notation
from .things import LOOKING_BACK, THINGS

_WRITTEN = {
    "clause": """
        play: draw 1 | activate: gain 1 | activate (1 power + 1 card): draw 2
        activate (sacrifice 1 unit): draw 2
        activate once a game: gain 5 | upkeep: gain 1 | place: draw 1 | extra cost: sacrifice 1 unit
        react to spell: gain 1 | react to place: gain 1 | react to remove: gain 1
        react to place here: draw 1
        react to spell: cancel | when you place once a turn: draw 1 | always: draw +1 | score: 2 per location
        score: 5 if most units | score: 3 for second, 1 for third | score: each player (1 per unit here)
    """,
    "effect": """
        place 1 here | remove 1 here | move 1 from here | move up to 3 together | move this unit
        sacrifice this
        destroy 1 unit costing 2 or less | ready all units | look at 3, keep 1, discard the rest
        look at all, keep 1 structure, shuffle
    """,
    "form": """
        gain 2 or draw 1 | may (discard 1, gain 3) | place up to 2 | gain 3 if most units else gain 1
        may pay 2, draw 1 if you did | each opponent (discard 1) | each player (draw 1)
        an opponent where more power than you (lose 2) | destroy 1 structure, that player (draw 1)
        the controller (gain 1) | each opponent (discard 1 or you yourself (draw 1))
        at a location (remove 1 here, place 1 here) | at another location (place 1 here)
        at each location where control here (place 1 here) | remove 1, place 1 there
        this turn (place cost -1) | until your next turn (guard)
    """,
    "condition": """
        most units | fewest points | at least 3 structures | at most 2 cards in hand | exactly 1 token here
        no units | more units than structures | control here | nobody controls here | closed here
        foothold everywhere | the end is triggered | your turn | not control here
        an opponent has most tokens
        at least 2 units and at least 2 structures
    """,
    "count": """
        2 power | location max 3 | unit here | opposing token here | token of every player here
        location where at least 3 tokens here | opponent where at least 1 token here
    """,
    "modifier": """
        unit cost -1 | structure cost -1 | spell cost -1 | card cost -1 | place cost -1 | place cost -1 here
        activate cost -1 | hand limit +1 | draw +1 | guard here | lock here | protect other structures
        counts as 2 | counts as 1 per unit here | wins ties | stationed | room for 5 | room for 3 each
        closes at 50% of the pile | closes after 6 turns | closes after 3 rounds
        closes if at least 5 tokens here
        each opponent (spell cost +1) | each opponent (cannot place here)
        unit cost -1 if no units played this turn
    """,
}
_FRAMES = {"condition": "gain 1 if {}", "count": "gain 1 per {}"}


class Example(NamedTuple):
    """A `clause` or a `trigger` has its head, a `modifier` follows `always`, and the rest are effects."""

    part: str
    ability: Ability
    types: tuple[str, ...]

    @property
    def has_head(self) -> bool:
        return self.part in ("clause", "trigger")

    def written(self, persian: bool) -> str:
        text = ability_notation(self.ability, persian)
        return text if self.has_head else text.partition(": ")[2]


@cache
def examples() -> list[Example]:
    written = {
        part: [text.strip() for line in lines.strip().splitlines() for text in line.split("|")]
        for part, lines in _WRITTEN.items()
    }
    for part, frame in _FRAMES.items():
        written[part] = [frame.format(text) for text in written[part]]
    written["effect"][:0] = [_of_verb(name) for name in VERBS if name != "cancel"]
    things = [Some(noun, here=True) if noun == "lead" else noun for noun in THINGS]
    written["count"][:0] = [_of_thing(thing) for thing in things]
    written["trigger"] = [f"when {trigger_notation(_of_trigger(kind), False)}: gain 1" for kind in TRIGGERS]
    order = ("clause", "effect", "form", "condition", "count", "trigger", "modifier")
    return [_example(part, text) for part in order for text in written[part]]


def _of_verb(name: str) -> str:
    verb = VERBS[name]
    only = Filter("" if "amount" in verb.takes or "filter" not in verb.takes else "unit")
    text = effect_notation(Effect(name, ALL if "whole" in verb.takes else 1, only=only), False)
    return f"look at 3, {text}" if verb.target == "looked" else text


def _of_thing(thing: Thing) -> str:
    text = effect_notation(Effect("gain", 1, per=thing), False)
    return f"discard up to 2, {text}" if thing in LOOKING_BACK else text


def _of_trigger(kind: str) -> Trigger:
    only = (
        Filter("spell")
        if kind == "play"
        else Filter(which="this")
        if kind in ("leave", "destroyed")
        else Filter()
    )
    return Trigger(kind, only=only)


def _example(part: str, text: str) -> Example:
    found: dict[str, Ability] = {}
    for card_type in TYPES:
        head = "always: " if part == "modifier" else "play: " if card_type == "spell" else "upkeep: "
        try:
            found[card_type] = parse_ability(text if ":" in text else head + text, card_type)
        except InputError:
            continue
    return Example(part, next(iter(found.values())), tuple(found))
