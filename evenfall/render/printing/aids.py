"""What people at a table need in order to keep track of counters, room and closing locations."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...engine import Design
from ...engine.ability import CLOCKS, Effect, effects_in
from ...i18n import say

MOST_BOXES = 23  # of a countdown; a longer one is kept as a tally
_TAGGED = ("room", "room_each", *CLOCKS)


def tags_of(design: Design, lang: str) -> tuple[str, ...]:
    """A few words on the picture, to be read across the table."""
    tags = [
        say(lang, f"print.tag.{effect.verb}", n=effect.amount)
        for effect in _fixed(design)
        if effect.verb in _TAGGED and design.type == "location"
    ]
    return (*tags, *[say(lang, "print.tag.counters")] * _has_verb(design, "charge"))


def aids(designs: Sequence[Design], lang: str, places: int) -> dict[str, Any]:
    """Each kind is left out if no design needs it. `places` is how many Locations the board can hold."""
    clocked = [d for d in designs if any(effect.verb in CLOCKS for effect in effects_in(d.ability.modifiers))]
    can_close = any(_has_verb(design, "close") for design in designs)
    clocks = [clock for design in clocked for clock in [*_clocks(design, lang)] * min(design.copies, places)]
    return {
        "closed": places if can_close else min(places, sum(design.copies for design in clocked)),
        "counters": any(_has_verb(design, "charge") for design in designs),
        "used": min(places, sum(design.copies for design in designs if design.ability.once_a_game)),
        "clocks": clocks,
    }


def _clocks(design: Design, lang: str) -> Iterator[dict[str, Any]]:
    """A countdown. What closes by the pile is followed on the pile's track."""
    for effect in _fixed(design):
        if effect.verb in ("closes_turns", "closes_rounds"):
            has_boxes = effect.amount <= MOST_BOXES
            how = effect.verb if has_boxes else f"{effect.verb}_tally"
            yield {
                "name": design.name(lang),
                "tag": say(lang, f"print.tag.{effect.verb}", n=effect.amount),
                "how": say(lang, f"print.clock.{how}", n=effect.amount),
                "boxes": effect.amount if has_boxes else 0,
            }


def _fixed(design: Design) -> list[Effect]:
    """The modifiers that depend on nothing."""
    return [node for node in design.ability.modifiers if isinstance(node, Effect) and node.per is None]


def _has_verb(design: Design, verb: str) -> bool:
    return any(effect.verb == verb for effect in design.ability.effects)
