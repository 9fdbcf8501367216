"""Writes sheets. Whatever a cell says, it stays text in a spreadsheet and reads back the same."""

import csv
import datetime
import io
import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..engine import CardSet
from ..engine.ability import TYPES
from ..errors import fault
from .columns import ACTIVATION_COST, COLUMNS
from .delimited import FORMULA
from .entries import Entry
from .grid import check_size
from .rows import row_of

Cells = list[list[str]]

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_WIDEST = 50


def clean_table(cards: CardSet) -> Cells:
    """The columns that we read, in one order and one spelling."""
    designs = sorted(cards.designs, key=lambda design: TYPES.index(design.type))
    return [list(COLUMNS), *(list(row_of(design).values()) for design in designs)]


def designers_table(entries: Sequence[Entry]) -> Cells:
    """Every cell as its designer wrote it, with their own columns after ours."""
    ours = [*COLUMNS, *([ACTIVATION_COST] if any(e.cells.get(ACTIVATION_COST) for e in entries) else [])]
    theirs = list(dict.fromkeys(name for entry in entries for name in entry.others))
    check_size(len(entries), len(entries) * len(theirs))
    rows = [
        [entry.cells.get(column, "") for column in ours] + [entry.others.get(name, "") for name in theirs]
        for entry in entries
    ]
    return [ours + theirs, *rows]


def csv_text(table: Cells, separator: str = ",") -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [f"'{cell}" if FORMULA.match(cell) and not _WHOLE_NUMBER.fullmatch(cell) else cell for cell in row]
        for row in table
    )
    return file.getvalue()


def sheet_bytes(table: Cells, ending: str) -> bytes:
    """A file in the format that `ending`, such as ".csv", names."""
    if ending.lower() not in _WRITERS:
        raise fault("sheet.unknown_ending", ending=ending, endings=list(_WRITERS))
    return _WRITERS[ending.lower()]([[_NOT_IN_XML.sub("", cell) for cell in row] for row in table])


def _xlsx(table: Cells) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        # A fixed date, so that the same cards make the same file.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        tab = book.add_worksheet("Cards")
        tab.freeze_panes(1, 0)
        # As text, what the designer types later does not turn into a date or a formula either.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for column, cells in enumerate(zip(*table, strict=True)):
            width = min(_WIDEST, max(map(len, cells)) + 2)
            tab.set_column(column, column, width, text if cells[0] in _TEXT_COLUMNS else None)
            for row, cell in enumerate(cells):
                if _WHOLE_NUMBER.fullmatch(cell) and cells[0] not in _TEXT_COLUMNS:
                    tab.write_number(row, column, int(cell))
                elif cell.startswith("<r>") and cell.endswith("</r>"):
                    # xlsxwriter would take this for its own markup, and write it unescaped.
                    tab.write_rich_string(row, column, cell[0], cell[1], cell[2:])
                elif cell:
                    tab.write_string(row, column, cell, None if row else bold)
    return file.getvalue()


def _ods(table: Cells) -> bytes:
    def cell_xml(cell: str, column: str) -> str:
        is_number = _WHOLE_NUMBER.fullmatch(cell) and column not in _TEXT_COLUMNS
        kind = f'"float" office:value="{cell}"' if is_number else '"string"'
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in cell.splitlines())
        return f"<table:table-cell office:value-type={kind}>{lines}</table:table-cell>"

    rows = "".join(
        f"<table:table-row>{''.join(map(cell_xml, row, table[0]))}</table:table-row>" for row in table
    )
    # They end in .in, since repo2docker takes any manifest.xml for another tool's.
    skeleton = Path(__file__).with_name("ods")
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo("mimetype"), _ODS_TYPE)
        for name in ("META-INF/manifest.xml", "content.xml"):
            xml = (skeleton / f"{Path(name).name}.in").read_text(encoding="utf-8")
            archive.writestr(ZipInfo(name), xml.format(rows=rows, columns=len(table[0])), ZIP_DEFLATED)
    return file.getvalue()


_TEXT_COLUMNS = {*COLUMNS, ACTIVATION_COST} - {"copies", "points"}
# The byte-order mark makes Excel read the text as UTF-8.
_WRITERS: dict[str, Callable[[Cells], bytes]] = {
    ".csv": lambda table: csv_text(table).encode("utf-8-sig"),
    ".tsv": lambda table: csv_text(table, "\t").encode("utf-8-sig"),
    ".txt": lambda table: csv_text(table, "\t").encode("utf-8-sig"),
    ".xlsx": _xlsx,
    ".ods": _ods,
}
