"""Plays a table out to the end of the game. A future's number fixes its cards and how it is played."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from ..bots import Entrant, make_bot
from ..engine import END, Move, View, apply, controller, scores, view_of, winners
from ..engine.chance import derive
from ..engine.position import position_of
from ..errors import BotError
from ..game import Game
from ..i18n import Phrase
from .spot import Knower, Spot

# Each turn is played in one of these styles, by lot. So futures differ even for one who knows every card.
STYLES = ("greedy", "builder", "conqueror")
_MOVES_A_STEP = 50


class Outcome(NamedTuple):
    """`wins` and `totals` are by seat, and a shared win is split. `owners` is by location."""

    wins: tuple[float, ...]
    totals: tuple[int, ...]
    owners: tuple[int | None, ...]

    def lead(self, seat: int) -> int:
        return self.totals[seat] - max(self.totals[:seat] + self.totals[seat + 1 :])


class Futures:
    """`bots` has one for each seat. Without them, each turn is played in one of `STYLES`."""

    def __init__(self, spot: Spot, knower: Knower, seed: object, bots: Sequence[Entrant] = ()) -> None:
        self.spot, self.knower, self.seed, self.bots = spot, knower, seed, bots
        self._styles = [make_bot(name, 0) for name in STYLES]

    def play(self, number: int, first: Move | None = None) -> Generator[None, None, Outcome]:
        """In steps: `outcome = yield from futures.play(number)`."""
        key = derive(self.seed, number)
        state = self.spot.deal(self.knower, key)
        seats = [bot.make(derive(key, "bot", seat)) for seat, bot in enumerate(self.bots)]
        moves = [first] if first else []
        if first:
            apply(state, first)
        turn, style = -1, self._styles[0]
        while legal := state.legal:
            if state.turn != turn:
                turn = state.turn
                style = self._styles[derive(key, state.round, turn) % len(STYLES)]
            bot = seats[state.actor] if seats else style
            try:
                moves.append(legal[0] if len(legal) == 1 else bot.choose(view_of(state, state.actor)))
            except BotError as error:
                error.in_game(Phrase("own_bot.in_future", number=number), self._game(key, moves))
                raise
            apply(state, moves[-1])
            if seats or not len(moves) % _MOVES_A_STEP:
                yield None
        best = winners(state)
        return Outcome(
            tuple([(seat in best) / len(best) for seat in range(len(state.players))]),
            tuple([score.total for score in scores(state)]),
            tuple([controller(tokens) for tokens in state.tokens]),
        )

    def _game(self, key: int, moves: list[Move]) -> Game | None:
        """A future as a game, from its first main-phase decision. None if it had not come to one."""
        state, left = self.spot.deal(self.knower, key), moves[::-1]
        while left and END not in state.legal:
            apply(state, left.pop())
        if END not in state.legal:
            return None
        game = Game.from_position(position_of(state), state.cards, state.rules, state.salt)
        while left:
            game.play(left.pop())
        return game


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
