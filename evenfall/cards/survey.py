"""A first pass over a workbook's XML, for what calamine does not tell or does not survive.

It shows an error or an uncalculated formula as a blank, which would be read as 0. It shows struck-out
words like any others. And it lays a tab out as a full rectangle, so one far cell in a tiny file can take all
the memory there is.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from ..errors import fault
from .grid import MOST_COLUMNS, MOST_TABS, MOST_TEXT, MOST_UNPACKED, UNCALCULATED, check_size, letter

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,9})")
_DEEPEST = 64
_YES = ("1", "true")
# The columns at both ends of a range that is added up, and its last row, as Excel or LibreOffice writes them.
_SUM = re.compile(
    r"\b(?:SUM\w*|SUBTOTAL|AVERAGE|COUNTA?)\((?:\d+[,;])?\[?\.?\$?([A-Z]+)\$?\d+:\.?\$?([A-Z]+)\$?(\d{1,9})"
)

# A cell's text in pieces, each struck out or not. None leaves that to the cell's own style.
Runs = list[tuple[str, bool | None]]


@dataclass
class TabSurvey:
    """Rows and columns count from 0. `merged` is the column, top row and height of each tall cell."""

    height: int = 0
    width: int = 0
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    set_aside: set[int] = field(default_factory=set)  # rows that are hidden, or have a cell struck out
    unstruck: dict[tuple[int, int], str] = field(default_factory=dict)  # what is left of partly struck cells
    sums: set[tuple[int, int]] = field(default_factory=set)

    def note_strikes(self, row: int, column: int, runs: Runs, cell_is_struck: bool) -> None:
        pieces = [(text, cell_is_struck if struck is None else struck) for text, struck in runs]
        states = {struck for text, struck in pieces if text.strip()} or {cell_is_struck}
        if states == {True}:
            self.set_aside.add(row)
        elif True in states:
            self.unstruck[row, column] = "".join(text for text, struck in pieces if not struck).strip(" ,;،؛")

    def note_formula(self, row: int, column: int, formula: str) -> None:
        found = _SUM.search(formula[:200])
        if found and found[1] == found[2] == letter(column) and int(found[3]) <= row:
            self.sums.add((row, column))


class Survey:
    def __init__(self, archive: ZipFile) -> None:
        self.tabs: dict[str, TabSurvey] = {}
        self._archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._text = self._cells = self._rows = self._unpacked = 0
        self._struck_styles: dict[str | None, bool] = {}
        if "xl/workbook.xml" in self._parts:
            self._xlsx()
        elif "content.xml" in self._parts:
            self._ods()
        if not self.tabs:
            raise fault("sheet.not_a_sheet")

    def _xlsx(self) -> None:
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        strings = [(_length(text), _xlsx_runs(text)) for text in self._elements("xl/sharedstrings.xml", "si")]
        self._xlsx_styles()
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            tab = self._new_tab(sheet.get("name", ""))
            target = targets[_attributes(sheet)["id"]].lower()
            row = -1
            for element in self._elements(
                target if target in self._parts else target[3:], "row", "mergeCell"
            ):
                if "ref" in element.attrib:
                    first, _, last = element.attrib["ref"].partition(":")
                    (top, column), (bottom, _) = _position(first), _position(last or first)
                    tab.merged.append((column, top, bottom - top + 1))
                else:
                    row = int(element.get("r", row + 2)) - 1
                    self._xlsx_row(tab, row, element, strings)

    def _xlsx_styles(self) -> None:
        fonts: set[str | None] = set()
        for group in self._elements("xl/styles.xml", "fonts", "cellXfs"):
            for number, member in enumerate(group):
                if _strikes(member):
                    fonts.add(str(number))
                elif member.get("fontId") in fonts:
                    self._struck_styles[str(number)] = True

    def _xlsx_row(self, tab: TabSurvey, row: int, cells: Element, strings: list[tuple[int, Runs]]) -> None:
        column = -1
        for cell in cells:
            row, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            parts = {_local(part.tag): part.text or "" for part in cell}
            kind, value = cell.get("t"), parts.get("v", "")
            if parts:
                shared = kind == "s" and value
                length, runs = strings[int(value)] if shared else (_length(cell), _xlsx_runs(cell))
                self._fill(tab, row, column, length + len(runs))
                if runs or cell.get("s") in self._struck_styles:
                    tab.note_strikes(row, column, runs, cell.get("s") in self._struck_styles)
                if "f" in parts:
                    tab.note_formula(row, column, parts["f"])
                if cells.get("hidden") in _YES:
                    tab.set_aside.add(row)
            if kind == "e" and value:
                tab.errors[row, column] = value
            elif "f" in parts and not value and "is" not in parts and (kind != "str" or "v" not in parts):
                tab.errors[row, column] = UNCALCULATED

    def _ods(self) -> None:
        for table in self._elements("content.xml", "style", "table"):
            if _local(table.tag) == "style":
                for part in table:
                    given = _attributes(part)
                    if stroke := given.get("text-line-through-style", given.get("text-line-through-type")):
                        self._struck_styles[_attributes(table).get("name", "")] = stroke != "none"
                continue
            tab, row = self._new_tab(_attributes(table).get("name", "")), 0
            column_styles: list[str | None] = []
            for line in table.iter():
                if _local(line.tag) == "table-column" and len(column_styles) < MOST_COLUMNS:
                    given = _attributes(line)
                    repeats = min(MOST_COLUMNS, _count(given, "number-columns-repeated"))
                    column_styles += [given.get("default-cell-style-name")] * repeats
                elif _local(line.tag) == "table-row":
                    rows = _count(_attributes(line), "number-rows-repeated")
                    self._ods_row(tab, row, rows, line, column_styles)
                    row += rows

    def _ods_row(self, tab: TabSurvey, row: int, rows: int, cells: Element, styles: list[str | None]) -> None:
        column, hidden = 0, _attributes(cells).get("visibility", "visible") != "visible"
        for cell in cells:
            given = _attributes(cell)
            columns = _count(given, "number-columns-repeated")
            has_value = any(name.endswith(("value", "value-type")) for name in given)
            if has_value or "formula" in given:
                spaces = sum(_count(_attributes(part), "c") - 1 for part in cell.iter())
                self._fill(
                    tab, row + rows - 1, column + columns - 1, (_length(cell) + spaces) * rows * columns
                )
                if self._struck_styles:
                    style = given.get("style-name", styles[column] if column < len(styles) else None)
                    runs = [
                        run for part in cell if _local(part.tag) == "p" for run in self._ods_runs(part, None)
                    ]
                    for below, beside in product(range(rows), range(columns)):
                        tab.note_strikes(
                            row + below, column + beside, runs, bool(self._struck_styles.get(style))
                        )
                if "formula" in given:
                    tab.note_formula(row, column, given["formula"])
                if hidden:
                    tab.set_aside.update(range(row, row + rows))
                if "error" in (value for name, value in cell.attrib.items() if name.endswith("value-type")):
                    tab.errors[row, column] = "".join(cell.itertext()).strip() or UNCALCULATED
                elif not has_value and not len(cell):
                    tab.errors[row, column] = UNCALCULATED
            if "number-rows-spanned" in given:
                tab.merged.append((column, row, _count(given, "number-rows-spanned")))
            column += columns

    def _ods_runs(self, element: Element, struck: bool | None) -> Runs:
        struck = self._struck_styles.get(_attributes(element).get("style-name"), struck)
        before = {"p": "\n", "line-break": "\n", "s": " ", "tab": " "}.get(_local(element.tag), "")
        runs: Runs = [(before, False), (element.text or "", struck)]
        for part in element:
            runs += [*self._ods_runs(part, struck), (part.tail or "", struck)]
        return [run for run in runs if run[0]]

    def _new_tab(self, name: str) -> TabSurvey:
        if len(self.tabs) == MOST_TABS:
            raise fault("sheet.too_many_tabs", most=MOST_TABS)
        if name in self.tabs:
            raise ValueError(name)
        return self.tabs.setdefault(name, TabSurvey())

    def _fill(self, tab: TabSurvey, row: int, column: int, text: int) -> None:
        self._text += text
        if self._text > MOST_TEXT:
            raise fault("sheet.too_much_text", most=MOST_TEXT)
        if column >= MOST_COLUMNS:
            raise fault("sheet.too_wide", most=MOST_COLUMNS)
        if row >= tab.height or column >= tab.width:
            height, width = max(tab.height, row + 1), max(tab.width, column + 1)
            self._rows += height - tab.height
            self._cells += height * width - tab.height * tab.width
            tab.height, tab.width = height, width
            check_size(self._rows, self._cells)

    def _elements(self, part: str, *names: str) -> Iterator[Element]:
        if part not in self._parts:
            return
        # Counted again as it is read: many tabs may point at one part.
        self._unpacked += self._archive.getinfo(self._parts[part]).file_size
        if self._unpacked > MOST_UNPACKED:
            raise fault("sheet.unpacks_too_big", most=MOST_UNPACKED // 1_000_000)
        with self._archive.open(self._parts[part]) as file:
            depth = 0
            for event, element in iterparse(file, ("start", "end")):
                depth += 1 if event == "start" else -1
                if depth > _DEEPEST:
                    raise ValueError(part)
                if event == "end" and _local(element.tag) in names:
                    yield element
                    element.clear()


def _xlsx_runs(text: Element) -> Runs:
    runs: Runs = []
    for run in text.iterfind(".//{*}r"):
        font = run.find("{*}rPr")
        runs.append((run.findtext("{*}t", ""), None if font is None else _strikes(font)))
    return runs


def _strikes(font: Element) -> bool:
    return any(_local(part.tag) == "strike" and part.get("val", "1") in _YES for part in font)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _length(element: Element) -> int:
    return sum(map(len, element.itertext())) + len(_attributes(element).get("string-value", ""))


def _position(address: str) -> tuple[int, int]:
    match = _ADDRESS.fullmatch(address.upper())
    if not match:
        raise ValueError(address)
    column = 0
    for character in match[1]:
        column = column * 26 + ord(character) - ord("A") + 1
    return int(match[2]) - 1, column - 1
