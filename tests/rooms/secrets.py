"""A set in which every card can be told by its name, and what a seat must not be sent of it."""

import re

from evenfall.game.game import record_of

from ..engine.tables import BLANKS, HEADER, cards, unit

_ABILITIES = [
    "play: place 1",
    "react to place: draw 1",
    "play: draw 1",
    "play: discard 1",
    "activate: gain 1",
]
_ROWS = [unit("pebble", copies=0), *(unit(f"uq{n}xz", _ABILITIES[n % 5], cost=n % 2) for n in range(90))]
MARKED_CARDS = cards(*_ROWS)
MARKED_SHEET = "\n".join([HEADER, *(row for row in BLANKS if not row.startswith("pebble")), *_ROWS])


class Secrets:
    """It remembers nothing but the game, so after an undo it may name a card that was seen."""

    def __init__(self, game, seat):
        self._seed = str(record_of(game).start["seed"])
        self._seen = set()
        for moment in game.moments():
            players = moment.state.players
            hand = () if seat is None else players[seat].hand
            self._seen |= {card.id for card in (*hand, *moment.state.discards)}
            self._seen |= {card.id for player in players for card in player.in_play}

    def found_in(self, text):
        return set(re.findall(rf"uq\d+xz|{self._seed}", text.lower())) - self._seen
