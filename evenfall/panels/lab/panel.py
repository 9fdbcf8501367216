"""The playtest page: ask a question, watch it run, read the report."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from ...cards import parse_cards
from ...cards.doubts import cards_and_warnings
from ...cards.sheet import read_sheet
from ...errors import excerpt, fault
from ...i18n import Phrase
from ...playtest import Report, Review, Simulation, review
from ...playtest.figures import count
from ...render.lab import LAB_CSS, report_html, report_page
from ..browser import Click, Upload, Visit
from ..jobs import Job
from ..panel import Dialog, Panel
from .form import Form, Sheet
from .options import options_for

_JOB = "run"


class Lab(Panel):
    """`Lab()` opens on the form; `Lab(report)` shows a report that was made in Python."""

    page = "playtest"
    styles = (LAB_CSS,)

    def __init__(
        self,
        report: Report | None = None,
        lang: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        super().__init__(lang)
        self._form = Form()
        self._where = {"workers": workers, "scheduler": scheduler}
        self._reports: dict[str, Report] = {}
        self._running = ""
        self._saves: list[Upload] = []
        self._version = 0
        self._is_fresh = False  # the report on show has just arrived, and so takes the focus
        self._drawn: tuple[Report, str, Markup] | None = None
        if report:
            self._form.ask(report.question)
            self._reports[report.question] = report

    @property
    def report(self) -> Report | None:
        """The report on show."""
        versions = self._versions()
        return versions[self._version] if versions else self._reports.get(self._form.question)

    def opened(self, visit: Visit) -> None:
        if self._reports:
            return
        self._form.read_address(visit.address)
        if handed := visit.hand_off("cards"):
            for side in ("before", "after"):
                if not isinstance(handed.get(side), str):
                    raise fault("site.no_hand_off")
                self._form.sheets[side] = Sheet(Phrase(f"lab.page.handed_{side}"), parse_cards(handed[side]))
            self._form.ask("compare")
            self._form.fit_table()
            self.do_run(Click())

    def body(self) -> Markup:
        job, report = self.jobs.get(_JOB), self.report
        return self.render(
            "lab/lab.html.j2",
            form=self._form,
            running=self._running if job else "",
            progress=job and job.progress,
            count=count,
            saves=len(self._saves),
            report=report,
            is_fresh=self._is_fresh,
            report_body=report and self._html_of(report),
            versions=self._versions(),
            **options_for(self._form, self.lang),
        )

    def summary(self) -> str:
        return f"{self._form.question}, {f'{self.report.games} games' if self.report else 'no report yet'}"

    def _html_of(self, report: Report) -> Markup:
        if self._drawn is None or self._drawn[:2] != (report, self.lang):
            self._drawn = (report, self.lang, report_html(report, self.lang, live=True))
        return self._drawn[2]

    def _versions(self) -> list[Review]:
        report = self._reports.get(self._form.question)
        return [report, *report.versions] if isinstance(report, Review) and report.versions else []

    def do_edit(self, click: Click) -> None:
        self._form.read(click.fields)

    def do_question(self, click: Click) -> None:
        self._form.read(click.fields)
        self._form.ask(click.arg)
        self._is_fresh = False

    def do_upload_before(self, click: Click) -> None:
        self._take_sheet("before", click)

    def do_upload_after(self, click: Click) -> None:
        self._take_sheet("after", click)

    def _take_sheet(self, side: str, click: Click) -> None:
        self._form.read(click.fields)
        name, content = click.files[0]
        self._form.sheets[side] = Sheet(excerpt(name), *cards_and_warnings(read_sheet(content)))

    def do_forget_sheet(self, click: Click) -> None:
        self._form.sheets.pop(click.arg, None)

    def do_run(self, click: Click) -> None:
        self._form.read(click.fields)
        if self._form.question != "people" and not self.jobs:
            study = partial(self._form.study(), **self._where)
            self._start(lambda job: study(progress=_Watch(job), cancel=_Watch(job)))

    def do_stop(self, click: Click) -> None:
        self.jobs.stop(_JOB)

    def do_upload_saves(self, click: Click) -> None:
        if self.jobs and self._running != "people":
            raise fault("lab.fault.busy")
        self._saves = saves = list(dict.fromkeys([*self._saves, *click.files]))
        self._start(lambda job: review(saves))

    def do_forget_saves(self, click: Click) -> None:
        if self._running == "people":
            self.jobs.drop(_JOB)
        self._saves = []
        self._reports.pop("people", None)

    def do_version(self, click: Click) -> None:
        self._version = min(int(click.arg), len(self._versions()) - 1)

    def _start(self, study: Callable[[Job], Report]) -> None:
        def work(job: Job) -> Report:
            report = study(job)
            report.text()  # does the statistics here, and not while a click waits
            return report

        self._running = self._form.question
        self.jobs.start(_JOB, work, self._show)

    def _show(self, report: Report) -> None:
        self._reports[report.question] = report
        self._version = 0
        if report.question == self._form.question:
            self._is_fresh = True
            self.browser.scroll_to("answer")
        else:
            self.tell("lab.page.ready_elsewhere", question=Phrase(f"lab.question.{report.question}"))

    def do_export(self, click: Click) -> None:
        if report := self.report:
            name = f"evenfall-{report.question}"
            if click.arg == "html":
                self.browser.download(f"{name}.html", report_page(report, self.lang).encode(), "text/html")
            else:
                self.browser.download(f"{name}.csv", report.csv(self.lang).encode("utf-8-sig"), "text/csv")

    def do_open_game(self, click: Click) -> None:
        """The table opens in a tab of its own, since leaving this page would lose the report."""
        number, _, moment = click.arg.partition(" ")
        handed = {"save": self._save(number), "moment": int(moment or 0)}
        address = self.browser.hand_off_link("game", handed, self.href("play"))
        body = partial(self.render, "lab/game.html.j2", address=address, number=number)
        self.dialog = Dialog(Phrase("lab.page.step_through"), body)

    def do_download_game(self, click: Click) -> None:
        self.browser.download(
            f"evenfall-game-{click.arg}.json", self._save(click.arg).encode(), "application/json"
        )

    def _save(self, number: str) -> str:
        report = self.report
        if not isinstance(report, Simulation):
            raise fault("lab.fault.no_report")
        return report.match(int(number)).to_save()


@dataclass
class _Watch:
    """A page's job, in the two forms that a run takes: a progress function and a cancel flag."""

    job: Job

    def __call__(self, done: int, games: int) -> None:
        self.job.progress = (done, games)

    def is_set(self) -> bool:
        return self.job.cancelled
