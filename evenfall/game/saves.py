"""The saved game's format. `docs/formats.md` describes it."""

from dataclasses import asdict
from typing import Any, NamedTuple, NotRequired, TypedDict, TypeVar

from ..cards import cards_from_rows, row_of
from ..engine import CardSet, Rules
from ..errors import InputError, fault
from ..i18n import Phrase
from ..schema import Data, Format, check

MOST_MOVES = 100_000

_Kind = TypeVar("_Kind")


class Save(TypedDict):
    table: NotRequired[Data]
    rules: Data
    start: Data
    moves: list[str]
    cards: list[dict[str, str]]


SAVE = Format("evenfall-game", Save)


class Record(NamedTuple):
    """`start` is `players` and `seed`, or `position` and `seed`. `table` is who sat where."""

    cards: CardSet
    rules: Rules
    start: dict[str, Any]
    moves: list[str]
    table: dict[str, Any]


def encode(record: Record) -> str:
    """Refuses a game that is too long to be loaded again."""
    _check_length(record.moves)
    rules, rows = asdict(record.rules), [row_of(design) for design in record.cards.designs]
    save = Save(table=record.table, rules=rules, start=record.start, moves=record.moves, cards=rows)
    return SAVE.dumps(save) + "\n"


def decode(content: bytes | str) -> Record:
    save = SAVE.loads(content)
    _check_length(save["moves"])
    try:
        cards = cards_from_rows(enumerate(save["cards"], start=1))
    except InputError as error:
        raise InputError(Phrase("save.damaged", part="cards"), *error.faults) from None
    return Record(
        cards, Rules.from_mapping(save["rules"]), save["start"], save["moves"], save.get("table", {})
    )


def _check_length(moves: list[str]) -> None:
    if len(moves) > MOST_MOVES:
        raise fault("save.too_long", most=MOST_MOVES)


def part(data: Data, name: str, kind: type[_Kind]) -> _Kind:
    """One key of a save's `start` or `table`."""
    try:
        return check(data.get(name), kind, name)
    except InputError as error:
        cause = error.faults[0] if name in data else Phrase("schema.missing", path=name)
        raise SAVE.damaged(cause) from None
