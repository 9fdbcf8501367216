"""Futures played in the background, one run at a time, and remembered for when the reader comes back."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ...bots import LearnedBot
from ...explore import chances, compare, rank_moves
from ...explore.appraisal import first_look, knows_table
from ...explore.futures import distinct, likely_cost
from ...explore.odds import Chances, TwoLines
from ...explore.spot import Knower, Spot
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.trained_bots import SHIPPED, TrainedBots, Variant
from .place import Place

_JOB = "futures"
_QUESTIONS: dict[str, Any] = {"chances": chances, "ranking": rank_moves, "comparison": compare}
_FEWEST_SHOWN, _MORE, _MOST, _REMEMBERED = 10, 4, 30_000, 40
# The simulated moves that a question gets until the reader asks for more.
_BUDGETS = {"chances": 40_000, "ranking": 50_000, "comparison": 120_000}
# Moves that cannot each have this many futures within the budget are ranked only when the reader asks.
_FEWEST_RANKED, _FEWEST_PLAYED = 25, 4

_Key = tuple[str, tuple[Spot, ...], Knower, LearnedBot]


@dataclass
class Estimation:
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
        return self.latest if self.played >= min(1 + self.futures // 3, _FEWEST_SHOWN) else None

    @property
    def can_go_on(self) -> bool:
        return self.played < _MOST


class Runs(Part):
    styles = ("runs.css",)

    def __init__(self, panel: Panel, trained: TrainedBots, futures: int) -> None:
        super().__init__(panel)
        self._futures, self._trained, self.judge = futures, trained, SHIPPED
        self._games: list[Variant] = []  # of the tables on show
        self._known: dict[_Key, Estimation] = {}
        self._shown: dict[str, _Key] = {}
        self._working: Estimation | None = None

    def get(self, kind: str) -> Estimation | None:
        return self._known[self._shown[kind]] if kind in self._shown else None

    @property
    def _main(self) -> Estimation | None:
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
        self._games = [Variant.of(spot.state) for spots in questions.values() for spot in spots]
        if self._games and self._trained.fetch(self._games[-1]):
            self.judge = self._trained.bot_for(self._games[-1])
        self._shown = {kind: (kind, spots, knower, self.judge) for kind, spots in questions.items()}
        for kind, key in self._shown.items():
            # Taken out and put back, to be the last that is forgotten.
            is_known = key in self._known
            self._known[key] = self._known.pop(key) if is_known else self._first_run(kind, questions[kind])
        while len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        run = next((self._known[key] for key in self._shown.values() if self._known[key].is_running), None)
        if run is not self._working:
            self.panel.jobs.drop(_JOB)
            self._working = run
            if run:
                steps = _QUESTIONS[run.kind].steps(
                    *questions[run.kind], knows=knower, futures=run.futures, judge=self.judge
                )
                self.panel.jobs.start(_JOB, steps, lambda result: setattr(run, "latest", result))

    def _first_run(self, kind: str, spots: tuple[Spot, ...]) -> Estimation:
        if all(spot.to_move is None for spot in spots):
            return Estimation(kind, 1)
        cost = sum(likely_cost(spot.state, knows_table(self.judge, spot.state)) for spot in spots)
        if kind != "ranking":
            futures = min(self._futures, max(_FEWEST_PLAYED, _BUDGETS[kind] // cost))
            return Estimation(
                kind, futures, is_running=kind == "comparison" or futures * cost <= 2 * _BUDGETS[kind]
            )
        view = spots[0].view(spots[0].to_move)
        affordable = _BUDGETS[kind] // (cost * len(distinct(view, view.legal_moves())))
        futures = min(max(1, self._futures // 2), max(_FEWEST_RANKED, affordable))
        return Estimation(kind, futures, is_running=affordable >= futures)

    def do_stop(self, click: Click) -> None:
        for key in self._shown.values():
            self._known[key].is_running = False

    def do_more(self, click: Click) -> None:
        """Finish a run that was stopped, or play a longer one."""
        run = self.get(click.arg)
        if run and not run.is_running and run.can_go_on:
            futures = run.futures if run.played < run.futures else run.futures * _MORE
            self._known[self._shown[run.kind]] = Estimation(run.kind, futures)

    def do_train_for_chances(self, click: Click) -> None:
        if self._games:
            self._trained.go_and_train(self._games[-1])

    def html(self, place: Place) -> Markup:
        chances, state = self.chances, place.spot.state
        is_early = not chances and state.turns_left is None
        glance = first_look(place.spot, place.knows, self.judge) if is_early else None
        return self.render(
            "runs.html.j2", run=self._main, chances=chances, first_look=glance, sight=place.sight,
            seats=place.seats, is_judged=all(self.judge.knows(*game) for game in self._games),
            note=self._trained.note(Variant.of(state), "judge", "train_for_chances"),
        )  # fmt: skip
