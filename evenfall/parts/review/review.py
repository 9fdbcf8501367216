"""Starting, stopping and showing a review."""

from collections.abc import Callable

from markupsafe import Markup

from ...explore import review
from ...explore.reviews import Review
from ...match import Match
from ..browser import Click
from ..jobs import Job
from ..panel import Panel
from ..part import Part
from .chart import chart_values


class ReviewPart(Part):
    styles = ("review.css",)

    def __init__(
        self, panel: Panel, match: Callable[[], Match], open_turning_point: Callable[[int, str], None]
    ) -> None:
        """`open_turning_point` gets the number of moves before the point, and the better move."""
        super().__init__(panel)
        self._match, self._open_turning_point = match, open_turning_point
        self.effort = 1.0
        self._review: Review | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self._review or self.panel.jobs.get("review"))

    def forget(self) -> None:
        self.panel.jobs.drop("review")
        self._review = None

    def do_start_review(self, click: Click) -> None:
        game, effort = self._match().game.copy(), self.effort

        def work(job: Job) -> Review:
            def watch(so_far: Review) -> bool:
                job.progress = so_far
                return job.cancelled

            return review(game, effort, watch=watch)

        self.panel.jobs.start("review", work, lambda result: setattr(self, "_review", result))

    def do_stop_review(self, click: Click) -> None:
        self.panel.jobs.stop("review")

    def do_turning_point(self, click: Click) -> None:
        if self._review:
            point = self._review.turning_points[int(click.arg)]
            self._open_turning_point(point.moment, point.better)

    def html(self) -> Markup:
        job = self.panel.jobs.get("review")
        values = chart_values(self._match(), job.progress if job else self._review)
        return self.render("review.html.j2", is_running=bool(job), **values)
