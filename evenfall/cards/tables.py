"""Finds the tables in a tab, among titles, headings and repeated headers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import excerpt
from .account import Skipped
from .columns import NAMING, columns_named, firm_position, holds_abilities
from .grid import Line, Tab
from .keywords import TYPES, card_type
from .language.amounts import is_number
from .spelling import tidy

_MOST_HEADERS = 100
_LINES_AHEAD, _COLUMNS_AHEAD = 8, 30


@dataclass
class CardTable:
    """A header and the rows under it, each with the type that the tab or a heading gives it."""

    header: Line
    body: list[tuple[Line, str | None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._type_at = firm_position(self.header, "type")

    def names_a_type(self, line: Line) -> bool:
        return self._type_at is not None and card_type(line.cell(self._type_at)) is not None

    def lines(self) -> list[Line]:
        return [line for line, _ in self.body]


def type_in(name: str) -> str | None:
    """The one type in a tab's name, such as "2. Unit cards"."""
    types = {card_type(name), *map(TYPES.get, re.findall(r"[^\W\d_]+", name))} - {None}
    return types.pop() if len(types) == 1 else None


def skipped(line: Line, why: str) -> Skipped:
    return Skipped(line.number, excerpt(tidy(" ".join(cell[:80] for cell in line.cells if cell)[:200])), why)


def find_tables(
    tab: Tab, implied: str | None, corrected: Mapping[str, str]
) -> tuple[list[CardTable], list[Skipped]]:
    """The tables, and the rows that belong to none. `implied` is the type that the tab gives."""
    tables: list[CardTable] = []
    above: list[Line] = []
    passed: list[Skipped] = []
    for index, line in enumerate(tab.lines):
        filled = [cell for cell in line.cells if cell]
        current = tables[-1] if tables else None
        if current and line.cells == current.header.cells:
            passed.append(skipped(line, "header_again"))
        elif len(tables) < _MOST_HEADERS and _is_header(tab.lines, index, current, corrected):
            # Of two headers in a row, the first only groups the columns.
            if current and not current.body:
                above.append(tables.pop().header)
            tables.append(CardTable(line))
        elif len(filled) == 1 and (heading := card_type(re.sub(r"\d+|\(.*\)", "", filled[0][:80]))):
            implied = heading
            passed.append(skipped(line, "heading"))
        elif not current:
            above.append(line)
        elif any(cell.strip("-:=_`") for cell in filled):
            current.body.append((line, implied))
    if not tables:
        return [], []
    # Sorting a sheet can leave its header among the cards.
    first, cards = tables[0], []
    width = sum(map(bool, first.header.cells))
    for line in above:
        if first.names_a_type(line) and 2 * sum(map(bool, line.cells)) >= width:
            cards.append(line)
        else:
            passed.append(skipped(line, "title"))
    first.body[:0] = [(line, None) for line in cards]
    return tables, passed


def _is_header(
    lines: list[Line], index: int, current: CardTable | None, corrected: Mapping[str, str]
) -> bool:
    line = lines[index]
    if current and current.names_a_type(line):
        return False
    named = columns_named(line.cells, corrected)
    if not named & NAMING:
        return False
    known = len(named) + ("ability" not in named and _heads_abilities(lines, index))
    if not current or not current.body:
        return known > 1
    if known < 2 or any(map(is_number, line.cells)):
        return False
    # A card may be called "Title", so a narrow header needs one more sign.
    return (
        known > 2
        or known == sum(map(bool, line.cells))
        or current.body[-1][0].number < line.number - 1
        or sum(cell in current.header.cells for cell in line.cells if cell) > 1
    )


def _heads_abilities(lines: list[Line], index: int) -> bool:
    """Whether a cell of this line stands over abilities, and so heads a column whatever it says."""
    line, below = lines[index], []
    for other in lines[index + 1 : index + 1 + _LINES_AHEAD]:
        if columns_named(other.cells) & NAMING:
            break
        below.append(other)
    heads = (at for at, cell in enumerate(line.cells[:_COLUMNS_AHEAD]) if cell and ":" not in cell)
    return any(holds_abilities(at, below) for at in heads)
