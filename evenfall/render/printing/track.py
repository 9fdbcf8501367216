"""The track on which people follow the size of the draw pile, and read off when a location closes."""

from collections.abc import Sequence
from typing import Any

from ...engine import Design, Rules
from ...engine.ability import effects_in
from ...engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, SHORT_GAME_PILE
from ...i18n import say

MOST_SHARES = 24  # more rows than this do not fit under a line of the track
_LONGEST = 3000


def pile_track(designs: Sequence[Design], lang: str) -> dict[str, Any] | None:
    """None if no location closes by the pile. A row holds the closing size for each size at the opening."""
    clocks = [
        effect
        for design in designs
        for effect in effects_in(design.ability.modifiers)
        if effect.verb == "closes_pile"
    ]
    deck = sum(design.copies for design in designs if design.type not in ("location", "leader"))
    piles = {n: deck - n * Rules().starting_cards for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
    starts = [(n, pile, min(pile, n * SHORT_GAME_PILE)) for n, pile in piles.items() if pile > 0]
    if not clocks or not starts:
        return None
    length = min(piles[FEWEST_PLAYERS], _LONGEST)
    shares = sorted({clock.amount for clock in clocks if clock.per is None}, reverse=True)[:MOST_SHARES]
    steps = ["start", "draw", "open", "close"]
    if any(clock.per is not None or clock.amount not in shares for clock in clocks):
        steps.append("no_row")
    return {
        "length": length,
        "starts": starts,
        "steps": [say(lang, f"print.pile.{step}") for step in steps],
        "rows": [
            (say(lang, "print.pile.share", n=share), [size * share // 100 for size in range(length + 1)])
            for share in shares
        ],
    }
