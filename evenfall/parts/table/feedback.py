"""Playtesters' notes, and their answers to the closing questions."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from ...i18n import Phrase
from ..browser import Click
from ..panel import Dialog, Panel
from ..part import Part

if TYPE_CHECKING:
    from .table import TablePart


class Feedback(Part):
    typing_acts = ("answering",)

    def __init__(self, panel: Panel, table: "TablePart") -> None:
        super().__init__(panel)
        self._table = table
        self.note_form: Dialog | None = None
        self.game_id = ""  # tells this game's half-typed notes from another's

    @property
    def _draft(self) -> str:
        return f"note.{self.game_id}.{self._table.curtain.seat}"

    def do_note(self, click: Click) -> None:
        self._table.playback.playing = False
        values = {"moment": self._table.playback.index, "draft": self._draft}
        self.note_form = Dialog(Phrase("table.note.title"), lambda: self.render("note.html.j2", **values))
        self.panel.dialog = self.note_form

    def do_pin_note(self, click: Click) -> None:
        table = self._table
        table.referee.pin_note(table.curtain.seat, int(click.fields["moment"]), click.fields["text"])
        # Only now, since a room may refuse the note.
        self.panel.dialog = None
        self.panel.browser.forget_draft(self._draft)

    def do_answering(self, click: Click) -> None:
        """Answers are taken as they are typed, so that no save is made without them."""
        fields, seat = click.fields, int(click.fields["seat"])
        fun, clear = (int(fields[name]) if name in fields else None for name in ("fun", "clear"))
        if seat in self._table.curtain.people:
            self._table.referee.answer(seat, fun, clear, fields["change"])

    def do_answer(self, click: Click) -> None:
        self.do_answering(click)
        self.panel.tell("table.questions.thanks")

    def questions(self) -> Markup:
        snapshot, people = self._table.snapshot, self._table.curtain.people
        return self.render("questions.html.j2", people=people, seats=snapshot.seats, answers=snapshot.answers)
