"""The one reader: from a file of any format to the rows of its cards."""

from ..errors import fault
from ..files import MOST_BYTES
from .delimited import decode, read_text
from .entries import Sheet
from .layout import find_cards

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"PK\x05\x06")


def read_sheet(content: bytes | str) -> Sheet:
    """The content tells the format, since a file's ending often lies."""
    if len(content) > MOST_BYTES:
        raise fault("sheet.too_big", most=MOST_BYTES // 1_000_000)
    if isinstance(content, str):
        return find_cards([read_text(content)])
    if content.startswith(_ZIP):
        from .workbook import read_workbook

        return find_cards(read_workbook(content))
    if content.startswith(_OLD_OFFICE):
        raise fault("sheet.old_office")
    if content.startswith(_OTHER_FORMATS):
        raise fault("sheet.not_a_sheet")
    text, warnings = decode(content)
    sheet = find_cards([read_text(text)])
    return sheet._replace(warnings=warnings + sheet.warnings)
