"""Runs a training: workers play batches of games with the latest weights, and we learn from them."""

import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import closing
from itertools import count
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController, threadpool_limits

from ..bots import LearnedBot
from ..bots.learning.brain import Brain, fingerprint
from ..bots.learning.file import Schooling
from ..bots.learning.lessons import Learner, Lessons, Memory, knowing
from ..bots.learning.network import Network, Weights, described
from ..bots.learning.reading import layout_for
from ..bots.learning.self_play import self_play
from ..engine import deal, start, winners
from ..engine.chance import derive
from ..errors import fault
from ..stepwise import Steps, finish
from . import experiments
from .running import MOST_LOSSES, POLL_SECONDS, Cancel, Workers, failure_of, hired, worker_count
from .setups import Setup
from .training import Training

_CARDS_A_BATCH, _LARGEST_BATCH = 640, 32
_MATCH_EVERY = 12  # batches
_REUSE, _LESSONS_A_STEP = 8, 256  # with two workers, each table is learned from about this often
_MEMORY_BYTES = 100_000_000
RATE, _LEAST_RATE = 0.001, 0.1


class _Batch(NamedTuple):
    """A match is played against `greedy` for the curve, and teaches nothing."""

    setup: Setup
    weights: Weights
    deals: range
    is_match: bool
    games_before: int


def _played(batch: _Batch) -> Steps[Lessons | list[float]]:
    setup, cards = batch.setup, batch.setup.cards
    if batch.is_match:
        yield (yield from _match(setup, Brain(batch.weights, []), batch.deals))
        return
    tables = [deal(setup.players, derive("training", setup.seed, n), cards, setup.rules) for n in batch.deals]
    for state in tables:
        start(state)
    network = Network(batch.weights.matrices, described(cards, batch.weights.traits))
    yield (yield from self_play(network, layout_for(cards), tables, derive(setup.seed, batch.deals[0])))


def _match(setup: Setup, brain: Brain, deals: range) -> Generator[None, None, list[float]]:
    setup, wins = setup.against_greedy(LearnedBot(brain=brain)), []
    for number in deals:
        best = winners((yield from experiments.play(setup, setup.cards, number)).state)
        wins.append((number % setup.players in best) / len(best))
    return wins


def _play(batch: _Batch) -> Lessons | list[float]:
    # A cluster's worker may have more threads than ours, and would then round its sums differently.
    with threadpool_limits(1):
        return finish(_played(batch))


