"""Checks a whole sheet, and gathers every fault into one message."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine import CardSet, Design
from ..errors import InputError, excerpt
from ..i18n import Phrase
from .entries import Entry, Row, RowPlace, Sheet
from .rows import RowReading

MOST_CARDS, MOST_FAULTS = 10_000, 1000


class SheetFinding(NamedTuple):
    """A fault or a warning. One about a card has the index of its entry, and perhaps a column."""

    message: Phrase
    entry: int | None = None
    column: str = ""


class Checked(NamedTuple):
    """A design for each entry, with stand-ins for its faulty cells. Past a limit, the rest have none."""

    designs: list[Design]
    faults: list[SheetFinding]

    def cards(self) -> CardSet:
        if self.faults:
            raise InputError(*(fault.message for fault in self.faults))
        return CardSet(self.designs)


def check(sheet: Sheet) -> Checked:
    designs: list[Design] = []
    faults = [SheetFinding(fault) for fault in sheet.faults[:MOST_FAULTS]]
    first_places: dict[str, RowPlace] = {}
    cards = 0
    for index, (cells, place, _) in enumerate(sheet.entries):
        reading = RowReading(cells)
        design, problems = reading.design, reading.problems
        if first := first_places.get(design.id.casefold()):
            named_by = next((column for column in ("id", "name_en", "name_fa") if cells.get(column)), "id")
            problems.append((named_by, Phrase("sheet.id_twice", id=excerpt(design.id), first=first.phrase())))
        elif design.id:
            first_places[design.id.casefold()] = place
        cards += max(1, design.copies)
        if cards > MOST_CARDS:
            problems.append(("copies", Phrase("sheet.too_many_cards", most=MOST_CARDS)))
        designs.append(design)
        faults += [SheetFinding(place.about(column, problem), index, column) for column, problem in problems]
        if len(faults) >= MOST_FAULTS:
            faults[MOST_FAULTS:] = [SheetFinding(Phrase("sheet.too_many_faults", most=MOST_FAULTS))]
        if cards > MOST_CARDS or len(faults) > MOST_FAULTS:
            break
    if not designs and not faults:
        faults.append(SheetFinding(Phrase("sheet.empty")))
    return Checked(designs, faults)


def cards_from_rows(rows: Iterable[tuple[int, Row]]) -> CardSet:
    """Takes each row with its number in the sheet."""
    return check(Sheet([Entry(row, RowPlace(number)) for number, row in rows], [], [])).cards()
