"""A file as tabs of numbered rows of text, whatever its format, and the limits on its size."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import fault

MOST_TABS, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200, 50_000, 1000, 2_000_000
MOST_UNPACKED, MOST_TAGS, MOST_TEXT, LONGEST_CELL = 40_000_000, 2_000_000, 8_000_000, 2000

# Stands for a formula whose result the file does not hold.
UNCALCULATED = "#UNCALCULATED!"


class Line(NamedTuple):
    """A row that is not blank, under the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


class Tab(NamedTuple):
    """A text file is one tab with no name.

    `set_aside` numbers the rows that are hidden or have a cell struck out, and `partly_struck` those that
    have lost struck-out words. `sums` has the row's number and the position of each total's formula.
    """

    name: str
    lines: list[Line]
    hidden: bool = False
    set_aside: frozenset[int] = frozenset()
    partly_struck: frozenset[int] = frozenset()
    sums: frozenset[tuple[int, int]] = frozenset()


def lines_of(rows: Iterable[tuple[int, list[str]]]) -> list[Line]:
    lines, widest = [], 0
    for number, cells in rows:
        if not "".join(cells).strip():
            continue
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise fault("sheet.too_wide", most=MOST_COLUMNS)
        lines.append(Line(number, [cell.strip() for cell in cells[:MOST_COLUMNS]]))
        widest = max(widest, len(lines[-1].cells))
        check_size(len(lines), len(lines) * widest)
    return lines


def check_size(rows: int, cells: int) -> None:
    if rows > MOST_ROWS:
        raise fault("sheet.too_long", most=MOST_ROWS)
    if cells > MOST_CELLS:
        raise fault("sheet.too_many_cells", most=MOST_CELLS)


def letter(position: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    rest, last = divmod(position, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
