"""Finds the cards in a tab, among titles, headings, repeated headers, totals and notes."""

import re
from dataclasses import dataclass, field

from ..errors import excerpt
from ..i18n import Phrase
from .amounts import is_number
from .columns import NAMING, assign, columns_named, firm_position
from .entries import OVERFLOW, Entry, Place, Row, Sheet
from .grid import Line, Tab, letter
from .keywords import TYPES, card_type
from .language import is_part_of_ability
from .spelling import Glossary, tidy

_TOTALS = Glossary({
    "total": "total|totals|sum|subtotal|grand total|count|average|averages|avg|mean|median"
    "|جمع|جمع کل|مجموع|تعداد|تعداد کل|میانگین|معدل",
})  # fmt: skip
_COUNTED = Glossary({"cards": "cards|all|deck|کارت‌ها|کل کارت‌ها"})
_MOST_HEADERS = 100
_LISTED = 20
_CELLS_SEARCHED = 5000


@dataclass
class _Table:
    """A header and the rows under it, each with the type that the tab or a heading gives it."""

    header: Line
    body: list[tuple[Line, str | None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._type_at = firm_position(self.header, "type")

    def names_a_type(self, line: Line) -> bool:
        return self._type_at is not None and card_type(line.cell(self._type_at)) is not None


@dataclass
class _Ignored:
    """A sheet's ignored columns so far: each gets one warning, and only so many cells are searched."""

    names: set[str] = field(default_factory=set)
    searches_left: int = _CELLS_SEARCHED

    def stray_ability(self, table: _Table, at: int) -> Phrase | None:
        """The first cell of the column that the engine could have run."""
        for line, _ in table.body if self.searches_left else ():
            if self.searches_left and (cell := line.cell(at)) and not cell.isdecimal():
                self.searches_left -= 1
                if is_part_of_ability(cell):
                    return Phrase("sheet.warning.stray_ability", row=line.number, text=excerpt(tidy(cell)))
        return None


def find_cards(tabs: list[Tab]) -> Sheet:
    sheet = Sheet([], [], [])
    unsure: list[tuple[Tab, Sheet]] = []
    mentioned = _Ignored()
    for tab in tabs:
        if not tab.lines:
            continue
        if tab.hidden:
            sheet.warnings.append(Phrase("sheet.warning.hidden_tab", tab=tab.name))
            continue
        found = Sheet([], [], [])
        tables = _tables(tab)
        for table in tables:
            _read_table(tab, table, found, mentioned)
        if rows := [entry.place.row for entry in found.entries if entry.place.row in tab.set_aside]:
            listed = rows[:_LISTED] + ["…"] * (len(rows) > _LISTED)
            found.warnings.append(Phrase("sheet.warning.set_aside", tab=tab.name, rows=listed))
        if not tables:
            found.faults.append(_no_header(tab))
        if found.entries or _is_about_cards(tab, tables):
            sheet.entries.extend(found.entries)
            sheet.faults.extend(found.faults)
            sheet.warnings.extend(found.warnings)
        else:
            unsure.append((tab, found))
    if sheet.entries or sheet.faults:
        sheet.warnings.extend(Phrase("sheet.warning.tab", tab=tab.name) for tab, _ in unsure)
    else:
        sheet.faults.extend(fault for _, found in unsure for fault in found.faults)
    return sheet


def _tables(tab: Tab) -> list[_Table]:
    tables: list[_Table] = []
    above: list[Line] = []
    implied = _type_in(tab.name)
    for line in tab.lines:
        filled = [cell for cell in line.cells if cell]
        if tables and line.cells == tables[-1].header.cells:
            continue
        if len(tables) < _MOST_HEADERS and _is_header(line, tables[-1] if tables else None):
            # Of two headers in a row, the first only groups the columns.
            tables = [table for table in tables if table.body] + [_Table(line)]
        elif len(filled) == 1 and (heading := card_type(re.sub(r"\d+|\(.*\)", "", filled[0][:80]))):
            implied = heading
        elif not tables:
            above.append(line)
        elif any(cell.strip("-:=_`") for cell in filled):
            tables[-1].body.append((line, implied))
    if tables:
        # Sorting a sheet can leave its header among the cards.
        first = tables[0]
        width = sum(map(bool, first.header.cells))
        cards = [
            line for line in above if first.names_a_type(line) and 2 * sum(map(bool, line.cells)) >= width
        ]
        first.body[:0] = [(line, None) for line in cards]
    return tables


def _is_header(line: Line, current: _Table | None) -> bool:
    if current and current.names_a_type(line):
        return False
    named = columns_named(line.cells)
    if current and current.body:
        return len(named) > 2 and bool(named & NAMING) and not any(map(is_number, line.cells))
    return len(named) > 1 and bool(named & NAMING)


def _type_in(name: str) -> str | None:
    """The one type in a tab's name, such as "2. Unit cards"."""
    types = {card_type(name), *map(TYPES.get, re.findall(r"[^\W\d_]+", name))} - {None}
    return types.pop() if len(types) == 1 else None


def _is_about_cards(tab: Tab, tables: list[_Table]) -> bool:
    """Whether a tab that gave no cards was meant to, unlike one of notes or sums."""
    if tables:
        return any(len(columns_named(table.header.cells)) > 2 for table in tables)
    wide = [line for line in tab.lines if sum(map(bool, line.cells)) > 2]
    named_for_cards = bool(wide) and _type_in(tab.name) is not None
    return named_for_cards or any(len(columns_named(line.cells)) > 2 for line in wide)


def _no_header(tab: Tab) -> Phrase:
    likeliest = max(tab.lines[:_LISTED], key=lambda line: (len(columns_named(line.cells)), len(line.cells)))
    named = columns_named(likeliest.cells)
    if not named:
        problem = Phrase("sheet.no_header", found=_listed(likeliest))
    else:
        missing = "type" if named & NAMING else "name"
        problem = Phrase(
            "sheet.column_missing", column=Phrase(f"sheet.column.{missing}"), found=_listed(likeliest)
        )
    return Place(likeliest.number, tab.name).about("", problem)


def _listed(header: Line) -> list[str]:
    return [excerpt(tidy(cell)) for cell in header.cells if cell][:_LISTED]


def _read_table(tab: Tab, table: _Table, sheet: Sheet, mentioned: _Ignored) -> None:
    header = table.header
    positions, problems = assign(header, [line for line, _ in table.body])

    def about_header(at: int, problem: Phrase) -> Phrase:
        label = (letter(at), tidy(header.cell(at)))
        return Place(header.number, tab.name, {"header": label}).about("header", problem)

    sheet.faults.extend(about_header(at, problem) for at, problem in problems)
    if "type" not in positions and not any(implied for _, implied in table.body) and not _type_in(tab.name):
        problem = Phrase("sheet.column_missing", column=Phrase("sheet.column.type"), found=_listed(header))
        sheet.faults.append(Place(header.number, tab.name).about("", problem))
        return
    labels = {column: (letter(at), tidy(header.cells[at])) for column, at in positions.items()}
    width = max(len(line.cells) for line in [header, *(line for line, _ in table.body)]) if tab.name else 0
    ignored = _ignored(table, set(positions.values()), width or len(header.cells))
    faulty = dict(problems)
    for at, name in ignored.items():
        if at in faulty:
            continue
        if stray := mentioned.stray_ability(table, at):
            sheet.warnings.append(about_header(at, stray))
        elif name not in mentioned.names:
            sheet.warnings.append(about_header(at, Phrase("sheet.warning.column")))
    mentioned.names.update(ignored.values())
    for line, implied in table.body:
        cells = {column: line.cell(at) for column, at in positions.items()}
        place = Place(line.number, tab.name, labels)
        if not any(cells.values()):
            continue
        if _is_aside(cells):
            text = excerpt(tidy(" ".join(cell[:80] for cell in line.cells)))
            sheet.warnings.append(place.about("", Phrase("sheet.warning.row", text=text)))
            continue
        filled = [cell for cell in line.cells if cell]
        if implied and len(filled) == 1 and any(cells.get(column) for column in NAMING):
            # As a heading that we do not know, it would give the cards under it the wrong type.
            if "type" not in positions and not _type_in(tab.name):
                word = excerpt(tidy(filled[0]))
                sheet.faults.append(
                    place.about("", Phrase("sheet.heading", word=word, hint=TYPES.hint(word)))
                )
                continue
            implied = None
        cells["type"] = cells.get("type") or implied or ""
        if overflow := _overflow(line, header, positions, typed_by_hand=not tab.name):
            cells[OVERFLOW] = overflow
        sheet.entries.append(Entry(cells, place, {name: line.cell(at) for at, name in ignored.items()}))


def _is_total(text: str) -> bool:
    """Such as "Total", "Average cost" or "Units total", but not "Total War"."""
    words = text[:80].split()
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return bool(_TOTALS.get(text)) or any(
        _TOTALS.get(total) and (_COUNTED.get(what) or card_type(what) or columns_named([what]))
        for first, second in halves
        for total, what in ((first, second), (second, first))
    )


def _ignored(table: _Table, read: set[int], width: int) -> dict[int, str]:
    """The designer's own columns, each under a name that no other has."""
    names: dict[int, str] = {}
    for at in range(width):
        name = tidy(table.header.cell(at))
        if at not in read and (name or any(line.cell(at) for line, _ in table.body)):
            taken = not name or name in names.values() or columns_named([name])
            names[at] = f"{name} [{letter(at)}]".strip() if taken else name
    return names


def _is_aside(cells: Row) -> bool:
    """A total, a note, or a row that `#` puts aside. What may be a half-written card is none of these."""
    filled = {column: cell for column, cell in cells.items() if cell}
    words = [cell for cell in filled.values() if not is_number(cell)]
    if cells.get("id", "").startswith(("#", "//")) and not re.fullmatch(r"#\d+|#\S+[!?A]", cells["id"]):
        return True
    if card_type(cells.get("type", "")):
        return False
    if not words:
        return set(filled) <= {"copies", "points"}
    if len(words) == 1 and _is_total(words[0]):
        return True
    if len(filled) > 1 or not set(filled) <= {*NAMING, "type"}:
        return False
    split_wrongly = any(map(card_type, re.split("[,;\t،؛|]", words[0][:200])[1:]))
    return not split_wrongly and (words[0].startswith(("#", "//", "```")) or len(words[0].split()) > 3)


def _overflow(line: Line, header: Line, positions: dict[str, int], typed_by_hand: bool) -> str:
    """What a comma without quotation marks pushed out of its cell."""
    too_long = typed_by_hand and len(line.cells) > len(header.cells)
    if "ability" in positions:
        after = positions["ability"] + 1
        if line.cell(after) and (too_long or not header.cell(after)) and is_part_of_ability(line.cell(after)):
            return line.cell(after)
    return next(filter(None, line.cells[len(header.cells) :]), "") if too_long else ""
