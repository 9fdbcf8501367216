"""From an exercise file to an `Exercise`. `docs/teaching.md` describes the format."""

import codecs
import re
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..cards import parse_cards
from ..engine import CardSet, Rules
from ..engine.position import Position, position_of, state_from
from ..engine.rules import RULE_KINDS
from ..errors import InputError, excerpt, fault
from ..files import FilePath, read_bytes
from ..i18n import Phrase
from .exercise import PARTS, Exercise
from .fields import Fields
from .goals import read_goal
from .questions import read_question

KIND, FORMAT = "evenfall-exercise", 1
MOST_BYTES = 1_000_000
_KEYS = ("kind", "format", *(field.name for field in fields(Exercise) if field.name != "id"))


def load_exercise(path: FilePath) -> Exercise:
    """The exercise in a file. Its id is the file's name, without the ending."""
    return parse_exercise(read_bytes(path), Path(path).stem)


def parse_exercise(content: bytes | str, exercise_id: str = "exercise") -> Exercise:
    return exercise_from(_decode(content), exercise_id)


def exercise_from(data: dict[str, Any], exercise_id: str) -> Exercise:
    if data.get("kind") != KIND:
        raise fault("exercise.not_an_exercise")
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise fault("exercise.newer", format=excerpt(version), known=FORMAT)
    table = Fields(data, "", _KEYS)
    table.number("format", 1, FORMAT)
    cards, rules = _cards(table.raw("cards")), Rules.from_mapping(table.table("rules"))
    start = state_from(_with_nulls(table.raw("position")), cards, rules, 0)
    seat = table.number("seat", 0, len(start.players) - 1) if "seat" in table else start.turn
    if ("goal" in table) == ("question" in table):
        raise fault("exercise.goal_or_question")
    return Exercise(
        id=exercise_id,
        title=table.text("title"),
        position=position_of(start),
        cards=cards,
        rules=rules,
        seat=seat,
        goal=read_goal(table.raw("goal"), start) if "goal" in table else None,
        question=read_question(table.raw("question"), start, seat) if "question" in table else None,
        par=table.number("par", 0, 9999) if "par" in table else None,
        opponent=_script(table, cards) if "opponent" in table else None,
        task=table.text("task") if "task" in table else None,
        hints=table.texts("hints"),
        moral=table.text("moral") if "moral" in table else None,
        teaches=table.words("teaches", RULE_KINDS),
        show=table.words("show", PARTS) if "show" in table else PARTS,
        point=table.words("point", [*PARTS, *cards.by_id]),
    )


def _decode(content: bytes | str) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise fault("exercise.too_long", most=MOST_BYTES // 1_000_000)
    try:
        if isinstance(content, bytes):
            utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            content = content.decode("utf-16" if utf16 else "utf-8")
        return tomllib.loads(content.removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        is_ours = KIND.encode() in error.object.replace(b"\0", b"")
        raise fault("exercise.encoding" if is_ours else "exercise.not_an_exercise") from None
    except (ValueError, RecursionError) as error:
        if isinstance(content, str) and KIND not in content:
            raise fault("exercise.not_an_exercise") from None
        line = re.search(r"at line (\d+)", str(error))
        raise fault("exercise.not_toml", n=int(line[1]) if line else 0) from None


def _cards(sheet: object) -> CardSet:
    if not isinstance(sheet, str):
        raise fault("exercise.not_a_sheet")
    try:
        return parse_cards(sheet)
    except InputError as error:
        raise InputError(Phrase("exercise.bad_cards"), *error.faults) from None


def _script(table: Fields, cards: CardSet) -> tuple[str, ...]:
    moves = [move for card in cards.deck for move in (card.play_move, card.activate_move)]
    return table.words("opponent", [*moves, *(location.place_move for location in cards.locations)])


def _with_nulls(position: Position) -> Position:
    """TOML has no null, so `at = ""` stands for a Unit that found no open location."""
    try:
        for player in position["players"]:
            for entry in player.get("in_play", []):
                if entry.get("at") == "":
                    entry["at"] = None
    except (TypeError, KeyError, AttributeError):
        pass  # The engine names what is wrong with the position.
    return position
