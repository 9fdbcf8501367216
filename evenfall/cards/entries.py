"""A sheet as its designer wrote it, before its cells are checked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import excerpt
from ..i18n import Phrase
from .account import TabAccount

Row = dict[str, str]
# The key of a row's text that a missing pair of quotation marks pushed out of its cell.
OVERFLOW = "overflow"


class RowPlace(NamedTuple):
    """Where a row is. `columns` gives each of our columns the letter and header that it has there."""

    row: int
    tab: str = ""
    columns: Mapping[str, tuple[str, str]] = {}

    def phrase(self) -> Phrase:
        if self.row == ADDED.row:
            return Phrase("sheet.place.added")
        return Phrase("sheet.place.tab_row" if self.tab else "sheet.place.row", tab=self.tab, row=self.row)

    def about(self, column: str, problem: Phrase) -> Phrase:
        """A problem of one cell, or with no column, of the row."""
        problem = _on_one_line(problem)
        if not column:
            return Phrase("sheet.row", place=self.phrase(), problem=problem)
        letter, header = self.columns.get(column, ("", column))
        label = Phrase("sheet.place.column", letter=letter, name=excerpt(header)) if letter else header
        return Phrase("sheet.cell", place=self.phrase(), column=label if header else letter, problem=problem)


def _on_one_line(problem: Phrase) -> Phrase:
    """A message has a line for each fault, and a quoted cell may hold line breaks."""
    values = {
        name: " ".join(value.split()) if isinstance(value, str) else value
        for name, value in problem.values.items()
    }
    return Phrase(problem.key, **values)


# The place of a card that was made on the card page.
ADDED = RowPlace(-1)


class Entry(NamedTuple):
    """One card's row: the cells that we read, and the designer's own under their headers."""

    cells: Row
    place: RowPlace
    others: Mapping[str, str] = {}


class Sheet(NamedTuple):
    """`faults` and `warnings` are those of the file and its layout, not of single cards."""

    entries: list[Entry]
    faults: list[Phrase]
    warnings: list[Phrase]
    account: Sequence[TabAccount] = ()
