"""From an exercise file to an `Exercise`. `docs/teaching.md` describes the format."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from ..cards import parse_cards
from ..engine import CardSet, Rules
from ..engine.position import Position, position_of, state_from
from ..engine.rules import RULE_KINDS
from ..errors import InputError, fault, whole_number
from ..files import FilePath, read_bytes
from ..i18n import Phrase
from ..schema import Format
from .exercise import PARTS, Exercise
from .fields import Several, Text, Words, check_among
from .goals import Goal, goal_at
from .questions import Question, question_at
from .toml_text import read_toml

MOST_BYTES = 1_000_000


class _Translations(Struct, forbid_unknown_fields=True):
    en: Words = ""
    fa: Words = ""


class _File(Struct, forbid_unknown_fields=True):
    title: Words | _Translations
    cards: str
    position: dict[str, Any]
    rules: dict[str, Any] = {}
    seat: int | None = None
    goal: Goal | None = None
    question: Question | None = None
    par: Annotated[int, Meta(ge=0, le=9999)] | None = None
    opponent: Several[Words] | None = None
    task: Words | _Translations | None = None
    hints: Several[Words | _Translations] = ()
    moral: Words | _Translations | None = None
    teaches: Several[Words] = ()
    show: Several[Words] = PARTS
    point: Several[Words] = ()


EXERCISE = Format("evenfall-exercise", _File)


def load_exercise(path: FilePath) -> Exercise:
    """The exercise in a file. Its id is the file's name, without the ending."""
    return parse_exercise(read_bytes(path), Path(path).stem)


def parse_exercise(content: bytes | str, exercise_id: str = "exercise") -> Exercise:
    if len(content) > MOST_BYTES:
        raise fault("exercise.too_long", most=MOST_BYTES // 1_000_000)
    letters = content if isinstance(content, str) else content.replace(b"\0", b"").decode("latin-1")
    if EXERCISE.kind not in letters:
        raise fault("exercise.not_an_exercise")
    return exercise_from(read_toml(content), exercise_id)


def exercise_from(data: dict[str, Any], exercise_id: str) -> Exercise:
    file = EXERCISE.read(data)
    cards, rules = _cards(file.cards), Rules.from_mapping(file.rules)
    start = state_from(_with_nulls(file.position), cards, rules, 0)
    seat = start.turn if file.seat is None else whole_number(file.seat, "seat", 0, len(start.players) - 1)
    if (file.goal is None) == (file.question is None):
        raise fault("exercise.goal_or_question")
    moves = [move for card in cards.deck for move in (card.play_move, card.activate_move)]
    moves += [leader.activate_move for leader in cards.leaders]
    check_among("opponent", file.opponent or (), [*moves, *(site.place_move for site in cards.locations)])
    check_among("teaches", file.teaches, RULE_KINDS)
    check_among("show", file.show, PARTS)
    check_among("point", file.point, [*PARTS, *cards.by_id])
    return Exercise(
        id=exercise_id,
        title=_text(file.title, "title"),
        position=position_of(start),
        cards=cards,
        rules=rules,
        seat=seat,
        goal=file.goal and goal_at(file.goal, start),
        question=file.question and question_at(file.question, start, seat),
        par=file.par,
        opponent=file.opponent,
        task=_text(file.task, "task") if file.task else None,
        hints=tuple(_text(hint, "hints") for hint in file.hints),
        moral=_text(file.moral, "moral") if file.moral else None,
        teaches=file.teaches,
        show=file.show,
        point=file.point,
    )


def _text(given: str | _Translations, path: str) -> Text:
    """One language stands in for a missing other, so that a teacher may write only their own."""
    if isinstance(given, str):
        return Text(given, given)
    if not (given.en or given.fa):
        raise fault("schema.missing", path=f"{path}.en")
    return Text(given.en or given.fa, given.fa or given.en)


def _cards(sheet: str) -> CardSet:
    try:
        return parse_cards(sheet)
    except InputError as error:
        raise InputError(Phrase("exercise.bad_cards"), *error.faults) from None


def _with_nulls(position: Position) -> Position:
    """TOML has no null, so `at = ""` stands for no location."""
    try:
        cards = [entry for player in position["players"] for entry in player.get("in_play", [])]
        for entry in (*cards, *position.get("marks", {}).get("boons", [])):
            if entry.get("at") == "":
                entry["at"] = None
    except (TypeError, KeyError, AttributeError):
        pass  # The engine names what is wrong with the position.
    return position
