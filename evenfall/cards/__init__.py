"""Card sheets: reading them, the ability language, and the shipped set."""

from functools import cache
from pathlib import Path

from ..engine import CardSet
from ..files import FilePath, read_bytes
from .checking import cards_from_rows, check
from .doubts import prose_note
from .frames import from_frame, to_frame
from .rows import row_of
from .sheet import read_sheet

__all__ = [
    "cards_from_rows",
    "from_frame",
    "load_cards",
    "parse_cards",
    "prose_note",
    "row_of",
    "shipped_cards",
    "to_frame",
]

SHIPPED_SHEET = Path(__file__).with_name("evenfall.csv")


def load_cards(path: FilePath) -> CardSet:
    """The card set in a sheet, or one `InputError` that lists every fault."""
    return parse_cards(read_bytes(path))


def parse_cards(content: bytes | str) -> CardSet:
    """As `load_cards`, from the bytes of a file of any format, or from CSV text."""
    return check(read_sheet(content)).cards()


@cache
def shipped_cards() -> CardSet:
    return parse_cards(SHIPPED_SHEET.read_text(encoding="utf-8"))
