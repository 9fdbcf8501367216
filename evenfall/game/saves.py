"""The saved game's format. `docs/formats.md` describes it."""

import json
from dataclasses import asdict
from typing import Any, NamedTuple, TypeVar

from ..cards import cards_from_rows, row_of
from ..engine import CardSet, Rules
from ..errors import InputError, excerpt, fault
from ..i18n import Phrase

FORMAT = 1
KIND = "evenfall-game"
MOST_MOVES = 100_000
MOST_NESTING = 32

_Kind = TypeVar("_Kind")


class Record(NamedTuple):
    """`start` is `players` and `seed`, or `position` and `seed`. `table` is who sat where."""

    cards: CardSet
    rules: Rules
    start: dict[str, Any]
    moves: list[str]
    table: dict[str, Any]


def encode(record: Record) -> str:
    data = {
        "kind": KIND,
        "format": FORMAT,
        "table": record.table,
        "rules": asdict(record.rules),
        "start": record.start,
        "moves": record.moves,
        "cards": [row_of(design) for design in record.cards.designs],
    }
    return json.dumps(data, ensure_ascii=False) + "\n"


def decode(content: bytes | str) -> Record:
    try:
        data = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
        # Half of a surrogate pair is legal JSON, but could be neither shown nor saved again.
        json.dumps(data, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise fault("save.not_json") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise fault("save.not_a_save")
    version = part(data, "format", int)
    if version > FORMAT:
        raise fault("save.newer", format=version, known=FORMAT)
    if version < 1:
        raise fault("save.damaged", part="format")
    for name, value in data.items():
        if _nested_too_deep(value):
            raise fault("save.damaged", part=excerpt(name))

    rows, moves = part(data, "cards", list), part(data, "moves", list)
    if not all(isinstance(row, dict) and all(isinstance(cell, str) for cell in row.values()) for row in rows):
        raise fault("save.damaged", part="cards")
    if len(moves) > MOST_MOVES:
        raise fault("save.too_long", most=MOST_MOVES)
    try:
        cards = cards_from_rows(enumerate(rows, start=1))
    except InputError as error:
        raise InputError(Phrase("save.damaged", part="cards"), *error.faults) from None
    rules = Rules.from_mapping(part(data, "rules", dict))
    table = part(data, "table", dict) if "table" in data else {}
    return Record(cards, rules, part(data, "start", dict), moves, table)


def _nested_too_deep(value: object, room: int = MOST_NESTING) -> bool:
    """What is nested nearly to Python's limit can be read, but then neither shown nor saved again."""
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not room or any(_nested_too_deep(item, room - 1) for item in items)


def part(data: dict[str, Any], name: str, kind: type[_Kind]) -> _Kind:
    value = data.get(name)
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        raise fault("save.damaged", part=name)
    return value
