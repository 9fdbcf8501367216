"""The one reader: from a file of any format to the rows of its cards."""

from typing import NamedTuple

from ..errors import fault
from ..files import MOST_BYTES
from ..i18n import Phrase
from .account import Corrections
from .delimited import decode, read_text
from .entries import Sheet
from .grid import Tab
from .layout import find_cards

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"PK\x05\x06")


class Grid(NamedTuple):
    """A file's cells. `code_page` names the encoding of a text file, if that had to be guessed."""

    tabs: list[Tab]
    code_page: str = ""

    def read(self, corrections: Corrections | None = None) -> Sheet:
        sheet = find_cards(self.tabs, corrections)
        if self.code_page:
            sheet.warnings.insert(0, Phrase("sheet.warning.encoding", encoding=self.code_page))
        return sheet


def read_sheet(content: bytes | str, corrections: Corrections | None = None) -> Sheet:
    return read_grid(content).read(corrections)


def read_grid(content: bytes | str) -> Grid:
    """The content tells the format, since a file's ending often lies."""
    if len(content) > MOST_BYTES:
        raise fault("sheet.too_big", most=MOST_BYTES // 1_000_000)
    if isinstance(content, str):
        return Grid([read_text(content)])
    if content.startswith(_ZIP):
        from .workbook import read_workbook

        return Grid(read_workbook(content))
    if content.startswith(_OLD_OFFICE):
        raise fault("sheet.old_office")
    if content.startswith(_OTHER_FORMATS):
        raise fault("sheet.not_a_sheet")
    text, code_page = decode(content)
    return Grid([read_text(text)], code_page)
