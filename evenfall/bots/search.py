"""The strong bot: it plays its best few moves out on the same guesses at the hidden cards."""

import secrets
from math import fsum, sqrt

from ..engine import END, PASS, Move, State, View, apply, scores
from ..engine.chance import derive
from ..errors import whole_number
from .effort import move_cost
from .greedy import GreedyBot
from .playout import finish
from .prices import PriceBook, price_book_for
from .styles import BALANCED

HARD, NORMAL = 40_000, 4_000

_MOST_CANDIDATES = 8
_FEWEST_FUTURES, _MOST_FUTURES = 3, 96
_CLOSE_GAME = 10.0  # points
# Before any playout: how much worse than greedy's choice another move usually is, and how much that varies.
_USUAL_LOSS, _USUAL_SPREAD = 0.025, 0.07


class SearchBot:
    """`budget` is how many moves it may simulate for one decision, which keeps its time steady."""

    def __init__(self, seed: int | None = None, budget: int = HARD) -> None:
        self.seed = secrets.randbits(48) if seed is None else seed
        self.budget = whole_number(budget, "budget", 1, 10**9)

    def choose(self, view: View) -> Move:
        moves = _candidates(view)
        book = price_book_for(view.cards, BALANCED)
        if len(moves) == 1 or (moves[0] in book.free_gains and view.players[view.actor].reserve > 8):
            return moves[0]
        return _Race(view, book, moves, derive(self.seed, view.round, view.turn)).run(
            self.budget // move_cost(view.cards)
        )


def _candidates(view: View) -> list[Move]:
    """Greedy's favourites, its own choice first, with like cards counted once. Stopping is always tried."""
    stations = dict(view.players[view.actor].stations)
    distinct: dict[object, Move] = {}
    for move in GreedyBot().rate(view):
        card = view.cards.by_id.get(move.target)
        key = (move.verb, card.design.id, stations.get(card), move.extra) if card else move
        distinct.setdefault(key, move)
    moves = list(distinct.values())
    return moves[:_MOST_CANDIDATES] + [move for move in moves[_MOST_CANDIDATES:] if move in (END, PASS)]


class _Race:
    """Successive halving. Greedy's choice stays in to the end, as the mark that the others must beat."""

    def __init__(self, view: View, book: PriceBook, moves: list[Move], seed: int) -> None:
        self.view, self.book, self.seed = view, book, seed
        self.default, *self.rivals = moves
        self.gains: dict[Move, list[float]] = {move: [] for move in self.rivals}
        self.futures = self.spent = 0

    def run(self, budget: int) -> Move:
        # Far from the end a playout is long, and a few moves tried often say more than many tried once.
        most = budget // (2 * _FEWEST_FUTURES)
        self.spent = finish(self.view.sample(self.seed), self.book, most)
        if self.spent >= most:
            return self.default
        del self.rivals[max(1, budget // (self.spent * 8) - 1) :]
        rounds = max(1, (len(self.rivals) - 1).bit_length())
        for done in range(1, rounds + 1):
            while self.rivals and (self.spent * rounds < budget * done or not self.futures):
                if self.futures * rounds >= _MOST_FUTURES * done:
                    break
                self._try_a_future()
                if self.futures % 5 == 0:
                    self._drop_the_hopeless()
            self.rivals.sort(key=lambda move: -self._believed_gain(move))
            if done < rounds:
                del self.rivals[(len(self.rivals) + 1) // 2 :]
        if self.rivals and self.futures >= _FEWEST_FUTURES and self._believed_gain(self.rivals[0]) > 0:
            return self.rivals[0]
        return self.default

    def _try_a_future(self) -> None:
        table = self.view.sample(self.seed + self.futures)
        self.futures += 1
        mark = self._outcome(table, self.default)
        for move in self.rivals:
            self.gains[move].append(self._outcome(table, move) - mark)

    def _outcome(self, table: State, move: Move) -> float:
        """From -1 to 1. A margin says more than a bare win, so fewer futures are needed."""
        state = table.copy()
        apply(state, move)
        self.spent += 1 + finish(state, self.book)
        totals = [score.total for score in scores(state)]
        margin = totals.pop(self.view.actor) - max(totals)
        won = (margin > 0) - (margin < 0)
        return 0.2 * won + 0.8 * margin / (abs(margin) + _CLOSE_GAME)

    def _estimate(self, move: Move) -> tuple[float, float]:
        """The mean gain over greedy's choice, and its standard error."""
        gains = self.gains[move]
        mean = fsum(gains) / len(gains)
        return mean, sqrt(fsum([(gain - mean) * (gain - mean) for gain in gains])) / max(1, len(gains) - 1)

    def _believed_gain(self, move: Move) -> float:
        """The noisier the playouts, the more greedy is trusted instead."""
        mean, error = self._estimate(move)
        trust = _USUAL_SPREAD * _USUAL_SPREAD / (_USUAL_SPREAD * _USUAL_SPREAD + error * error)
        return trust * mean - (1 - trust) * _USUAL_LOSS

    def _drop_the_hopeless(self) -> None:
        """Those that are clearly worse, or that only make the same moves in another order."""
        estimates = {move: self._estimate(move) for move in self.rivals}
        self.rivals = [move for move, (mean, error) in estimates.items() if mean + 2 * error > 0]
