"""A card set as a pandas DataFrame, and back. pandas is imported only when it is used."""

from typing import TYPE_CHECKING

from ..engine import CardSet, Design
from ..errors import excerpt, fault
from ..i18n import Phrase
from .checking import SheetFinding, check
from .sheet import read_sheet

if TYPE_CHECKING:
    import pandas


def to_frame(cards: CardSet) -> "pandas.DataFrame":
    """A row for each design, indexed by id, with the columns of a sheet. A cost may be set to a number."""
    import pandas

    from .export import clean_table

    if not isinstance(cards, CardSet):
        raise fault("input.not_cards", value=excerpt(cards))
    header, *rows = clean_table(cards)
    frame = pandas.DataFrame(rows, columns=header).set_index("id")
    return frame.astype({"copies": int, "points": int, "cost": object})


def from_frame(frame: "pandas.DataFrame") -> CardSet:
    """Reads the frame as it would a sheet. An index of text holds the ids, if no column does."""
    import pandas

    from .export import csv_text

    if not isinstance(frame, pandas.DataFrame):
        raise fault("input.not_frame", value=excerpt(frame))
    if frame.index.inferred_type == "string" and (name := str(frame.index.name or "id")) not in frame.columns:
        frame = frame.rename_axis(name).reset_index()
    rows = [list(frame.columns), *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]
    checked = check(read_sheet(csv_text([[_text(cell) for cell in row] for row in rows])))
    return checked._replace(faults=[_by_id(found, checked.designs) for found in checked.faults]).cards()


def _by_id(found: SheetFinding, designs: list[Design]) -> SheetFinding:
    """A frame shows neither a sheet's row numbers nor its column letters."""
    if found.entry is None or not (card_id := designs[found.entry].id):
        return found
    where = {"place": Phrase("sheet.place.card", id=excerpt(card_id)), "column": found.column}
    return found._replace(message=Phrase(found.message.key, **{**found.message.values, **where}))


def _text(cell: object) -> str:
    """A gap in a column turns its whole numbers into floats."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
