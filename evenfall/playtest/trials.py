"""The experiments that measure what a card causes. `docs/playtest.md` explains them.

Each draw is a lottery among the cards not yet seen, whoever is winning. A design is credited with its
drawer's result, and debited with that result times its chance of being drawn at every draw. The
two cancel exactly, on average, unless drawing it changes the result. Leaders are dealt by lot too.
Nobody draws a location, so there the lottery is a free token on it.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from ..engine import END, Card, State, start, totals
from ..engine.chance import derive
from .measures import WIN, win_shares
from .tally import Key, Readings

# Readings are whole numbers, so fractions of a win are counted in these parts.
FINE = 10_000
EARLY_CARDS = 10
# A row of the study of pairs: seat, bot, lead over the rivals, Leader, and the early cards (-1 for none).
ROW_LENGTH = 4 + EARLY_CARDS


class DrawTrial:
    """Watches a game that is played by the rules, and notes who drew each card of the first pile."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._pile = state.pile[:]
        self.draws = [(card, seat) for seat, player in enumerate(state.players) for card in player.hand]

    def before_move(self, state: State) -> None:
        # A drawn card cannot leave its hand without a move, so it is still there.
        while len(self._pile) > (len(state.pile) if state.turns_left is None else 0):
            card = self._pile.pop()
            self.draws += [(card, seat) for seat, player in enumerate(state.players) if card in player.hand]

    def readings(self) -> Readings:
        state = self._state
        deck, luck = state.cards.deck, _luck(totals(state))
        debits = list(
            accumulate(luck[seat] / (len(deck) - turn) for turn, (_, seat) in enumerate(self.draws))
        )
        drawn = {card: luck[seat] - debit for (card, seat), debit in zip(self.draws, debits, strict=True)}
        results = [(card, drawn[card], 1) if card in drawn else (card, -debits[-1], 0) for card in deck]
        results += [(player.leader, luck[seat], 1) for seat, player in enumerate(state.players)]
        return _by_design(results)

    def rows(self, places: dict[str, int], bots: Sequence[int]) -> bytes:
        """`places` numbers the designs, and `bots` is a number for each seat's bot."""
        rows, final = array("q"), totals(self._state)
        for seat, player in enumerate(self._state.players):
            early = [places[card.design.id] for card, drawer in self.draws if drawer == seat]
            lead = final[seat] * len(final) - sum(final)
            rows.extend([seat, bots[seat], lead, places[player.leader.design.id]])
            rows.extend((early + [-1] * EARLY_CARDS)[:EARLY_CARDS])
        return rows.tobytes()


class HeadStartTrial:
    """Gives each location, as it opens, one token of a seat drawn by lot."""

    def __init__(self, state: State, seed: int) -> None:
        self._state = state
        self._random = Random(derive("head start", seed)).random
        self._favoured: list[tuple[Card, int]] = []

    def before_move(self, state: State) -> None:
        while (site := len(self._favoured)) < len(state.locations) and END in state.legal:
            location = state.locations[site]
            if location is None:
                break
            seat = int(self._random() * len(state.players))
            self._favoured.append((location, seat))
            if state.players[seat].reserve:
                state.players[seat].reserve -= 1
                row = state.tokens[site]
                state.tokens[site] = (*row[:seat], row[seat] + 1, *row[seat + 1 :])
                start(state)  # lists the legal moves afresh

    def readings(self) -> Readings:
        luck = _luck(totals(self._state))
        return _by_design([(location, luck[seat], 1) for location, seat in self._favoured])


def _luck(final: Sequence[int]) -> list[float]:
    """Each seat's share of the win, less a fair share."""
    return [win / WIN - 1 / len(final) for win in win_shares(final)]


def _by_design(results: list[tuple[Card, float, int]]) -> dict[Key, tuple[int, int]]:
    readings: dict[Key, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for card, result, times in results:
        key = ("worth", card.design.id)
        total, count = readings[key]
        readings[key] = (total + round(result * FINE), count + times * FINE)
    return readings