class School:
    """Takes the setups in turn, so one that is listed twice gets twice the games. The first is measured."""

    def __init__(
        self,
        setups: Sequence[Setup],
        start: Brain,
        minutes: float | None,
        games: int | None,
        rate: float = RATE,
    ) -> None:
        self._setups, self._minutes, self._most_games, self._rate = setups, minutes, games, rate
        seed = derive("school", setups[0].seed)
        self._earlier = start.trained_on
        weights = knowing(start.weights, [setup.cards for setup in setups], seed)
        self._learner, self._random = Learner(weights), np.random.default_rng(seed)
        self._memories = {
            setup: Memory(described(setup.cards, weights.traits), _MEMORY_BYTES // len({*setups}))
            for setup in setups
        }
        self._games: Counter[Setup] = Counter()
        self._matches: list[tuple[int, float]] = []
        self._began = time.perf_counter()
        self._threads = ThreadpoolController()

    @property
    def _share_done(self) -> float:
        by_time = (time.perf_counter() - self._began) / 60 / self._minutes if self._minutes else 0
        return min(1, max(by_time, self._games.total() / self._most_games if self._most_games else 0))

    def run(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        cancel: Cancel | None = None,
    ) -> Steps[Training]:
        """Cancelled, interrupted or cut off from its workers, it gives what it has learned."""
        failure = ""
        try:
            with hired(worker_count(workers), scheduler) as staff, closing(self._work(staff)) as work:
                for has_learned in work:
                    if has_learned and progress:
                        progress(games := self._games.total(), round(games / self._share_done))
                    yield self._result() if has_learned else None
                    if (cancel and cancel.is_set()) or (
                        self._share_done >= 1 and self._games and not has_learned
                    ):
                        break
        except KeyboardInterrupt:
            if not self._games:
                raise
        except (BrokenExecutor, CancelledError) as error:
            failure = failure_of(error)
            if not self._games:
                raise fault("lab.fault.workers_lost", cause=failure) from error
        if not self._games:
            raise fault("lab.fault.no_games")
        yield self._result(failure)

    def _work(self, staff: Workers | None) -> Generator[bool, None, None]:
        """Tells at each step whether a batch has just been learned from."""
        for done in self._in_process() if staff is None else self._shared_out(staff):
            if done is None:
                yield False
            elif isinstance(done[1], Lessons):
                yield from self._learn(done[0], done[1], 2 if staff is None else max(2, staff.lanes()))
            else:
                self._matches += [(done[0].games_before, win) for win in done[1]]

    def _batches(self) -> Iterator[_Batch]:
        asked = matched = 0
        for turn in count():
            setup = self._setups[turn % len(self._setups)]
            size = _batch_size(setup)
            if self._most_games and not (size := min(size, self._most_games - asked)):
                return
            yield _Batch(setup, self._learner.weights, range(asked, asked := asked + size), False, 0)
            if not turn % _MATCH_EVERY:
                deals = range(matched, matched := matched + _batch_size(self._setups[0]))
                yield _Batch(self._setups[0], self._learner.weights, deals, True, self._games.total())

    def _in_process(self) -> Steps[tuple[_Batch, Lessons | list[float]]]:
        for batch in self._batches():
            for result in _played(batch):
                yield None if result is None else (batch, result)

    def _shared_out(self, staff: Workers) -> Steps[tuple[_Batch, Lessons | list[float]]]:
        """In order, so that the result does not depend on which worker is quicker."""
        batches, waiting, losses = self._batches(), deque[_Batch](), 0
        futures: deque[Future[Lessons | list[float]]] = deque()
        while True:
            try:
                while len(waiting) < 2 * staff.lanes() and (batch := next(batches, None)):
                    waiting.append(batch)
                if not waiting:
                    return
                futures.extend(staff.submit(_play, batch) for batch in [*waiting][len(futures) :])
                if wait([futures[0]], POLL_SECONDS).done:
                    result, losses = futures.popleft().result(), 0
                    yield waiting.popleft(), result
                yield None
            except BrokenExecutor:
                if (losses := losses + 1) >= MOST_LOSSES:
                    raise
                futures.clear()
                staff.renew()

    def _learn(self, batch: _Batch, lessons: Lessons, lanes: int) -> Generator[bool, None, None]:
        """With more workers there are more fresh games, and each is learned from less often."""
        self._memories[batch.setup].add(lessons)
        met = [setup for setup in self._setups if self._memories[setup].size]
        rate = self._rate * max(_LEAST_RATE, min(1, 1.5 * (1 - self._share_done)))
        for _ in range(1 + 2 * _REUSE * len(lessons.rows) // lanes // _LESSONS_A_STEP):
            memory = self._memories[met[self._random.integers(len(met))]]
            # The matrices are too small to gain by threads, and the workers need the cores.
            with self._threads.limit(limits=1):
                self._learner.learn(memory.designs, memory.some(_LESSONS_A_STEP, self._random), rate)
            yield False
        self._games[batch.setup] += len(batch.deals)
        yield True

    def _result(self, failure: str = "") -> Training:
        bot = LearnedBot(brain=Brain(self._learner.weights, [*map(self._schooling, self._games)]))
        games, seconds = self._games.total(), time.perf_counter() - self._began
        return Training(bot, self._setups[0], games, self._matches[:], seconds, self._share_done, failure)

    def _schooling(self, setup: Setup) -> Schooling:
        """Earlier games of this very kind still count. What is not practised may be forgotten."""
        kind = fingerprint(setup.cards), setup.players, setup.rules.changes()
        earlier = [one.games for one in self._earlier if (one.fingerprint, one.players, one.rules) == kind]
        return Schooling(setup.cards_name, *kind, self._games[setup] + sum(earlier))


def _batch_size(setup: Setup) -> int:
    """Fewer games where they are longer."""
    pile = min(len(setup.cards.deck), setup.players * (setup.rules.pile_per_player or 10**6))
    return max(2, min(_LARGEST_BATCH, _CARDS_A_BATCH // pile))
