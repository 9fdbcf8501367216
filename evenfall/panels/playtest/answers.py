"""Runs a study, and shows and keeps its report."""

import time
from contextlib import closing
from functools import partial
from typing import Any

from markupsafe import Markup

from ...bots import BOTS
from ...errors import fault
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.jobs import Job
from ...parts.offers import Offers
from ...parts.panel import Dialog, Panel
from ...parts.part import Part
from ...parts.shelf import ShelfEntry, Slot
from ...playtest import Report, Review, Simulation, storage
from ...playtest.figures import count
from ...render.lab import report_html, report_page
from ...schema import check
from ...stepwise import Steps
from .form import Form

_JOB = "run"
_KEEP_EVERY_SECONDS = 3


class Answers(Part):
    """Each question has its latest report on show. Every report stays on the shelf."""

    def __init__(self, panel: Panel, form: Form, current: CurrentSet) -> None:
        super().__init__(panel)
        self._form = form
        self.slot = Slot(panel, "report")
        self._offers = Offers(panel, current, lambda: self.report)
        self.parts = (self.slot, self._offers)
        self.is_fresh = False  # the report on show has just arrived, and so takes the focus
        self._reports: dict[str, Report] = {}
        self._keys: dict[str, str] = {}
        self._asked, self._version = "", 0
        self._unkept: list[tuple[Report, str]] = []  # the run's results so far, on their way to the shelf
        self._has_entry = False
        self._drawn: tuple[Report, str, Markup] | None = None

    @property
    def running(self) -> str:
        """The question that is being worked on."""
        return self._asked if self.panel.jobs.get(_JOB) else ""

    @property
    def report(self) -> Report | None:
        versions = self._versions()
        return versions[self._version] if versions else self._reports.get(self._form.question)

    def _versions(self) -> list[Review]:
        report = self._reports.get(self._form.question)
        return [report, *report.versions] if isinstance(report, Review) and report.versions else []

    def place(self) -> dict[str, Any]:
        return {"reports": self._keys, "running": self.running}

    def restore(self, place: dict[str, Any]) -> None:
        self._keys = check(place.get("reports", {}), dict[str, str])
        if place.get("running") not in ("", "people"):
            self.panel.tell("lab.page.cut_off")

    def update(self) -> None:
        """A kept report is read only when its question is on show, since that does its statistics again."""
        while self._unkept:
            self._keep(*self._unkept.pop(0))
        question = self._form.question
        if question in self._keys and question not in self._reports and question != self.running:
            key = self._keys.pop(question)
            if any(entry.key == key for entry in self.slot.entries):
                self.slot.fetch(key, self.open_entry)

    def html(self) -> Markup:
        job, report = self.panel.jobs.get(_JOB), self.report
        return self.render(
            "answers.html.j2",
            question=self._form.question,
            running=self.running,
            so_far=job and job.progress,
            count=count,
            report=report,
            is_fresh=self.is_fresh,
            report_body=report is not None and self._html_of(report),
            offers=self._offers.html(),
            versions=self._versions(),
            kept=[entry for entry in self.slot.entries if entry.key != self._keys.get(self._form.question)],
        )

    def _html_of(self, report: Report) -> Markup:
        if self._drawn is None or self._drawn[0] is not report or self._drawn[1] != self.panel.lang:
            self._drawn = (report, self.panel.lang, report_html(report, self.panel.lang, live=True))
        return self._drawn[2]

    def start(self, question: str, steps: Steps[Report]) -> None:
        def work(job: Job) -> tuple[Report, str]:
            report = job.take(self._kept_on_the_way(steps) if question != "people" else steps)
            if report is None:
                raise fault("lab.fault.no_games")
            report.text()  # does the statistics here, and not while a click waits
            return report, "" if question == "people" else storage.dumps(report)

        self._asked, self._has_entry = question, False
        self.panel.jobs.start(_JOB, work, lambda result: self._arrived(*result))

    def _kept_on_the_way(self, steps: Steps[Report]) -> Steps[Report]:
        """So that a reload loses only the last few seconds. Keeping takes a tenth of the time at most."""
        due = time.monotonic() + _KEEP_EVERY_SECONDS
        with closing(steps):
            for so_far in steps:
                yield so_far
                if so_far is not None and so_far.games and (began := time.monotonic()) >= due:
                    self._unkept.append((so_far, storage.dumps(so_far)))
                    due = began + max(_KEEP_EVERY_SECONDS, 10 * (time.monotonic() - began))

    def _keep(self, report: Report, text: str) -> None:
        if not self._has_entry:
            self.slot.start()
        self._has_entry, setup = True, [*report.setups().values()][-1]
        question = Phrase(f"lab.question.{report.question}")
        about = {"cards": setup.cards_name, "games": count(report.games), "players": setup.players}
        self.slot.put(text, Phrase("lab.page.kept_name", question=question, **about))
        self._keys[report.question] = self.slot.entries[0].key

    def _arrived(self, report: Report, text: str) -> None:
        self._reports[report.question], self._version, self._unkept = report, 0, []
        question = Phrase(f"lab.question.{report.question}")
        if text:
            self._keep(report, text)
        if report.question == self._form.question:
            self.is_fresh = True
            self.panel.browser.scroll_to("answer")
        elif text:
            self.panel.tell("lab.page.ready_elsewhere", question=question)

    def show(self, report: Report) -> None:
        self._form.ask(report.question)
        self._reports[report.question] = report

    def open_entry(self, entry: ShelfEntry) -> None:
        self.show(storage.loads(entry.content()))
        self._keys[self._form.question] = entry.key

    def forget(self, question: str) -> None:
        if self.running == question:
            self.panel.jobs.drop(_JOB)
        self._reports.pop(question, None)

    def do_stop(self, click: Click) -> None:
        self.panel.jobs.stop(_JOB)

    def do_open_report(self, click: Click) -> None:
        self.slot.fetch(click.arg, self.open_entry)
        self.panel.browser.scroll_to("lab")

    def do_version(self, click: Click) -> None:
        self._version = min(int(click.arg), len(self._versions()) - 1)

    def do_export(self, click: Click) -> None:
        report, lang, download = self.report, self.panel.lang, self.panel.browser.download
        if report is not None and click.arg == "html":
            download(f"evenfall-{report.question}.html", report_page(report, lang).encode(), "text/html")
        elif report is not None:
            download(f"evenfall-{report.question}.csv", report.csv(lang).encode("utf-8-sig"), "text/csv")

    def do_open_game(self, click: Click) -> None:
        """`arg` is the game's number, and then perhaps a moment and the seat whose view to take."""
        number, *where = click.arg.split()
        handed = {"save": self._save(number), "moment": 0} | dict(
            zip(("moment", "seat"), map(int, where), strict=False)
        )
        address = self.panel.browser.hand_off_link("game", handed, self.panel.href("play"))
        body = partial(self.render, "game.html.j2", address=address, number=number)
        self.panel.dialog = Dialog(Phrase("lab.page.step_through"), body)

    def do_download_game(self, click: Click) -> None:
        name = f"evenfall-game-{click.arg}.json"
        self.panel.browser.download(name, self._save(click.arg).encode(), "application/json")

    def _save(self, number: str) -> str:
        report = self.report
        if not isinstance(report, Simulation):
            raise fault("lab.fault.no_report")
        are_at_hand = (bot in BOTS or report.setup.entrant(bot).is_own for bot in report.setup.bots)
        if not isinstance(report, Review) and not all(are_at_hand):
            raise fault("trained.not_in_report")
        return report.match(int(number)).to_save()
