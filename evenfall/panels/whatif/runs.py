"""Futures played in the background, one run at a time, and remembered for when the reader comes back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...explore import chances, compare, rank_moves
from ...explore.spot import Knower, Spot
from ..jobs import Job, Jobs

_JOB = "futures"
_QUESTIONS: dict[str, Callable[..., Any]] = {"chances": chances, "ranking": rank_moves, "comparison": compare}
_FEWEST_SHOWN, _MORE, _MOST, _REMEMBERED = 10, 4, 30_000, 40

_Key = tuple[str, tuple[Spot, ...], Knower]


@dataclass
class Run:
    kind: str
    futures: int
    latest: Any = None
    is_running: bool = True  # or waiting for its turn

    @property
    def played(self) -> int:
        return self.latest.futures if self.latest else 0

    @property
    def result(self) -> Any:
        """None while it would be all noise."""
        return self.latest if self.played >= min(self.futures, _FEWEST_SHOWN) else None

    @property
    def can_go_on(self) -> bool:
        return self.played < _MOST


class Runs:
    """A repaint `ask`s for what it shows, and then calls `carry_on`."""

    def __init__(self, jobs: Jobs, futures: int) -> None:
        self._jobs, self._futures = jobs, futures
        self._known: dict[_Key, Run] = {}
        self._asked: list[_Key] = []
        self._shown: list[_Key] = []
        self._working: Run | None = None

    def ask(self, kind: str, knower: Knower, *spots: Spot) -> Run:
        key = (kind, spots, knower)
        futures = max(1, self._futures // 2) if kind == "ranking" else self._futures
        is_over = all(spot.to_move is None for spot in spots)
        self._known.setdefault(key, Run(kind, 1 if is_over else futures))
        self._known[key] = self._known.pop(key)  # the last to be forgotten
        self._asked.append(key)
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        return self._known[key]

    def carry_on(self) -> None:
        self._shown, self._asked = self._asked, []
        key = next((key for key in self._shown if self._known[key].is_running), None)
        run = key and self._known[key]
        if run is self._working:
            return
        self._jobs.drop(_JOB)
        self._working = run
        if key and run:
            self._jobs.start(_JOB, lambda job: _work(run, key, job), lambda _: None)

    def stop(self) -> None:
        self._jobs.drop(_JOB)
        for key in self._shown:
            self._known[key].is_running = False

    def more(self, kind: str) -> None:
        """Finish a run that was stopped, or play a longer one."""
        for key in self._shown:
            run = self._known[key]
            if run.kind == kind and not run.is_running and run.can_go_on:
                futures = run.futures if run.played < run.futures else run.futures * _MORE
                self._known[key] = Run(kind, futures)


def _work(run: Run, key: _Key, job: Job) -> None:
    def watch(so_far: Any) -> bool:
        if not job.cancelled:
            run.latest = so_far
        return job.cancelled

    kind, spots, knower = key
    try:
        _QUESTIONS[kind](*spots, knows=knower, futures=run.futures, watch=watch)
    finally:
        if not job.cancelled:
            run.is_running = False
