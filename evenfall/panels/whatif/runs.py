"""Futures played in the background, one run at a time, and remembered for when the reader comes back."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ...explore import chances, compare, rank_moves
from ...explore.odds import Chances, TwoLines
from ...explore.spot import Knower, Spot
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from .place import Place

_JOB = "futures"
_QUESTIONS: dict[str, Any] = {"chances": chances, "ranking": rank_moves, "comparison": compare}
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


class Runs(Part):
    styles = ("runs.css",)

    def __init__(self, panel: Panel, futures: int) -> None:
        super().__init__(panel)
        self._futures = futures
        self._known: dict[_Key, Run] = {}
        self._shown: dict[str, _Key] = {}
        self._working: Run | None = None

    def get(self, kind: str) -> Run | None:
        return self._known[self._shown[kind]] if kind in self._shown else None

    @property
    def _main(self) -> Run | None:
        return self.get("comparison") or self.get("chances")

    @property
    def chances(self) -> Chances | None:
        """At the reader's place."""
        run = self._main
        result = run.result if run else None
        found: Chances | None = result.second if isinstance(result, TwoLines) else result
        return found

    def update(self) -> None:
        if self._working and (job := self.panel.jobs.get(_JOB)):
            self._working.latest = job.progress or self._working.latest
        elif self._working:
            self._working.is_running, self._working = False, None

    def show(self, knower: Knower, questions: dict[str, tuple[Spot, ...]]) -> None:
        """Work on the first of these that is still unanswered, and on nothing else."""
        self._shown = {kind: (kind, spots, knower) for kind, spots in questions.items()}
        for kind, key in self._shown.items():
            futures = max(1, self._futures // 2) if kind == "ranking" else self._futures
            is_over = all(spot.to_move is None for spot in questions[kind])
            # Taken out and put back, to be the last that is forgotten.
            self._known[key] = self._known.pop(key, Run(kind, 1 if is_over else futures))
        while len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        run = next((self._known[key] for key in self._shown.values() if self._known[key].is_running), None)
        if run is not self._working:
            self.panel.jobs.drop(_JOB)
            self._working = run
            if run:
                steps = _QUESTIONS[run.kind].steps(*questions[run.kind], knows=knower, futures=run.futures)
                self.panel.jobs.start(_JOB, steps, lambda result: setattr(run, "latest", result))

    def do_stop(self, click: Click) -> None:
        for key in self._shown.values():
            self._known[key].is_running = False

    def do_more(self, click: Click) -> None:
        """Finish a run that was stopped, or play a longer one."""
        run = self.get(click.arg)
        if run and not run.is_running and run.can_go_on:
            futures = run.futures if run.played < run.futures else run.futures * _MORE
            self._known[self._shown[run.kind]] = Run(run.kind, futures)

    def html(self, place: Place) -> Markup:
        return self.render(
            "runs.html.j2", run=self._main, chances=self.chances, sight=place.sight, seats=place.seats
        )
