"""Plays a moment out to the end of the game. A future's number fixes its cards and how it is played."""

from typing import NamedTuple

from ..bots import make_bot
from ..engine import Move, View, apply, controller, scores, view_of, winners
from ..engine.chance import derive
from .spot import Knower, Spot

# Each turn is played in one of these styles, by lot. So futures differ even for one who knows every card.
STYLES = ("greedy", "builder", "conqueror")


class Outcome(NamedTuple):
    """`wins` and `totals` are by seat, and a shared win is split. `owners` is by location."""

    wins: tuple[float, ...]
    totals: tuple[int, ...]
    owners: tuple[int | None, ...]

    def lead(self, seat: int) -> int:
        return self.totals[seat] - max(self.totals[:seat] + self.totals[seat + 1 :])


class Futures:
    def __init__(self, spot: Spot, knower: Knower, seed: object) -> None:
        self.spot, self.knower, self.seed = spot, knower, seed
        self._bots = [make_bot(name, 0) for name in STYLES]

    def play(self, number: int, first: Move | None = None) -> Outcome:
        key = derive(self.seed, number)
        state = self.spot.deal(self.knower, key)
        if first:
            apply(state, first)
        turn, bot = -1, self._bots[0]
        while legal := state.legal:
            if state.turn != turn:
                turn = state.turn
                bot = self._bots[derive(key, state.round, turn) % len(STYLES)]
            apply(state, legal[0] if len(legal) == 1 else bot.choose(view_of(state, state.actor)))
        best = winners(state)
        return Outcome(
            tuple([(seat in best) / len(best) for seat in range(len(state.players))]),
            tuple([score.total for score in scores(state)]),
            tuple([controller(tokens) for tokens in state.tokens]),
        )


def likeness(view: View, move: Move) -> object:
    """Equal for moves that differ only in which copy of a card they use."""
    card = view.cards.by_id.get(move.target)
    if card is None or card.type == "location":
        return str(move)
    return move.verb, card.design.id, dict(view.players[view.actor].stations).get(card)


def distinct(view: View, moves: list[Move]) -> list[Move]:
    first: dict[object, Move] = {}
    for move in moves:
        first.setdefault(likeness(view, move), move)
    return list(first.values())
