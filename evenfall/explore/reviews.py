"""A game looked back on: the chances as it went, the luck in them, and the moves that mattered most."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from ..bots import GreedyBot
from ..drawing import Drawn
from ..engine import END, PASS, Move
from ..errors import excerpt, fault
from ..game import Game
from ..stepwise import Steps, stepwise
from .estimates import Estimate, difference, exactly, share
from .futures import Futures, Outcome, distinct
from .spot import HANDS, spots_of

TURNING_POINTS = 3
# Each stage's budget of simulated moves, and the fewest and most futures that it plays.
_CURVE, _SCREEN, _CONFIRM = (250_000, 24, 200), (200_000, 8, 40), (200_000, 100, 400)
_MOST_DECISIONS, _MOST_RIVALS, _FINALISTS = 60, 3, 6
_CLOSE_GAME = 10  # points

_Wins = tuple[float, ...]


class Point(NamedTuple):
    """The chances at a ply. `cause` is what led here from the point before: `deal`, `luck` or `play`."""

    ply: int
    round: int
    turn: int
    cause: str
    wins: list[Estimate]

    @property
    def moment(self) -> int:
        """The released name of `ply`."""
        return self.ply


class Account(NamedTuple):
    """What moved one seat's chance, from an even share to its last value."""

    deal: Estimate
    luck: Estimate
    own_play: Estimate
    rivals_play: Estimate


class TurningPoint(NamedTuple):
    """`gain` is how much more often `better` wins than `played`, for all that the seat could know."""

    ply: int
    round: int
    seat: int
    played: Move
    better: Move
    before: Estimate
    after: Estimate
    gain: Estimate

    @property
    def moment(self) -> int:
        """The released name of `ply`."""
        return self.ply

    @property
    def is_mistake(self) -> bool:
        return self.gain.low > 0


class _Mark(NamedTuple):
    """A point to be measured: a ply, or its move made before the cards that it turns up are known."""

    ply: int
    cause: str
    source: Futures
    move: Move | None


class GameReview(Drawn):
    """`progress` runs from 0 to 1. Below 1, it has no turning points yet."""

    def __init__(self, game: Game, marks: list[_Mark], rows: list[list[_Wins]], progress: float) -> None:
        self.game, self._marks, self._rows = game, marks, rows
        self._seats = range(len(rows[0][0]))
        self.futures, self.progress = len(rows), progress
        self.turning_points: list[TurningPoint] = []

    @cached_property
    def points(self) -> list[Point]:
        points = []
        for place, mark in enumerate(self._marks):
            state = mark.source.spot.state
            wins = [share([row[place][seat] for row in self._rows]) for seat in self._seats]
            if state.to_move is None:
                wins = [exactly(chance.value) for chance in wins]
            points.append(Point(mark.ply, state.round, state.turn, mark.cause, wins))
        return points

    @cached_property
    def accounts(self) -> list[Account]:
        return [
            Account(*map(difference, zip(*(self._account(row, seat) for row in self._rows), strict=True)))
            for seat in self._seats
        ]

    def _account(self, row: list[_Wins], seat: int) -> list[float]:
        sums, before = [0.0] * len(Account._fields), 1 / len(self._seats)
        for mark, wins in zip(self._marks, row, strict=True):
            is_own = mark.source.spot.state.turn == seat
            sums[{"deal": 0, "luck": 1}.get(mark.cause, 2 if is_own else 3)] += wins[seat] - before
            before = wins[seat]
        return sums

    def __repr__(self) -> str:
        return f"<Review: {len(self._marks)} points, {len(self.turning_points)} turning points>"


@stepwise
def review(
    game: Game, effort: float = 1, seed: int = 0, watch: Callable[[GameReview], bool | None] | None = None
) -> Steps[GameReview]:
    """`effort` scales the number of futures. `watch` gets the review so far, and returns True to stop."""
    if not isinstance(game, Game):
        raise fault("whatif.fault.not_a_game", value=excerpt(game))
    if not game.is_over:
        raise fault("review.not_over")
    if not isinstance(effort, int | float) or not 0 < effort <= 1000:
        raise fault("review.effort", value=excerpt(effort))
    for so_far in _Reviewer(game.copy(), effort, seed).work():
        yield so_far
        if so_far and watch and watch(so_far):
            return


