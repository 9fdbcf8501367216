"""Who would win: from one table, after each move now open, and in two lines of play."""

from collections.abc import Callable, Generator, Sequence
from functools import cached_property, partial
from statistics import fmean
from typing import NamedTuple, TypeVar

from ..bots import Bots, LearnedBot, seated
from ..bots.learned import trained_from
from ..drawing import Drawn
from ..engine import Move
from ..errors import excerpt, fault, whole_number
from ..game import Game
from ..stepwise import Steps, stepwise
from .appraisal import knows_table
from .estimates import Estimate, difference, exactly, share
from .futures import Futures, Outcome, distinct
from .spot import REFEREE, Knower, Spot, spots_of
from .tree import Branch

FUTURES, MOST_FUTURES = 400, 1_000_000

Subject = Game | Branch | Spot
_Result = TypeVar("_Result")
# Called with the result so far after each future. It returns True to stop there.
Watch = Callable[[_Result], bool | None] | None


class Chances(Drawn):
    """Worked out only when read, so that a watcher can be given one after every future."""

    def __init__(self, spot: Spot, outcomes: Sequence[Outcome]) -> None:
        self.spot, self._outcomes = spot, outcomes
        self._seats = range(len(spot.state.players))
        self.futures = len(outcomes)

    @cached_property
    def wins(self) -> list[Estimate]:
        return [self._share([outcome.wins[seat] for outcome in self._outcomes]) for seat in self._seats]

    @cached_property
    def locations(self) -> list[list[Estimate]]:
        """By place in the row, then by seat. What is left of 1 is the chance that nobody has it."""
        return [
            [
                self._share([outcome.owners[site] == seat for outcome in self._outcomes])
                for seat in self._seats
            ]
            for site in range(len(self.spot.state.locations))
        ]

    @cached_property
    def points(self) -> list[float]:
        return [fmean(outcome.totals[seat] for outcome in self._outcomes) for seat in self._seats]

    def _share(self, values: Sequence[float]) -> Estimate:
        return exactly(float(values[0])) if self.spot.to_move is None else share(values)

    def __repr__(self) -> str:
        return f"<Chances in {self.futures} futures: {self.wins}>"


class RankedMove(NamedTuple):
    """`behind` is how much less often it wins than the best; `lead` is the mean final lead in points."""

    move: Move
    chance: Estimate
    behind: Estimate
    lead: float

    @property
    def is_close(self) -> bool:
        return not self.behind.is_clear


class Ranking(Drawn):
    def __init__(self, spot: Spot, moves: list[Move], columns: list[Sequence[Outcome]]) -> None:
        self.spot, self.seat, self.futures = spot, spot.state.actor, len(columns[0])
        self._outcomes = dict(zip(moves, columns, strict=True))

    @cached_property
    def moves(self) -> list[RankedMove]:
        """The best first."""
        wins = {move: [one.wins[self.seat] for one in column] for move, column in self._outcomes.items()}
        leads = {
            move: fmean(one.lead(self.seat) for one in column) for move, column in self._outcomes.items()
        }
        order = sorted(wins, key=lambda move: (-fmean(wins[move]), -leads[move]))
        pairs = len(order) * (len(order) - 1) // 2
        return [
            RankedMove(move, share(wins[move]), _gain(wins[move], wins[order[0]], pairs), leads[move])
            for move in order
        ]

    @property
    def too_close(self) -> bool:
        """The best move cannot be told from another."""
        return any(ranked.is_close for ranked in self.moves[1:])

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.moves)} moves in {self.futures} futures: {self.moves[0].move} first>"


class TwoLines(Drawn):
    def __init__(self, spots: Sequence[Spot], columns: list[Sequence[Outcome]]) -> None:
        self.first, self.second = map(Chances, spots, columns)
        self.futures = len(columns[0])
        self._columns = columns
        self._is_exact = all(spot.to_move is None for spot in spots)

    @cached_property
    def gains(self) -> list[Estimate]:
        """By seat: the chance in the second line, less that in the first."""
        before, after = (zip(*(one.wins for one in column), strict=True) for column in self._columns)
        gains = [_gain(old, new, 1) for old, new in zip(before, after, strict=True)]
        return [exactly(gain.value) for gain in gains] if self._is_exact else gains

    def __repr__(self) -> str:
        return f"<Comparison in {self.futures} futures: gains {self.gains}>"


