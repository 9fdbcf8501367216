"""Reads CSV and its relatives, whatever their encoding and separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ..errors import InputError, fault
from .columns import columns_named
from .grid import LONGEST_CELL, MOST_COLUMNS, Line, Tab, lines_of

SEPARATORS = ",;\t،؛|"
# What a spreadsheet would run as a formula. Exports put an apostrophe first, and reading takes it off.
FORMULA = re.compile(r"'*[-=+@]")

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1256", "cp1252"]
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINES_SEARCHED = 300


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that is an old code page, which can only be guessed."""
    from charset_normalizer import from_bytes

    # Short cells full of half-spaces look like noise to the default threshold, and in a sheet of one or two
    # names a code page can outscore sound UTF-8.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5, preemptive_behaviour=False)
    found = min(matches, key=lambda match: match.encoding != "utf_8" or "\0" in str(match), default=None)
    if found is None:
        raise fault("sheet.encoding")
    return str(found), found.encoding.replace("cp", "Windows-") if found.encoding.startswith("cp") else ""


def read_text(text: str) -> Tab:
    text = text.lstrip("\ufeff")
    if re.search(r"[\x01-\x08]", text[:2000]):
        raise fault("sheet.not_a_sheet")
    declared = _DECLARED.match(text)
    # Excel hides that line, and numbers the rows from the next.
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else _separator(text)
    try:
        lines = lines_of(_rows(text, separator))
    except InputError:
        padded_quote = rf'" +(?=[{re.escape(separator)}\r\n]|$)'
        lines = lines_of(_rows(re.sub(padded_quote, '"', text), separator))
    width = next((len(line.cells) for line in lines if len(columns_named(line.cells)) > 1), 0)
    return Tab("", [Line(number, _as_typed(cells, width, separator)) for number, cells in lines])


def _separator(text: str) -> str:
    """The one that best splits some line into names of columns, since prose is full of all of them."""
    lines = [line[0] for line in islice(re.finditer(r"[^\r\n]+", text[:200_000]), _LINES_SEARCHED)]

    def merit(separator: str) -> tuple[int, int]:
        splits = [line.split(separator, MOST_COLUMNS) for line in lines if separator in line]
        return max((len(columns_named(cells)) for cells in splits), default=0), len(splits)

    return max(SEPARATORS, key=merit)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if cells:
                yield number, cells
    except csv.Error as error:
        key = "sheet.endless_cell" if "field limit" in str(error) else "sheet.not_csv"
        raise fault(key, row=number + 1, most=LONGEST_CELL) from None


def _as_typed(cells: list[str], width: int, separator: str) -> list[str]:
    if len(cells) > width:
        cells = _rejoined(cells, separator)
    return [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in cells]


def _rejoined(cells: list[str], separator: str) -> list[str]:
    """Mend the cells whose quotation marks a word processor curled."""
    joined: list[str] = []
    opened = None
    for cell in cells:
        if cell.startswith("“") and "”" not in cell:
            opened = len(joined)
        joined.append(cell)
        if opened is not None and cell.endswith("”"):
            joined[opened:] = [f"{separator} ".join(joined[opened:])[1:-1]]
            opened = None
    return joined