class _Reviewer:
    def __init__(self, game: Game, effort: float, seed: int) -> None:
        self.game, self.spots, self.effort, self.seed = game, spots_of(game), effort, seed

    def work(self) -> Steps[GameReview]:
        marks = list(self._marks())
        rows: list[list[_Wins]] = []
        futures = self._futures(_CURVE, [mark.ply for mark in marks])
        for number in range(futures):
            row = []
            for mark in marks:
                row.append((yield from mark.source.play(number, mark.move)).wins)
            rows.append(row)
            yield (result := GameReview(self.game, marks, rows[:], 0.4 * len(rows) / futures))

        decisions = yield from self._decisions(result.points)
        futures = self._futures(_SCREEN, [ply for ply, moves in decisions.items() for _ in moves])
        doubts = []
        for done, (ply, moves) in enumerate(decisions.items(), start=1):
            doubts.append((yield from self._screen(ply, moves, futures)))
            result.progress = 0.4 + 0.3 * done / len(decisions)
            yield result

        # One for each turn, as the moves of a turn are often one mistake seen several times.
        by_turn: dict[int, tuple[int, Move]] = {}
        for _, ply, better in sorted(doubts, reverse=True):
            by_turn.setdefault(self.spots[ply].clock[0], (ply, better))
        finalists = list(by_turn.values())[:_FINALISTS]
        futures = self._futures(_CONFIRM, [ply for ply, _ in finalists] * 2)
        found = []
        for ply, better in finalists:
            found.append((yield from self._confirm(ply, better, futures, len(finalists))))
            result.progress = 0.7 + 0.29 * len(found) / len(finalists)
            yield result
        found.sort(key=lambda point: (not point.is_mistake, -point.gain.value))
        result.turning_points, result.progress = sorted(found[:TURNING_POINTS]), 1
        yield result

    def _marks(self) -> Iterator[_Mark]:
        """A move that turns cards up is measured before and after they are seen: the difference is luck."""
        spots = self.spots
        yield _Mark(0, "deal", Futures(spots[0], HANDS, self.seed), None)
        for ply, after in enumerate(spots[1:]):
            is_lucky = any(event.reveals for event in after.events)
            if is_lucky or after.clock[0] > spots[ply].clock[0]:
                yield _Mark(ply + 1, "play", Futures(spots[ply], HANDS, self.seed), after.move)
            if is_lucky or after.to_move is None:
                yield _Mark(ply + 1, "luck", Futures(after, HANDS, self.seed), None)

    def _decisions(self, points: Sequence[Point]) -> Generator[None, None, dict[int, list[Move]]]:
        """The move played and its best rivals. In a long game, only where its player lost most ground."""
        found = []
        for ply, (spot, after) in enumerate(zip(self.spots, self.spots[1:], strict=False)):
            yield None
            seat = spot.state.actor
            view = spot.view(seat)
            if len(view.legal) > 1 and after.move:
                played, *rivals = distinct(view, [after.move, *GreedyBot().rate(view)])
                stopping = [move for move in rivals[_MOST_RIVALS:] if move in (END, PASS)]
                place = next(place for place, point in enumerate(points) if point.ply > ply)
                drop = points[place].wins[seat].value - points[place - 1].wins[seat].value
                if rivals:
                    found.append((drop, ply, [played, *rivals[:_MOST_RIVALS], *stopping]))
        return {ply: moves for _, ply, moves in sorted(found)[:_MOST_DECISIONS]}

    def _screen(
        self, ply: int, moves: list[Move], futures: int
    ) -> Generator[None, None, tuple[float, int, Move]]:
        """The most promising rival. The final lead counts too, as it is less noisy than a bare win."""
        seat = self.spots[ply].state.actor
        source = Futures(self.spots[ply], seat, (self.seed, "screen"))

        def worth(outcome: Outcome) -> float:
            return outcome.wins[seat] + outcome.lead(seat) / (abs(outcome.lead(seat)) + _CLOSE_GAME)

        means = {}
        for move in moves:
            means[move] = fmean(map(worth, (yield from _outcomes(source, move, futures))))
        better = max(moves[1:], key=means.__getitem__)
        return means[better] - means[moves[0]], ply, better

    def _confirm(
        self, ply: int, better: Move, futures: int, among: int
    ) -> Generator[None, None, TurningPoint]:
        """On fresh futures: those that picked the move flatter it."""
        spot, played = self.spots[ply], self.spots[ply + 1].move
        assert played is not None
        seat = spot.state.actor
        source = Futures(spot, seat, self.seed)
        old = [outcome.wins[seat] for outcome in (yield from _outcomes(source, played, futures))]
        new = [outcome.wins[seat] for outcome in (yield from _outcomes(source, better, futures))]
        gain = difference([after - before for before, after in zip(old, new, strict=True)], among)
        return TurningPoint(ply, spot.state.round, seat, played, better, share(old), share(new), gain)

    def _futures(self, stage: tuple[int, int, int], plies: list[int]) -> int:
        budget, fewest, most = stage
        cost = sum(len(self.spots) - ply for ply in plies)
        return max(2, round(self.effort * min(most, max(fewest, budget // max(1, cost)))))


def _outcomes(source: Futures, move: Move, futures: int) -> Generator[None, None, list[Outcome]]:
    outcomes = []
    for number in range(futures):
        outcomes.append((yield from source.play(number, move)))
        yield None
    return outcomes
