"""Card sheets: reading them, the ability language, and the shipped set."""

from functools import cache
from pathlib import Path

from ..engine import CardSet
from ..errors import excerpt, fault, suggestion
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

# The game's own set; that of the first release, which never changes; and one that shows the language.
SHIPPED_SETS = ("evenfall", "first", "example")
SHIPPED_SHEET = Path(__file__).with_name("evenfall.csv")


def load_cards(path: FilePath) -> CardSet:
    """The card set in a sheet, or one `InputError` that lists every fault."""
    return parse_cards(read_bytes(path))


def parse_cards(content: bytes | str) -> CardSet:
    """As `load_cards`, from the bytes of a file of any format, or from CSV text."""
    return check(read_sheet(content)).cards()


def shipped_sheet(name: str = "evenfall") -> Path:
    if name not in SHIPPED_SETS:
        raise fault("language.no_such_set", name=excerpt(name), hint=suggestion(str(name), SHIPPED_SETS))
    return SHIPPED_SHEET.with_stem(name)


def shipped_cards(name: str = "evenfall") -> CardSet:
    """One of `SHIPPED_SETS`."""
    return _read_once(shipped_sheet(name))


@cache
def _read_once(sheet: Path) -> CardSet:
    return parse_cards(sheet.read_text(encoding="utf-8"))
