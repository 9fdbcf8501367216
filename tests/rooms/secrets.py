"""A set in which every card can be told by its name, and what a seat must not be sent of it."""

import re

from evenfall.cards import parse_cards
from evenfall.game.game import record_of

from ..engine.tables import BLANKS, HEADER, spell, unit

QUICK = [
    (unit, "play: place 1"),
    (unit, "react to place: draw 1"),
    (unit, "play: discard 1"),
    (spell, "play: draw 1"),
]
PRYING = [(unit, "play: look at 3, keep 1"), (unit, "play: look at hand"), (spell, "react to spell: cancel")]


def marked_sheet(kinds):
    marked = [kind(f"uq{n}xz", ability, cost=n % 2) for n, (kind, ability) in enumerate(kinds * 15)]
    return "\n".join([HEADER, *(row for row in BLANKS if not row.startswith("pebble")), *marked])


MARKED_CARDS = parse_cards(marked_sheet(QUICK + PRYING))


class Secrets:
    """It remembers nothing but the game, so after an undo it may name a card that was seen."""

    def __init__(self, game, seat):
        seen, knows = set(), 0
        for state in (moment.state for moment in game.moments()):
            seen.update(state.discards, [state.spell], *(player.in_play for player in state.players))
            if seat is not None:
                seen.update(state.players[seat].hand)
                knows |= state.players[seat].knows
        self._seen = {card.id for card in game.cards.deck if card in seen or knows & card.bit}
        self._seed = str(record_of(game).start["seed"])

    def found_in(self, text):
        return set(re.findall(rf"uq\d+xz|{self._seed}", text.lower())) - self._seen
