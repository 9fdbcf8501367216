"""Makes an exercise file from a table."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..cards import row_of
from ..engine import CardSet, Rules
from ..engine.position import Position, position_of, state_from
from .proof import prove
from .reading import EXERCISE, parse_exercise

_WIDTH = 110


def make_exercise(
    position: Position,
    cards: CardSet,
    rules: Rules,
    goal: Mapping[str, Any],
    title: str | Mapping[str, str],
    **more: Any,
) -> str:
    """An exercise file's content, with the par that the solver finds.

    `more` is any other keys of the format, such as `task` or `hints`. An `InputError` says why the
    goal will not do: it is met already, is out of reach, or is too large to prove.
    """
    data = exercise_data(position, cards, rules, title, goal=goal, **more)
    par = prove(replace(parse_exercise(encode(data)), par=None)).par
    return encode(data | {"par": par})


def exercise_data(
    position: Position, cards: CardSet, rules: Rules, title: str | Mapping[str, str], **more: Any
) -> dict[str, Any]:
    position = position_of(state_from(position, cards, rules, 0))
    head = {"kind": EXERCISE.kind, "format": EXERCISE.version, "title": title}
    return (
        head
        | more
        | {"cards": _sheet(position, cards), "rules": rules.changes(), "position": _lean(position)}
    )


def encode(data: Mapping[str, Any]) -> str:
    """TOML as a person would lay it out. The standard library only reads it."""
    return "\n".join(_table(data, "")).strip() + "\n"


def _sheet(position: Position, cards: CardSet) -> str:
    used = {cards[word].design for word in _strings(position) if word in cards.by_id}
    rows = [row_of(design) for design in cards.designs if design in used]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue()


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _lean(position: Position) -> Position:
    """Without the keys that only repeat their defaults."""
    for player in position["players"]:
        for entry in player["in_play"]:
            if not entry["exhausted"]:
                del entry["exhausted"]
            if entry.get("at", "") is None:
                entry["at"] = ""
    for boon in position.get("marks", {}).get("boons", []):
        boon["at"] = boon["at"] or ""
    defaults = {"format": 1, "phase": "main", "shuffle_key": 0, "turns_left": None, "this_turn": {}}
    position["this_turn"] = {key: used for key, used in position["this_turn"].items() if used}
    return {key: value for key, value in position.items() if key not in defaults or value != defaults[key]}


def _table(table: Mapping[str, Any], path: str) -> Iterator[str]:
    nested = {key: value for key, value in table.items() if _is_nested(key, value)}
    for key, value in table.items():
        if key in nested or value is None or value == {}:
            continue
        if isinstance(value, Mapping):
            yield from (f"{key}.{name} = {_value(item)}" for name, item in value.items())
        elif isinstance(value, list) and len(_value(value)) > _WIDTH:
            yield from (f"{key} = [", *(f"  {_value(item)}," for item in value), "]")
        else:
            yield f"{key} = {_value(value)}"
    for key, value in nested.items():
        for item in value if isinstance(value, list) else [value]:
            yield f"\n[[{path}{key}]]" if isinstance(value, list) else f"\n[{path}{key}]"
            yield from _table(item, f"{path}{key}.")


def _is_nested(key: str, value: object) -> bool:
    if key in ("players", "hints"):
        return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)
    return key in ("goal", "question", "position") and isinstance(value, Mapping)


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, str) and value.endswith("\n") and "'''" not in value and _is_plain(value):
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _is_plain(text: str) -> bool:
    return all(character == "\n" or (character >= " " and character != "\x7f") for character in text)