@stepwise
def chances(
    subject: Subject,
    knows: Knower | None = None,
    futures: int = FUTURES,
    seed: int = 0,
    watch: Watch[Chances] = None,
    bots: Bots | None = None,
    judge: LearnedBot | None = None,
) -> Steps[Chances]:
    """`knows` is a seat or "referee", and by default the player to move. `bots` play the futures.

    Without `bots`, `judge` plays and appraises them, if it was trained on this game. None is `learned`.
    """
    spot = spot_of(subject)
    trial = _futures([spot], spot.knower(knows), seed, bots, judge)[0].play
    return _run([trial], futures, lambda columns: Chances(spot, columns[0]), watch)


@stepwise
def rank_moves(
    subject: Subject,
    knows: Knower | None = None,
    futures: int = FUTURES // 2,
    seed: int = 0,
    watch: Watch[Ranking] = None,
    bots: Bots | None = None,
    judge: LearnedBot | None = None,
) -> Steps[Ranking]:
    """Every move now open, tried on the same futures. Copies of a card count once."""
    spot = spot_of(subject)
    seat, knower = spot.to_move, spot.knower(knows)
    if seat is None:
        raise fault("bots.game_over")
    if knower not in (seat, REFEREE):
        raise fault("whatif.fault.not_their_move")
    view, source = spot.view(seat), _futures([spot], knower, seed, bots, judge)[0]
    moves = distinct(view, view.legal_moves())
    trials = [partial(source.play, first=move) for move in moves]
    return _run(trials, futures, lambda columns: Ranking(spot, moves, columns), watch)


@stepwise
def compare(
    first: Subject,
    second: Subject,
    knows: Knower | None = None,
    futures: int = FUTURES,
    seed: int = 0,
    watch: Watch[TwoLines] = None,
    bots: Bots | None = None,
    judge: LearnedBot | None = None,
) -> Steps[TwoLines]:
    """Two lines on the same futures. By default they are seen by the player to move in the first."""
    spots = [spot_of(first), spot_of(second)]
    if len(spots[0].state.players) != len(spots[1].state.players):
        raise fault("whatif.fault.unlike_tables")
    trials = [source.play for source in _futures(spots, spots[0].knower(knows), seed, bots, judge)]
    return _run(trials, futures, partial(TwoLines, spots), watch)


def spot_of(subject: Subject) -> Spot:
    if isinstance(subject, Game):
        return spots_of(subject)[-1]
    if not isinstance(subject, Branch | Spot):
        raise fault("whatif.fault.subject", value=excerpt(subject))
    return subject.at() if isinstance(subject, Branch) else subject


def _gain(before: Sequence[float], after: Sequence[float], among: int) -> Estimate:
    return difference([new - old for old, new in zip(before, after, strict=True)], among)


def _futures(
    spots: list[Spot], knower: Knower, seed: int, bots: Bots | None, judge: LearnedBot | None
) -> list[Futures]:
    """All are played in one way, or a difference between them could be that of the ways."""
    judge, players = trained_from(judge), () if bots is None else seated(bots, len(spots[0].state.players))
    is_judged = not players and all(knows_table(judge, spot.state) for spot in spots)
    return [Futures(spot, knower, seed, judge, is_judged, players) for spot in spots]


def _run(
    trials: Sequence[Callable[[int], Generator[None, None, Outcome]]],
    futures: int,
    summarise: Callable[[list[Sequence[Outcome]]], _Result],
    watch: Watch[_Result],
) -> Steps[_Result]:
    columns: list[list[Outcome]] = [[] for _ in trials]
    for number in range(whole_number(futures, "futures", 1, MOST_FUTURES)):
        for trial, column in zip(trials, columns, strict=True):
            column.append((yield from trial(number)))
            yield None
        # A result copies the columns, so a long run gives one only for each hundredth more.
        if watch or number + 1 == futures or not number % (1 + number // 100):
            yield (so_far := summarise([column[:] for column in columns]))
            if watch and watch(so_far):
                return
