"""The games that playtesters saved, which the last question reports on."""

from dataclasses import dataclass

from markupsafe import Markup

from ...errors import fault
from ...i18n import Phrase
from ...parts.browser import Click, Upload, Visit
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.shelf import Slot
from ...playtest import review
from ...schema import Format
from .answers import Answers


@dataclass
class _Files:
    files: list[Upload]


_KEPT = Format("evenfall-stored", _Files, has_kind=False)


class Saves(Part):
    def __init__(self, panel: Panel, answers: Answers) -> None:
        super().__init__(panel)
        self._answers, self._slot = answers, Slot(panel, "saves")
        self.parts = (self._slot,)
        self._files: list[Upload] = []

    def opened(self, visit: Visit) -> None:
        if self._slot.own:
            self._files = _KEPT.loads(self._slot.own.content()).files
            self._answers.start("people", review.steps(self._files))

    def html(self) -> Markup:
        return self.render("saves.html.j2", saves=len(self._files))

    def do_upload_saves(self, click: Click) -> None:
        if self._answers.running not in ("", "people"):
            raise fault("lab.fault.busy")
        self._files = list(dict.fromkeys([*self._files, *click.files]))
        name = Phrase("lab.page.kept_saves", n=len(self._files), first=self._files[0].name[:60])
        self._slot.put(_KEPT.dumps(_Files(self._files)), name)
        self._answers.start("people", review.steps(self._files))

    def do_forget_saves(self, click: Click) -> None:
        """They stay on the shelf."""
        self._files = []
        self._slot.start()
        self._answers.forget("people")
