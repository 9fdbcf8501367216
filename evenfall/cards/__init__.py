"""Card sheets: reading them, the ability language, and the shipped set."""

from functools import cache
from pathlib import Path

from ..engine import CardSet
from ..files import FilePath, read_bytes
from .rows import cards_from_rows, row_of
from .sheet import read_rows

__all__ = ["cards_from_rows", "load_cards", "parse_cards", "row_of", "shipped_cards"]


def load_cards(path: FilePath) -> CardSet:
    """The card set in a sheet, or one `InputError` that lists every fault."""
    return parse_cards(read_bytes(path))


def parse_cards(content: bytes | str) -> CardSet:
    return cards_from_rows(read_rows(content))


@cache
def shipped_cards() -> CardSet:
    return load_cards(Path(__file__).with_name("evenfall.csv"))
