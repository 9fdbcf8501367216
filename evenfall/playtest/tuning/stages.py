"""Shares a search's games and time out among its stages. Each stage has seeds of its own."""

import math
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from ...engine.chance import derive
from ...stepwise import Steps
from ..running import run
from ..setups import Setup
from ..tally import EMPTY, Key, Sums, Tally
from .outcomes import Outcome

_Result = TypeVar("_Result")
# Plays some numbered games of one version of the set.
Trial = Callable[[Setup, range], Steps[Tally]]
Arm = tuple[Trial, Setup]
# Each step gives a way to work out what is known so far, as most steps are never looked at.
Searching = Generator[Callable[[], Outcome] | None, None, _Result]


class Stopped(Exception):
    """Ctrl+C came, or the workers were lost for the reason given."""


class Stages:
    def __init__(self, games: int | None, seconds: float | None, workers: int | None, scheduler: str | None):
        self.most_games, self.most_seconds = games or math.inf, seconds or math.inf
        self.games = 0
        self.kept_back = 0.0  # a share of the whole, for the last stage
        self.was_hurried = False  # whether the clock has decided anything
        self._where = (workers, scheduler)
        self._started = time.perf_counter()
        self._count = 0

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def spent(self) -> float:
        return max(self.games / self.most_games, self.seconds / self.most_seconds)

    def affordable(self, wanted: int) -> int:
        """How many of those games are likely to fit in what is left."""
        by_games = min(wanted, self.most_games * (1 - self.kept_back) - self.games)
        by_time = (self.most_seconds * (1 - self.kept_back) / self.seconds - 1) * max(1, self.games)
        self.was_hurried |= by_time < by_games
        return max(0, int(min(by_games, by_time)))

    def play(
        self, arms: Sequence[Arm], each: int, share: float, so_far: Callable[[list[Tally]], Outcome]
    ) -> Searching[list[Tally]]:
        """Up to `each` games for each arm, in no more than that share of what is left."""
        self._count += 1
        seeded = [
            (trial, setup._replace(seed=derive("tune", setup.seed, self._count, place)))
            for place, (trial, setup) in enumerate(arms)
        ]
        usable, before, tally = 1 - self.kept_back, self.games, EMPTY
        games = int(min(each * len(arms), max(len(arms), share * (usable * self.most_games - before))))
        games = int(min(games, self.most_games - before))
        deadline = self.most_seconds

        def known(tally: Tally) -> Outcome:
            return so_far(_by_arm(tally, len(arms)))

        if games < 1 or self._is_past(self.most_seconds):
            return _by_arm(tally, len(arms))
        failure = ""
        with closing(run(partial(_in_turn, seeded), games, lambda done: done, *self._where)) as steps:
            for done in steps:
                if done and not tally.games:
                    # Its time counts from now, or starting the workers could take all of it.
                    deadline = self.seconds + share * (usable * self.most_seconds - self.seconds)
                if done:
                    tally, failure, self.games = done.tally, done.failure, before + done.tally.games
                yield partial(known, tally) if done else None
                if self._is_past(deadline if tally.games >= len(arms) else self.most_seconds):
                    return _by_arm(tally, len(arms))
        if tally.games < games:
            raise Stopped(failure)
        return _by_arm(tally, len(arms))

    def _is_past(self, deadline: float) -> bool:
        is_past = self.seconds > deadline
        self.was_hurried |= is_past
        return is_past


def games_for(error: float, players: int, readings_a_game: float) -> int:
    """So many games give a win rate about that standard error."""
    return min(1_000_000, math.ceil((players - 1) / players**2 / error**2 / readings_a_game))


def _in_turn(arms: Sequence[Arm], numbers: range) -> Steps[Tally]:
    """The arms take the numbers in turn, so a stage that is cut short has as many games of each."""
    sums: dict[Key, Sums] = {}
    rows: tuple[bytes, ...] = ()
    for place, (trial, setup) in enumerate(arms):
        own = range(*(-((place - end) // len(arms)) for end in (numbers.start, numbers.stop)))
        for tally in trial(setup, own) if own else ():
            if tally:
                sums |= {(f"{place} {group}", name): value for (group, name), value in tally.sums.items()}
                rows += tally.rows
            yield None
    yield Tally(len(numbers), sums, {}, rows)


def _by_arm(tally: Tally, arms: int) -> list[Tally]:
    sums: list[dict[Key, Sums]] = [{} for _ in range(arms)]
    for (group, name), value in tally.sums.items():
        place, _, group = group.partition(" ")
        sums[int(place)][group, name] = value
    return [Tally(len(range(place, tally.games, arms)), sums[place], {}, tally.rows) for place in range(arms)]
