"""The changes that `tune` proposes, each with a button that makes it in the current set, or takes it back."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import reduce

from markupsafe import Markup

from ..cards.columns import ACTIVATION_COST
from ..cards.draft import Draft, Edit, key_of
from ..cards.entries import Entry
from ..engine import Design
from ..errors import fault
from ..playtest import Report, Tuning
from ..playtest.tuning.cells import changed_cells
from ..playtest.tuning.numbers import COLUMNS
from ..playtest.tuning.reports import Offer
from .browser import Click
from .current_set import CurrentSet
from .panel import Panel
from .part import Part


class Offers(Part):
    """It keeps nothing: the sheet tells which offer is made, so that holds after a reload and across tabs."""

    styles = ("offers.css",)

    def __init__(
        self,
        panel: Panel,
        current: CurrentSet,
        report: Callable[[], Report | None],
        changing: Callable[[Click], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """`changing` is entered around each change of the sheet."""
        super().__init__(panel)
        self._current, self._report, self._changing = current, report, changing

    def html(self) -> Markup:
        report = self._report()
        if not isinstance(report, Tuning):
            return Markup()
        made = {place: self._is_made(offer) for place, offer in _offers(report).items()}
        can_undo = {place: bool(self._edits(offer)) for place, offer in _offers(report).items()}
        return self.render("offers.html.j2", report=report, made=made, can_undo=can_undo)

    def _rows(self) -> dict[str, tuple[Entry, Design]]:
        draft = self._current.draft
        return {
            design.id: (entry, design) for entry, design in zip(draft.entries, draft.designs, strict=True)
        }

    def _is_made(self, offer: Offer) -> bool:
        rows = self._rows()
        return all(new.id in rows and _plays_alike(rows[new.id][1], new) for new in offer.designs)

    def _edits(self, offer: Offer) -> list[Edit]:
        """Those that made the offer, if they are still the latest to touch those cards' numbers."""
        if not self._is_made(offer):
            return []
        rows, standing = self._rows(), self._current.draft.standing
        latest = {edit.row: edit for edit in standing if edit.cells.keys() & {*COLUMNS, ACTIVATION_COST}}
        edits = [latest.get(key_of(rows[new.id][0])) for new in offer.designs]
        return [edit for edit in edits if edit and edit.cells.keys() <= {*COLUMNS, ACTIVATION_COST}]

    def _clicked(self, click: Click) -> tuple[Tuning, Offer]:
        report = self._report()
        offers = _offers(report) if isinstance(report, Tuning) else {}
        if not isinstance(report, Tuning) or not click.arg.isdecimal() or int(click.arg) not in offers:
            raise fault("lab.fault.no_report")
        return report, offers[int(click.arg)]

    def do_make_offer(self, click: Click) -> None:
        """It takes the place of another offer, but never of what the designer has written since."""
        report, offer = self._clicked(click)
        known = [
            *report.designs.values(),
            *(new for other in _offers(report).values() for new in other.designs),
        ]
        with self._changing(click):
            rows, draft = self._rows(), self._current.draft
            for new in offer.designs:
                entry, now = rows.get(new.id, (None, new))
                if not entry or not any(old.id == new.id and _plays_alike(old, now) for old in known):
                    raise fault("tune.fault.changed_since", card=new)
                if cells := changed_cells(entry.cells, new):
                    draft = draft.edited(Edit(key_of(entry), cells))
            self._current.change(draft)

    def do_undo_offer(self, click: Click) -> None:
        _, offer = self._clicked(click)
        with self._changing(click):
            if not self._is_made(offer):
                raise fault("tune.fault.changed_since", card=offer.designs[0])
            self._current.change(reduce(Draft.toggled, self._edits(offer), self._current.draft))


def _plays_alike(one: Design, other: Design) -> bool:
    return (one.type, one.cost, one.points, one.ability) == (
        other.type,
        other.cost,
        other.points,
        other.ability,
    )


def _offers(report: Tuning) -> dict[int, Offer]:
    return {place: finding for place, finding in enumerate(report.findings) if isinstance(finding, Offer)}
