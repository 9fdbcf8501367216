"""Finds the moves that clearly won or lost ground, for all that their players could know."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from ..bots import GreedyBot, LearnedBot
from ..engine import DONE, END, PASS, Move
from .appraisal import knows_table
from .estimates import Estimate, difference, share
from .futures import Futures, Outcome, distinct, likely_cost
from .spot import Spot

_MOST_RIVALS, _FINALISTS, _FINALISTS_A_TURN = 3, 6, 2
_SCREENING_FUTURES, _SCREENING_SHARE = 5, 0.3
_FEWEST_FUTURES, _MOST_FUTURES = 24, 300
_LEAST_GAIN, _CLEARANCE = 0.05, 0.02
_CLOSE_GAME = 10  # points


class TurningPoint(NamedTuple):
    """`gain` is how much more often `better` wins than `played`, for all that the seat could know.

    It is below zero for a good move, and `better` is then the next best that was found.
    """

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


class _Doubt(NamedTuple):
    promise: float
    ply: int
    played: Move
    rival: Move


class Search:
    """Short futures pick the finalists. Those are tried on fresh futures.

    If the judge was not trained on this game, those are played to the end.
    """

    def __init__(self, spots: Sequence[Spot], seed: int, judge: LearnedBot, budget: int) -> None:
        self.spots, self.seed, self.judge, self.budget = spots, seed, judge, budget
        self.is_judged = knows_table(judge, spots[0].state)
        self.spent = 0

    def among(self, plies: Sequence[int]) -> Iterator[TurningPoint | None]:
        """`plies` are the likeliest first. Yields each find, at most one a turn, and None between steps."""
        doubts = []
        for ply in plies:
            if self.spent >= _SCREENING_SHARE * self.budget:
                break
            if self._can_settle(ply, self.budget / 3):
                doubts += yield from self._screen(ply)
        tried: Counter[int] = Counter()
        settled = set()
        for doubt in sorted(doubts, reverse=True):
            turn, left = self.spots[doubt.ply].clock[0], self.budget - self.spent
            if tried.total() == _FINALISTS:
                break
            if turn not in settled and tried[turn] < _FINALISTS_A_TURN and self._can_settle(doubt.ply, left):
                tried[turn] += 1
                point = yield from self._confirm(doubt, left // 3)
                if _stands_out(point.gain):
                    settled.add(turn)
                    yield point

    def _can_settle(self, ply: int, budget: float) -> bool:
        return 2 * _FEWEST_FUTURES * self._cost(self.spots[ply]) <= budget

    def _cost(self, spot: Spot) -> int:
        return likely_cost(spot.state, self.is_judged, self.is_judged)

    def _screen(self, ply: int) -> Generator[None, None, list[_Doubt]]:
        spot, played = self.spots[ply], self.spots[ply + 1].move
        seat = spot.state.actor
        view = spot.view(seat)
        assert played is not None
        rivals = distinct(view, [played, *(self.judge if self.is_judged else GreedyBot()).rate(view)])[1:]
        rivals[_MOST_RIVALS:] = [move for move in rivals[_MOST_RIVALS:] if move in (END, PASS, DONE)]
        if not rivals:
            return []
        source = Futures(spot, seat, (self.seed, "screen"), self.judge, self.is_judged, is_short=True)
        means = {}
        for move in (played, *rivals):
            outcomes = []
            for number in range(_SCREENING_FUTURES):
                outcomes.append((yield from self._play(source, number, move)))
            means[move] = fmean(_worth(outcome, seat) for outcome in outcomes)
        rival = max(rivals, key=means.__getitem__)
        gain = means[rival] - means[played]
        # A mistake teaches more than a good move, and a gain shows sooner where futures are short.
        promise = max(gain, -gain / 2) / sqrt(self._cost(spot))
        return [_Doubt(promise, ply, played, rival)] if promise else []

    def _confirm(self, doubt: _Doubt, budget: int) -> Generator[None, None, TurningPoint]:
        spot = self.spots[doubt.ply]
        seat = spot.state.actor
        source = Futures(spot, seat, self.seed, self.judge, self.is_judged, is_short=self.is_judged)
        futures = max(_FEWEST_FUTURES, min(_MOST_FUTURES, budget // (2 * self._cost(spot))))
        old: list[float] = []
        new: list[float] = []
        while len(old) < futures:
            before = yield from self._play(source, len(old), doubt.played)
            after = yield from self._play(source, len(old), doubt.rival)
            old.append(before.wins[seat])
            new.append(after.wins[seat])
            is_hopeless = len(old) % _FEWEST_FUTURES == 0 and abs(fmean(new) - fmean(old)) < _LEAST_GAIN
            if is_hopeless or self.spent > self.budget:
                break
        gain = difference([after - before for before, after in zip(old, new, strict=True)], _FINALISTS)
        return TurningPoint(
            doubt.ply, spot.state.round, seat, doubt.played, doubt.rival, share(old), share(new), gain
        )

    def _play(self, source: Futures, number: int, move: Move) -> Generator[None, None, Outcome]:
        outcome = yield from source.play(number, move)
        self.spent += outcome.cost
        yield None
        return outcome


def _stands_out(gain: Estimate) -> bool:
    """With room to spare, or rounding would show "8, give or take 8"."""
    return abs(gain.value) >= _LEAST_GAIN and max(gain.low, -gain.high) >= _CLEARANCE


def _worth(outcome: Outcome, seat: int) -> float:
    """The final lead counts too, as it is less noisy than a bare win."""
    lead = outcome.lead(seat) if outcome.totals else 0
    return outcome.wins[seat] + lead / (abs(lead) + _CLOSE_GAME) / 4
