"""Reads .xlsx and .ods files."""

import datetime
import io
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError, fault
from .grid import MOST_TAGS, MOST_UNPACKED, Tab, check_size, lines_of
from .survey import Survey, TabSurvey


def read_workbook(content: bytes) -> list[Tab]:
    try:
        unpacked = _unpacked(content)
        with ZipFile(io.BytesIO(unpacked)) as archive:
            survey = Survey(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(unpacked)) as book:
            return [
                _tab(book, tab.name, tab.visible != SheetVisibleEnum.Visible, survey.tabs[tab.name])
                for tab in book.sheets_metadata
                if tab.typ == SheetTypeEnum.WorkSheet
            ]
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # Damage comes out of zip, XML and Rust code in a dozen shapes, and a Rust panic is no Exception.
    except BaseException:
        raise fault("sheet.damaged") from None


def _unpacked(content: bytes) -> bytes:
    """Only the XML, uncompressed, so that calamine gets no more than was measured here."""
    file, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(content)) as packed, ZipFile(file, "w") as plain:
        for name in dict.fromkeys(packed.namelist()):
            if name.lower().endswith((".xml", ".rels", "mimetype")):
                with packed.open(name) as part:
                    xml = part.read(MOST_UNPACKED + 1)
                plain.writestr(name, xml)
                tags += xml.count(b"<")
                if tags > MOST_TAGS:
                    raise fault("sheet.too_many_tags", most=MOST_TAGS)
                if file.tell() > MOST_UNPACKED:
                    raise fault("sheet.unpacks_too_big", most=MOST_UNPACKED // 1_000_000)
    return file.getvalue()


def _tab(book: CalamineWorkbook, name: str, hidden: bool, survey: TabSurvey) -> Tab:
    return Tab(
        name,
        lines_of(enumerate(_cells(book, name, survey), start=1)),
        hidden,
        set_aside=frozenset(row + 1 for row in survey.set_aside),
        partly_struck=frozenset(row + 1 for row, _ in survey.unstruck),
        sums=frozenset((row + 1, column) for row, column in survey.sums),
    )


def _cells(book: CalamineWorkbook, name: str, survey: TabSurvey) -> list[list[str]]:
    rows = [[""] * survey.width for _ in range(survey.height)]
    values = book.get_sheet_by_name(name).to_python(skip_empty_area=False) if rows else []
    for cells, row in zip(rows, values, strict=False):
        cells[: len(row)] = map(_text, row)
    for (row_index, column), text in (survey.unstruck | survey.errors).items():
        rows[row_index][column] = text
    copied = 0
    for column, top, height in survey.merged:
        # A value merged down a column belongs to every row beside it.
        below = rows[top + 1 : top + height] if column < survey.width else []
        copied += len(below)
        check_size(0, copied)
        for cells in below:
            if any(cells):
                cells[column] = rows[top][column]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides what binary fractions do to a formula's result.
        return f"{value:.15g}"
    return value.isoformat() if isinstance(value, datetime.date) else str(value)
