"""Starting, stopping and showing a review."""

from collections.abc import Callable

from markupsafe import Markup

from ...bots import LearnedBot
from ...explore import review
from ...explore.reviews import GameReview, people_of
from ...match import Match
from ..browser import Click
from ..panel import Panel
from ..part import Part
from ..trained_bots import TrainedBots, Variant
from .chart import chart_values
from .kept import KeptReview, keep, kept_review


class ReviewPart(Part):
    styles = ("review.css",)

    def __init__(
        self,
        panel: Panel,
        trained: TrainedBots,
        open_turning_point: Callable[[int, str], None],
        changed: Callable[[], None],
    ) -> None:
        """`open_turning_point` gets a ply and the better move. `changed` hears when a review is kept."""
        super().__init__(panel)
        self._open_turning_point, self._changed = open_turning_point, changed
        self._trained, self.effort = trained, 1.0
        self._is_judged = False  # whether the review on show is by a judge that knew the game
        self._match: Match | None = None
        self._review: GameReview | KeptReview | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self._review or self.panel.jobs.get("review"))

    def turn_to(self, match: Match | None) -> None:
        """The finished match to review from now on, if any."""
        self.panel.jobs.drop("review")
        self._match, self._review = match, kept_review(match.game) if match else None
        self._is_judged = bool(self._review and self._review.is_judged)

    def update(self) -> None:
        if self._match and self.has_begun:
            self._trained.fetch(_variant(self._match))

    def do_train_for_review(self, click: Click) -> None:
        if self._match:
            self._trained.go_and_train(_variant(self._match))

    def do_start_review(self, click: Click) -> None:
        if self._match:
            self._trained.with_bot(_variant(self._match), self._start)

    def _start(self, judge: LearnedBot) -> None:
        if match := self._match:
            self._is_judged = judge.knows(*_variant(match))
            steps = review.steps(match.game.copy(), self.effort, seats=people_of(match), judge=judge)
            self.panel.jobs.start("review", steps, self._finish)

    def _finish(self, result: GameReview | None) -> None:
        self._review = result
        if self._match and result and result.progress == 1:
            keep(result, self._match.game, self._is_judged)
            self._changed()

    def do_stop_review(self, click: Click) -> None:
        self.panel.jobs.stop("review")

    def do_turning_point(self, click: Click) -> None:
        """Named by its ply, since the list may have grown since it was drawn."""
        for point in self._shown.turning_points if self._shown else []:
            if str(point.ply) == click.arg:
                self._open_turning_point(point.ply, point.better)

    @property
    def _shown(self) -> GameReview | KeptReview | None:
        job = self.panel.jobs.get("review")
        return job.progress if job else self._review

    def html(self) -> Markup:
        if self._match is None:
            return Markup()
        values, game = chart_values(self._match, self._shown), _variant(self._match)
        if self._shown:
            values["is_outdated"] = not self._is_judged and self._trained.bot_for(game).knows(*game)
            # A kept review does not say which bot judged it.
            is_named = not self._is_judged or isinstance(self._shown, GameReview)
            values["note"] = self._trained.note(game, "judge", "train_for_review") if is_named else ""
        return self.render("review.html.j2", is_running=bool(self.panel.jobs.get("review")), **values)


def _variant(match: Match) -> Variant:
    return Variant(match.game.cards, match.game.players, match.game.rules)
