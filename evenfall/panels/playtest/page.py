"""The playtest page: ask a question, watch it run, read the report."""

from markupsafe import Markup

from ...bots import LearnedBot
from ...cards import parse_cards
from ...errors import fault
from ...parts.browser import Click, Upload, Visit
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.room import OwnRooms
from ...parts.trained_bots import SHIPPED, TrainedBots
from ...playtest import Report, review
from ...render.lab import LAB_CSS
from .answers import Answers
from .form import Form
from .saves import Saves
from .trainer import Trainer


class Lab(Panel):
    """`Lab()` opens on the form; `Lab(report)` shows a report that was made in Python."""

    page = "playtest"
    styles = (LAB_CSS, "playtest.css")

    def __init__(
        self,
        report: Report | None = None,
        lang: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        super().__init__(lang)
        self._where = {"workers": workers, "scheduler": scheduler}
        self._is_given = report is not None
        self.current = CurrentSet(self)
        self.bots = TrainedBots(self)
        self.form = Form(self, self.current, self.bots)
        self.trainer = Trainer(self, self.form, self.bots)
        self.answers = Answers(self, self.form, self.current)
        self.saves = Saves(self, self.answers)
        self.rooms = OwnRooms(self, self._report_on)
        parts = (self.current, self.bots, self.form, self.trainer, self.answers, self.saves, self.rooms)
        self.put_together(*parts)
        if report is not None:
            self.answers.show(report)

    @property
    def report(self) -> Report | None:
        """The report on show."""
        return self.answers.report

    def summary(self) -> str:
        state = "no report yet" if self.report is None else f"{self.report.games} games"
        return f"{self.form.question}, {state}"

    def opened(self, visit: Visit) -> None:
        """An address is followed once. After a reload the tab has what it had."""
        if self._is_given:
            return
        if place := self.answers.slot.place:
            self.form.restore(place)
            self.answers.restore(place)
            if place.get("training"):
                self.tell("trained.cut_off")
            if place.get("handed"):
                self._take_cards_to_train_on(visit)
        elif visit.address.get("shelf", "").startswith("shelf.bot."):
            self.form.ask("train")
        elif visit.address.get("shelf", "").startswith("shelf.saves."):
            self.form.ask("people")
        elif own := self.answers.slot.own:
            self.answers.open_entry(own)
        else:
            self.form.read_address(visit.address)
            self._take_cards_to_train_on(visit)
            if handed := visit.hand_off("cards"):
                self._take_handed(handed["before"], handed["after"])
            if handed or "run" in visit.address:
                self.form.fit_table()
                self.do_run(Click())

    def _take_cards_to_train_on(self, visit: Visit) -> None:
        if handed := visit.hand_off("train"):
            self.form.handed = parse_cards(handed["sheet"])

    def _take_handed(self, before: str, after: str) -> None:
        self.form.ask("compare")
        self.form.do_upload_after(Click(files=(Upload("after.csv", after.encode()),)))
        self.form.do_upload_before(Click(files=(Upload("before.csv", before.encode()),)))

    def _report_on(self, saves: list[tuple[str, bytes]]) -> None:
        if self.answers.running not in ("", "people"):
            raise fault("lab.fault.busy")
        self.answers.start("people", review.steps(saves))

    def update(self) -> None:
        if self.form.question == "people" and self.report is None and not self.answers.running:
            self.rooms.report_once(self.visit.address.get("room", ""))
        training = {"training": self.trainer.is_running, "handed": self.form.handed is not None}
        self.answers.slot.set_place(self.form.place() | self.answers.place() | training)

    @property
    def _is_busy(self) -> bool:
        return bool(self.answers.running) or self.trainer.is_running

    def body(self) -> Markup:
        form = self.form.html(self.saves.html() + self.rooms.html(), is_running=self._is_busy)
        if self.form.question != "people":
            form = self.rooms.reminder(act="question", arg="people") + form
        training = self.trainer.html()
        return self.render("playtest.html.j2", form=form, training=training, answers=self.answers.html())

    def do_question(self, click: Click) -> None:
        self.form.do_edit(click)
        self.form.ask(click.arg)
        self.answers.is_fresh = False

    def do_run(self, click: Click) -> None:
        self.form.do_edit(click)
        if self.form.needs_bot:
            self.bots.with_bot(self.form.variant(), self._run)
        else:
            self._run(SHIPPED)

    def _run(self, learned: LearnedBot) -> None:
        form = self.form
        if self._is_busy or form.question == "people":
            return
        if form.question == "train":
            self.trainer.start(form.variant(), form.training(learned, **self._where))
        else:
            self.answers.start(form.question, form.study(learned, **self._where))
