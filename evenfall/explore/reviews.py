"""A game looked back on: the chances as it went, the luck in them, and the moves that mattered most."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ..bots import LearnedBot
from ..bots.effort import move_cost
from ..bots.learned import trained_from
from ..drawing import Drawn
from ..engine import Move
from ..errors import excerpt, fault, whole_number
from ..game import Game
from ..game.game import game_from, record_of
from ..i18n import Phrase
from ..match import Match
from ..stepwise import Steps, stepwise
from .accounts import LUCK, OWN_PLAY, RIVALS_PLAY, Account, account
from .appraisal import knows_table
from .estimates import Estimate, around, exactly
from .futures import Futures, choice_cost, win_shares
from .spot import HANDS, Spot, spots_of
from .turning_points import Search, TurningPoint

TURNING_POINTS = 3
# In simulated moves: for the chances over time in a game for two, the people's turning points, and others'.
_CURVE, _OWN, _OTHERS = 90_000, 120_000, 20_000
# A search of a few decisions costs little, so even the least effort can afford it.
_LEAST_SEARCH = 5_000
_MOST_ROWS, _MOVES_A_CHART = 100, 2_000
# Futures are played from only so many of the last points. Earlier turns are only appraised.
_FEWEST_PLAYED, _MOST_PLAYED = 24, 240
_JUDGED_DEARER = 3
# A future that reaches the end is all or nothing, so a row holds the mean of several.
_TO_THE_END = 3
_DEAREST_ROUND = 500  # simulated moves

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


class _Mark(NamedTuple):
    """A point to be measured: a ply, or its move made from `spot` before the cards it turns up are known."""

    ply: int
    cause: str
    spot: Spot
    move: Move | None = None


class GameReview(Drawn):
    """`seats` are those that it is about. `progress` runs from 0 to 1, and turning points come as found."""

    def __init__(
        self, game: Game, seats: list[int], marks: list[_Mark], rows: list[list[_Wins]], futures: int
    ) -> None:
        self.game, self.seats, self._marks, self._rows, self.futures = game, seats, marks, rows, futures
        self.progress = 0.0
        self.turning_points: list[TurningPoint] = []

    @cached_property
    def points(self) -> list[Point]:
        points = []
        for mark, column in zip(self._marks, zip(*self._rows, strict=True), strict=True):
            state = mark.spot.state
            wins = [_mean(values, state.to_move is None) for values in zip(*column, strict=True)]
            points.append(Point(mark.ply, state.round, state.turn, mark.cause, wins))
        return points

    @cached_property
    def accounts(self) -> list[Account]:
        return [
            account(
                [[wins[seat] for wins in row] for row in self._rows],
                [
                    LUCK
                    if mark.cause == "luck"
                    else OWN_PLAY
                    if mark.spot.state.turn == seat
                    else RIVALS_PLAY
                    for mark in self._marks[1:]
                ],
                1 / self.game.players,
            )
            for seat in range(self.game.players)
        ]

    def __repr__(self) -> str:
        return f"<Review: {len(self._marks)} points, {len(self.turning_points)} turning points>"


def _mean(values: Sequence[float], is_exact: bool) -> Estimate:
    if is_exact:
        return exactly(values[0])
    if len(values) == 1:
        return Estimate(values[0], 0, 1)
    return around(fmean(values), stdev(values) / sqrt(len(values)), len(values))


@stepwise
def review(
    game: Game,
    effort: float = 1,
    seed: int = 0,
    watch: Callable[[GameReview], bool | None] | None = None,
    seats: Iterable[int] | None = None,
    judge: LearnedBot | None = None,
) -> Steps[GameReview]:
    """`effort` scales the work. `watch` gets the review so far, and returns True to stop.

    `seats` are those whose turning points come first: by default the people of a saved game, or everyone.
    """
    if not isinstance(game, Game):
        raise fault("whatif.fault.not_a_game", value=excerpt(game))
    if not game.is_over:
        raise fault("review.not_over")
    if not isinstance(effort, int | float) or not 0 < effort <= 1000:
        raise fault("review.effort", value=excerpt(effort))
    if seats is None:
        seats = people_of(Match.of(game))
    chosen = {
        whole_number(seat, Phrase("input.seat"), 0, game.players - 1)
        for seat in (seats if isinstance(seats, Iterable) else [seats])
    }
    for so_far in _Reviewer(
        game.copy(), sorted(chosen or range(game.players)), effort, seed, trained_from(judge)
    ).work():
        yield so_far
        if so_far and watch and watch(so_far):
            return


def people_of(match: Match) -> list[int]:
    return [number for number, seat in enumerate(match.seats) if seat.bot is None]


class _Reviewer:
    def __init__(self, game: Game, seats: list[int], effort: float, seed: int, judge: LearnedBot) -> None:
        self.game, self.seats, self.effort, self.seed, self.judge = game, seats, effort, seed, judge
        self.spots = spots_of(game_from(record_of(game)._replace(moves=[])))
        self.is_judged = knows_table(judge, self.spots[0].state)
        self._glances: dict[int, _Wins] = {}
        self._spent = 0

    def work(self) -> Steps[GameReview]:
        yield from self._replay()
        marks = list(self._marks())
        most = max(_FEWEST_PLAYED, int(_MOST_PLAYED * self.effort) // move_cost(self.game.cards))
        most = max(_FEWEST_PLAYED, most // _JUDGED_DEARER) if self.is_judged else most
        cut = marks[-most].ply if len(marks) > most else 0
        cut = max(cut, self._affordable_from())
        early = [mark for mark in marks if mark.ply < cut and (not mark.ply or self._begins_turn(mark.ply))]
        early = [mark for mark in early if mark.cause != "luck"]
        late = [mark for mark in marks if mark.ply >= cut]
        marks = early + late
        glance = []
        for mark in marks:
            glance.append(self._glance(mark.ply))
            yield None
        yield GameReview(self.game, self.seats, marks, [glance], 0)

        rows: list[list[_Wins]] = []
        done, allowed = 0.0, _CURVE * (self.game.players + 2) / 4
        while done < 1 or len(rows) < 2:
            row = glance[: len(early)]
            for mark in late:
                row.append((yield from self._measure(mark, len(rows))))
            rows.append(row)
            done = max(self._spent / allowed, len(rows) / _MOST_ROWS) / self.effort
            result = GameReview(self.game, self.seats, marks, rows[:], len(rows))
            result.progress = 0.4 * min(1, done)
            yield result

        others = [seat for seat in range(self.game.players) if seat not in self.seats]
        found: list[TurningPoint] = []
        for seats, budget, start, share in (
            (self.seats, _OWN if others else _OWN + _OTHERS, 0.4, 0.5),
            (others, _OTHERS, 0.9, 0.09),
        ):
            if not seats or len(found) >= TURNING_POINTS:
                break
            search = Search(self.spots, self.seed, self.judge, max(_LEAST_SEARCH, int(budget * self.effort)))
            for point in search.among(self._decisions(seats, result.points)):
                progress = round(start + share * min(1, search.spent / search.budget), 2)
                if point or progress > result.progress:
                    found += [point] if point else []
                    yield (result := self._with(result, found, progress))
                yield None
        yield self._with(result, found, 1)

    def _replay(self) -> Steps[GameReview]:
        """A very long game's chart grows from the left meanwhile."""
        marks = [_Mark(0, "deal", self.spots[0])]
        for ply, move in enumerate(self.game.moves, start=1):
            self.spots.append(self.spots[-1].after(move))
            if self._begins_turn(ply):
                marks.append(_Mark(ply, "play", self.spots[ply - 1]))
            if ply % _MOVES_A_CHART:
                yield None
            else:
                yield GameReview(self.game, self.seats, marks[:], [[self._glance(m.ply) for m in marks]], 0)

    def _affordable_from(self) -> int:
        """The ply from which futures can be played. Where turns are huge, that is only the very end."""
        turns = self.spots[-1].clock[0] + 1
        latest = [spot for spot in self.spots if spot.clock[0] >= turns - 1 - self.game.players]
        one_round = sum(choice_cost(len(spot.state.legal)) for spot in latest)
        return 0 if one_round <= _DEAREST_ROUND else max(0, len(self.spots) - _FEWEST_PLAYED)

    def _glance(self, ply: int) -> _Wins:
        if ply not in self._glances:
            state = self.spots[ply].state
            self._glances[ply] = (
                win_shares(state) if state.to_move is None else self.judge.brain.appraise(state)
            )
        return self._glances[ply]

    def _with(self, earlier: GameReview, found: list[TurningPoint], progress: float) -> GameReview:
        def weight(point: TurningPoint) -> tuple[bool, bool, float]:
            return point.seat in self.seats, point.is_mistake, abs(point.gain.value)

        result, shown = copy(earlier), sorted(found, key=weight, reverse=True)[:TURNING_POINTS]
        result.turning_points = sorted(shown, key=lambda point: (point.seat not in self.seats, point.ply))
        result.progress = progress
        return result

    def _begins_turn(self, ply: int) -> bool:
        return self.spots[ply].clock[0] > self.spots[ply - 1].clock[0]

    def _marks(self) -> Iterator[_Mark]:
        """A move that turns cards up is measured before and after they are seen: the difference is luck."""
        yield _Mark(0, "deal", self.spots[0])
        for ply, after in enumerate(self.spots[1:], start=1):
            is_lucky = any(event.reveals for event in after.events)
            if is_lucky or self._begins_turn(ply):
                yield _Mark(ply, "play", self.spots[ply - 1], after.move)
            if is_lucky or after.to_move is None:
                yield _Mark(ply, "luck", after)

    def _measure(self, mark: _Mark, row: int) -> Generator[None, None, _Wins]:
        turn, players = self.spots[mark.ply].clock[0], self.game.players
        source = Futures(mark.spot, HANDS, self.seed, self.judge, self.is_judged, (), True, turn + players)
        is_near_end = self.spots[-1].clock[0] - turn <= 2 * players
        wins = []
        for repeat in range(_TO_THE_END if is_near_end else 1):
            outcome = yield from source.play(row * _TO_THE_END + repeat, mark.move)
            self._spent += outcome.cost
            wins.append(outcome.wins)
            yield None
        return tuple(map(fmean, zip(*wins, strict=True)))

    def _decisions(self, seats: list[int], points: Sequence[Point]) -> list[int]:
        """The plies at which these seats had a choice: first where the chance moved most, and late ones."""
        ranked, place = [], 0
        for ply, spot in enumerate(self.spots[:-1]):
            while points[place].ply <= ply:
                place += 1
            seat = spot.state.actor
            if seat in seats and len(spot.state.legal) > 1:
                change = points[place].wins[seat].value - points[place - 1].wins[seat].value
                rounds_to_go = (self.spots[-1].clock[0] - spot.clock[0]) // self.game.players
                ranked.append((max(-change, change / 2) + 0.2 / (1 + rounds_to_go), ply))
        return [ply for _, ply in sorted(ranked, reverse=True)]
