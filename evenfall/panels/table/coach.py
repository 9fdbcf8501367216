"""The coach at the table: a hint, the review of a finished game, and the ways into the what-if page."""

from dataclasses import replace
from typing import ClassVar

from markupsafe import Markup

from ...errors import fault
from ...explore import hint, review
from ...explore.hints import Hint
from ...explore.reviews import Review
from ...explore.words import move_phrase
from ...i18n import Phrase
from ...match import Match
from ...render import Scene
from ...render.whatif import REVIEW_CSS
from ...render.whatif.review import review_html
from ..browser import Click
from ..jobs import Job
from ..panel import Notice, Panel
from .panel import MatchPanel


class Reviewing(Panel):
    """What a panel needs in order to show the review of a finished game."""

    review_effort = 1.0
    _review: Review | None = None

    def reviewed_match(self) -> Match:
        raise NotImplementedError

    def open_turning_point(self, moment: int, move: str) -> None:
        raise NotImplementedError

    @property
    def has_review(self) -> bool:
        return bool(self._review or self.jobs.get("review"))

    def forget_review(self) -> None:
        self.jobs.drop("review")
        self._review = None

    def review_pane(self) -> Markup:
        job = self.jobs.get("review")
        return review_html(self.reviewed_match(), job.progress if job else self._review, bool(job), self.lang)

    def do_start_review(self, click: Click) -> None:
        game, effort = self.reviewed_match().game.copy(), self.review_effort

        def work(job: Job) -> Review:
            def watch(so_far: Review) -> bool:
                job.progress = so_far
                return job.cancelled

            return review(game, effort, watch=watch)

        self.jobs.start("review", work, lambda result: setattr(self, "_review", result))

    def do_stop_review(self, click: Click) -> None:
        self.jobs.stop("review")

    def do_turning_point(self, click: Click) -> None:
        if self._review:
            point = self._review.turning_points[int(click.arg)]
            self.open_turning_point(point.moment, point.better)


class CoachedMatch(MatchPanel, Reviewing):
    styles: ClassVar[tuple[str, ...]] = (*MatchPanel.styles, REVIEW_CSS)
    _hint: Hint | None = None
    _coached: tuple[object, ...] = ()

    def changed(self) -> None:
        """Advice is about one game as it stood, and goes when that changes."""
        game = (self.match.game, self.match.game.moves)
        if game != self._coached:
            self._coached, self._hint = game, None
            self.jobs.drop("hint")
            self.forget_review()

    def scene(self) -> Scene:
        scene = super().scene()
        return replace(scene, point_at=frozenset([self._hint.move])) if self._hint and scene.legal else scene

    def tools(self) -> Markup:
        return self._buttons("tools")

    def menu(self) -> Markup:
        return Markup() if self.match.game.is_over else self._buttons("menu")

    def last_words(self) -> Markup:
        return self._buttons("end")

    def afterword(self) -> Markup:
        return self.review_pane()

    def _buttons(self, place: str) -> Markup:
        values = {"can_hint": bool(self.scene().legal), "is_thinking": bool(self.jobs.get("hint"))}
        return self.render("whatif/table_tools.html.j2", place=place, **values)

    def do_hint(self, click: Click) -> None:
        if self._board.check_live():
            view = self.scene().view
            self.jobs.start("hint", lambda job: hint(view), self._show_hint)

    def _show_hint(self, advice: Hint) -> None:
        self._hint = advice
        if advice.move.verb == "move":
            self._board.origin = advice.move.target
        move = move_phrase(advice.move, self.match.game.cards, self.scene().names)
        self.notice = Notice([Phrase("hint.advice", move=move, reason=advice.reason)])

    def do_what_if(self, click: Click) -> None:
        self._hand_over(moment=None if self.playback.playing else self.playback.cursor)

    def do_edit_table(self, click: Click) -> None:
        if "end" not in self.match.game.legal_moves():
            raise fault("whatif.fault.not_main")
        self._hand_over(edit=True)

    def reviewed_match(self) -> Match:
        return self.match

    def open_turning_point(self, moment: int, move: str) -> None:
        self._hand_over(turning_point={"at": moment, "move": move})

    def _hand_over(self, **more: object) -> None:
        game = {"save": self.match.to_save(), "moment": None, "seat": self.viewer}
        self.browser.hand_off("game", game | more, self.href("what-if"))
