"""Shares numbered games out in batches, and adds up what comes back."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import closing
from typing import NamedTuple, Protocol, TypedDict

from ..errors import excerpt, fault, whole_number
from ..i18n import Phrase
from .tally import EMPTY, Tally

MOST_GAMES, MOST_WORKERS = 100_000_000, 256
_BATCH_SECONDS, _LARGEST_BATCH, _POLL_SECONDS = 0.25, 500, 0.1

Job = Callable[[range], Tally]


class Cancel(Protocol):
    """A `threading.Event` will do."""

    def is_set(self) -> bool: ...


class Running(TypedDict, total=False):
    """How games are run. None of it changes the result of a run that finishes."""

    workers: int | None
    scheduler: str | None
    progress: Callable[[int, int], object] | None
    cancel: Cancel | None


class Run(NamedTuple):
    tally: Tally
    asked: int
    seconds: float


def run(
    job: Job,
    games: int,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    cancel: Cancel | None = None,
) -> Run:
    """Cancelled, interrupted or cut off from its workers, a run returns the games that it has."""
    from .pool import usable_cores

    games = whole_number(games, Phrase("lab.input.games"), 1, MOST_GAMES)
    workers = usable_cores() if workers is None else workers
    workers = min(games, whole_number(workers, Phrase("lab.input.workers"), 1, MOST_WORKERS))
    batches = _Batches(games)
    total = EMPTY
    try:
        with closing(_tallies(job, batches, workers, scheduler)) as tallies:
            for tally in tallies:
                if tally.games:
                    total = total.plus(tally)
                    if progress:
                        progress(total.games, games)
                if cancel and cancel.is_set():
                    break
    except KeyboardInterrupt:
        if not total.games:
            raise
    except (BrokenExecutor, CancelledError) as error:
        if not total.games:
            raise fault("lab.fault.workers_lost", cause=excerpt(str(error))) from error
    if not total.games:
        raise fault("lab.fault.no_games")
    return Run(total, games, time.perf_counter() - batches.started)


class _Batches:
    """Sizes batches by the clock, so that progress and cancelling are as prompt with slow bots as fast."""

    def __init__(self, games: int) -> None:
        self.left = range(games)
        self.started = time.perf_counter()
        self._size = 1

    def take(self, lanes: int) -> range:
        # Smaller towards the end, so that all workers finish together.
        size = max(1, min(self._size, len(self.left) // lanes))
        batch, self.left = self.left[:size], self.left[size:]
        return batch

    def note(self, games: int, seconds: float) -> None:
        fitting = int(games * _BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 8 * self._size, _LARGEST_BATCH))


def timed(job: Job, numbers: range) -> tuple[Tally, float]:
    started = time.perf_counter()
    return job(numbers), time.perf_counter() - started


def _tallies(
    job: Job, batches: _Batches, workers: int, scheduler: str | None
) -> Generator[Tally, None, None]:
    if scheduler is not None:
        from .cluster import connect

        with connect(scheduler) as (executor, lanes):
            batches.started = time.perf_counter()
            yield from _shared_out(job, batches, executor, lanes)
    elif workers > 1:
        from .pool import ProcessPool

        with ProcessPool(workers) as executor:
            yield from _shared_out(job, batches, executor, lambda: workers)
    else:
        while batches.left:
            tally, seconds = timed(job, batches.take(1))
            batches.note(tally.games, seconds)
            yield tally


def _shared_out(job: Job, batches: _Batches, executor: Executor, lanes: Callable[[], int]) -> Iterator[Tally]:
    """Yields an empty tally now and then while it waits, for the caller to look at its cancel flag."""
    pending: set[Future[tuple[Tally, float]]] = set()
    while batches.left or pending:
        window = 2 * lanes()
        while batches.left and len(pending) < window:
            pending.add(executor.submit(timed, job, batches.take(window)))
        done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
        for future in done:
            tally, seconds = future.result()
            batches.note(tally.games, seconds)
            yield tally
        yield EMPTY
