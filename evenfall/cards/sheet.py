"""From a file's bytes to numbered rows of named cells."""

import codecs
import csv
import io

from ..errors import InputError, excerpt, fault
from ..i18n import Phrase, fold
from .rows import COLUMNS, Row


def read_rows(content: bytes | str) -> list[tuple[int, Row]]:
    text = content.removeprefix("\ufeff") if isinstance(content, str) else _decode(content)
    lines = [(number, cells) for number, cells in _lines(text) if any(cell.strip() for cell in cells)]
    if not lines:
        raise fault("sheet.empty")
    (header_number, header), *body = lines
    names = [fold(cell) for cell in header]
    _check_header(header_number, names)
    rows = []
    for number, cells in body:
        row = {name: cell for name, cell in zip(names, cells, strict=False) if name in COLUMNS}
        overflow = [cell for cell in cells[len(names) :] if cell.strip()]
        if overflow:
            row["overflow"] = overflow[0]
        rows.append((number, row))
    return rows


def _decode(content: bytes) -> str:
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        raise fault("sheet.encoding") from None


def _lines(text: str) -> list[tuple[int, list[str]]]:
    first_line = text.lstrip().partition("\n")[0]
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=max(",;\t", key=first_line.count), strict=True
    )
    lines: list[tuple[int, list[str]]] = []
    try:
        lines.extend(enumerate(reader, start=1))
    except csv.Error:
        raise fault("sheet.not_csv", row=len(lines) + 1) from None
    return lines


def _check_header(number: int, names: list[str]) -> None:
    found = [excerpt(name) for name in names[:20] if name]
    faults = [
        Phrase("sheet.column_twice", row=number, column=name) for name in COLUMNS if names.count(name) > 1
    ]
    for choices in (["type"], ["id", "name_en", "name_fa"]):
        if not set(choices) & set(names):
            faults.append(Phrase("sheet.column_missing", row=number, column=choices[0], found=found))
    if faults:
        raise InputError(*faults)
