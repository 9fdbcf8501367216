"""Shares numbered games out in batches, and adds up what comes back, in the order of their numbers."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import closing, contextmanager
from numbers import Real
from pickle import PicklingError
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar

from ..errors import excerpt, fault, whole_number
from ..i18n import Phrase
from ..stepwise import Steps, finish
from .tally import EMPTY, Tally

MOST_GAMES, MOST_WORKERS = 100_000_000, 256
_BATCH_SECONDS, _LARGEST_BATCH, POLL_SECONDS = 0.25, 500, 0.1
MOST_LOSSES = 3  # in a row, with no batch finished between them

# Plays the games of those numbers. Its last step gives their tally.
Experiment = Callable[[range], Steps[Tally]]
_Report = TypeVar("_Report")


class Cancel(Protocol):
    """A `threading.Event` will do."""

    def is_set(self) -> bool: ...


class Workers(Protocol):
    """After a `BrokenExecutor`, what was submitted is given up, and `renew` makes a fresh start."""

    def lanes(self) -> int: ...
    def submit(self, function: Callable[..., Any], *args: object) -> Future[Any]: ...
    def renew(self) -> None: ...


class Running(TypedDict, total=False):
    """How games are run. None of it changes the result of a run that finishes."""

    workers: int | None
    scheduler: str | None
    progress: Callable[[int, int], object] | None
    cancel: Cancel | None


def check_names(function: str, running: Running) -> None:
    if unknown := running.keys() - Running.__annotations__.keys():
        raise TypeError(f"{function}() got an unexpected keyword argument {min(unknown)!r}")


def checked_minutes(minutes: object, most: float) -> float:
    if isinstance(minutes, bool) or not isinstance(minutes, Real) or not 0 < float(minutes) <= most:
        raise fault("tune.fault.minutes", value=excerpt(minutes), most=most)
    return float(minutes)


class Run(NamedTuple):
    """The tally is of the first games, with no gaps. `failure` is why the workers could not go on."""

    tally: Tally
    asked: int
    seconds: float
    failure: str = ""


def run(
    experiment: Experiment,
    games: int,
    report: Callable[[Run], _Report],
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    cancel: Cancel | None = None,
) -> Steps[_Report]:
    """Cancelled, interrupted or cut off from its workers, a run reports the games that it has."""
    games = whole_number(games, Phrase("lab.input.games"), 1, MOST_GAMES)
    workers = min(games, worker_count(workers))
    import scipy.stats  # noqa: F401  (now, as it takes a second that a stop should not wait for)

    batches = _Batches(games)
    total, failure = EMPTY, ""
    try:
        with closing(_tallies(experiment, batches, workers, scheduler)) as tallies:
            for tally in tallies:
                if tally:
                    total = total.plus(tally)
                    if progress:
                        progress(total.games, games)
                yield report(Run(total, games, batches.seconds)) if tally else None
                if cancel and cancel.is_set():
                    break
    except KeyboardInterrupt:
        if not total.games:
            raise
    except (BrokenExecutor, CancelledError) as error:
        failure = failure_of(error)
        if not total.games:
            raise fault("lab.fault.workers_lost", cause=failure) from error
    if not total.games:
        raise fault("lab.fault.no_games")
    yield report(Run(total, games, batches.seconds, failure))


def worker_count(asked: int | None) -> int:
    if asked is None:
        from .workers import usable_cores

        return min(MOST_WORKERS, usable_cores())
    return whole_number(asked, Phrase("lab.input.workers"), 1, MOST_WORKERS)


def failure_of(error: BaseException) -> str:
    return " ".join(str(error).split())[:400].rstrip(".") or type(error).__name__


@contextmanager
def hired(workers: int, scheduler: str | None) -> Iterator[Workers | None]:
    """None if the work is to be done in this process."""
    if scheduler is not None:
        from .cluster import connect

        with connect(scheduler) as cluster:
            yield cluster
    elif workers > 1:
        from .workers import LocalWorkers

        with closing(LocalWorkers(workers)) as local:
            yield local
    else:
        yield None


class _Batches:
    """Sizes batches by the clock, so that progress is as prompt with slow bots as with fast ones."""

    def __init__(self, games: int) -> None:
        self.left = range(games)
        self.started = time.perf_counter()
        self._size = 1

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    def take(self, lanes: int) -> range:
        # Smaller towards the end, so that all workers finish together.
        size = max(1, min(self._size, len(self.left) // lanes))
        batch, self.left = self.left[:size], self.left[size:]
        return batch

    def note(self, games: int, seconds: float) -> None:
        fitting = int(games * _BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 8 * self._size, _LARGEST_BATCH))


def timed(experiment: Experiment, numbers: range) -> tuple[Tally, float]:
    started = time.perf_counter()
    return finish(experiment(numbers)), time.perf_counter() - started


def _tallies(experiment: Experiment, batches: _Batches, workers: int, scheduler: str | None) -> Steps[Tally]:
    with hired(workers, scheduler) as staff:
        batches.started = time.perf_counter()
        if staff is not None:
            _check_sendable(experiment)
            yield from _shared_out(experiment, batches, staff)
        while batches.left:
            numbers, started = batches.take(1), time.perf_counter()
            yield from experiment(numbers)
            batches.note(len(numbers), time.perf_counter() - started)


def _check_sendable(experiment: Experiment) -> None:
    from loky.backend.reduction import dumps

    try:
        dumps(experiment)
    except (PicklingError, TypeError, AttributeError) as error:
        raise fault("own_bot.not_sent", error=str(error)) from error


def _shared_out(experiment: Experiment, batches: _Batches, workers: Workers) -> Steps[Tally]:
    """A lost worker's batches are played again."""
    unfinished: deque[range] = deque()
    losses = 0
    while batches.left or unfinished:
        try:
            for tally in _until_a_loss(experiment, batches, workers, unfinished):
                losses = 0 if tally else losses
                yield tally
        except BrokenExecutor:
            losses += 1
            if losses >= MOST_LOSSES:
                raise
            workers.renew()


def _until_a_loss(
    experiment: Experiment, batches: _Batches, workers: Workers, unfinished: deque[range]
) -> Generator[Tally | None, None, None]:
    futures = deque(workers.submit(timed, experiment, numbers) for numbers in unfinished)
    while batches.left or futures:
        window = 2 * workers.lanes()
        busy = [future for future in futures if not future.done()]
        # Batches that are done wait for an earlier one, but only so many.
        while batches.left and len(busy) < window and len(futures) < 16 * window:
            unfinished.append(batches.take(window))
            futures.append(workers.submit(timed, experiment, unfinished[-1]))
            busy.append(futures[-1])
        wait([futures[0], *busy], POLL_SECONDS, FIRST_COMPLETED)
        while futures and futures[0].done():
            tally, seconds = futures.popleft().result()
            batches.note(len(unfinished.popleft()), seconds)
            yield tally
        yield None
