"""The progress code: showing it, entering one, and clearing all."""

from markupsafe import Markup

from ...errors import InputError
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.exercise import ProgressPart
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.shelf import Slot
from ...teach.course import shipped_course
from ...teach.progress import progress_code, read_progress_code
from .first_game import SHELF_KIND


class ProgressCode(Part):
    def __init__(self, panel: Panel, progress: ProgressPart) -> None:
        super().__init__(panel)
        self._progress, self._guided_games = progress, Slot(panel, SHELF_KIND)
        self.parts = (self._guided_games,)
        self._numbered = shipped_course().numbered
        # Said beside the field, as a notice would cover it on a phone.
        self._answer: Phrase | None = None
        self._is_fault = False

    @property
    def _code(self) -> str:
        return progress_code(self._progress.done, self._numbered)

    def do_enter_code(self, click: Click) -> None:
        """A code adds to what this browser has, so that nothing is lost."""
        try:
            new = read_progress_code(click.fields.get("code", ""), self._numbered) - self._progress.done
        except InputError as error:
            self._answer, self._is_fault = error.faults[0], True
        else:
            self._progress.finish(new)
            self._answer, self._is_fault = Phrase("course.code_added", n=len(new)), False

    def do_ask_to_forget(self, click: Click) -> None:
        question = Phrase("course.forget_question", code=self._code)
        self.panel.confirm(Phrase("course.forget"), question, Phrase("course.forget"), act="forget")

    def do_forget(self, click: Click) -> None:
        self.panel.dialog = self._answer = None
        self._progress.forget()
        for entry in self._guided_games.entries:
            self.panel.browser.keep(entry.key, None)

    def html(self) -> Markup:
        return self.render(
            "code.html.j2",
            finished=len(self._progress.done.intersection(self._numbered)),
            count=len(shipped_course().offered(self._progress.done)),
            code=self._code,
            answer=self._answer,
            is_fault=self._is_fault,
        )
