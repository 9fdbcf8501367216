"""Asks the bots what the card in the editor should cost, as it is typed, saved or not."""

from contextlib import AbstractContextManager
from typing import Protocol

from markupsafe import Markup

from ...cards.draft import RowKey, key_of
from ...cards.rows import RowReading
from ...engine import Rules
from ...engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...errors import fault
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.jobs import Job
from ...parts.offers import Offers
from ...parts.panel import Panel
from ...parts.part import Part
from ...playtest import Tuning, tune
from ...playtest.figures import count
from ..forms import LENGTHS, typed_number
from .open_card import OpenCard

_JOB = "price"


class CardEditor(Protocol):
    card: OpenCard | None

    def changing_sheet(self, click: Click) -> AbstractContextManager[None]: ...


class Pricing(Part):
    """The search goes on, and its answer is kept, while the editor is closed or shows another card."""

    def __init__(self, panel: Panel, current: CurrentSet, editor: CardEditor) -> None:
        super().__init__(panel)
        self._current, self._editor = current, editor
        self._table = {"players": "2", "length": "short"}
        self._asked: tuple[str, RowKey] | None = None
        self._reports: dict[tuple[str, RowKey] | None, Tuning] = {}
        self._offers = Offers(panel, current, lambda: self._reports.get(self._open), editor.changing_sheet)
        self.parts = (self._offers,)

    @property
    def _open(self) -> tuple[str, RowKey] | None:
        card = self._editor.card
        return (self._current.slot.id, key_of(card.entry)) if card else None

    def html(self) -> Markup:
        job = self.panel.jobs.get(_JOB) if self._asked == self._open else None
        report = self._reports.get(self._open)
        return self.render(
            "pricing.html.j2",
            table=self._table,
            players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
            lengths=LENGTHS,
            job=job,
            count=count,
            offers=self._offers.html(),
            can_offer=report is not None and bool(report.proposals),
        )

    def do_price_table(self, click: Click) -> None:
        self._table = {name: click.fields.get(f"price-{name}", text) for name, text in self._table.items()}

    def do_price(self, click: Click) -> None:
        card, asked = self._editor.card, self._open
        if card is None:
            return
        card.fill(click.fields)
        self.do_price_table(click)
        reading = RowReading(card.entry.cells)
        if reading.problems:
            raise fault("tune.fault.mend_first")
        steps = tune.steps(
            reading.design.id,
            typed_number(self._table["players"]),
            cards=self._current.draft.edited(card.edit()).checked.cards(),
            rules=Rules.from_mapping({"pile_per_player": LENGTHS.get(self._table["length"], "")}),
            cards_name=self._current.name.say(self.panel.lang),
        )

        def work(job: Job) -> Tuning:
            report: Tuning | None = job.take(steps)
            if report is None:
                raise fault("lab.fault.no_games")
            report.text()  # does the statistics here, and not while a click waits
            return report

        def done(report: Tuning) -> None:
            self._reports[asked] = report
            if asked == self._open:
                self.panel.browser.scroll_to("cp-pricing")

        self._asked = asked
        self._reports.pop(asked, None)
        self.panel.jobs.start(_JOB, work, done)

    def do_stop_pricing(self, click: Click) -> None:
        self.panel.jobs.stop(_JOB)
