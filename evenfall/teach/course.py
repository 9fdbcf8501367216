"""The shipped course: its chapters, which needs which, and where each exercise's file is."""

import os
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..engine import CardSet, Design
from ..errors import excerpt, fault, suggestion
from ..files import read_bytes
from ..i18n import Phrase
from .exercise import Exercise
from .fields import Text
from .reading import load_exercise

if TYPE_CHECKING:
    import networkx

_PACKAGE = Path(__file__).parent.parent
# `evenfall lab` names the user's own copies in this variable, for the kernels that it starts.
TUTORIALS_VARIABLE = "EVENFALL_TUTORIALS"
# A wheel carries the tutorials inside the package; a checkout has them beside it.
_SHIPPED = (_PACKAGE / "pages" if (_PACKAGE / "pages").is_dir() else _PACKAGE.parent) / "tutorials"
TUTORIALS = Path(os.environ.get(TUTORIALS_VARIABLE) or _SHIPPED)
FORMAT = 1
FIRST_GAME = "first-game"  # what progress calls the guided game


class Chapter(NamedTuple):
    """`minutes` is its share of the twenty-minute path. Its `extras` are always for later."""

    id: str
    title: Text
    emblem: str
    needs: tuple[str, ...]
    exercises: tuple[str, ...]
    extras: tuple[str, ...]
    teaches: tuple[str, ...]
    on_path: bool
    minutes: int

    @property
    def number(self) -> int:
        return int(self.id.partition("-")[0])

    @property
    def everything(self) -> tuple[str, ...]:
        return self.exercises + self.extras

    def is_passed(self, done: Collection[str]) -> bool:
        return set(self.exercises).issubset(done)


class Course(NamedTuple):
    """`numbered` gives everything that can be finished its lasting place in a progress code."""

    chapters: tuple[Chapter, ...]
    puzzles: dict[str, tuple[str, ...]]  # by level, easiest first
    numbered: tuple[str, ...]
    pictures: dict[str, str]

    def chapter(self, chapter_id: str) -> Chapter:
        known = {chapter.id: chapter for chapter in self.chapters}
        if chapter_id not in known:
            raise fault(
                "exercise.unknown_chapter", id=excerpt(chapter_id), hint=suggestion(chapter_id, known)
            )
        return known[chapter_id]

    def graph(self) -> "networkx.DiGraph[str]":
        """An edge leads from each chapter to those that need it."""
        import networkx

        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from(chapter.id for chapter in self.chapters)
        graph.add_edges_from((need, chapter.id) for chapter in self.chapters for need in chapter.needs)
        return graph

    def neighbours(self, chapter: Chapter) -> tuple[Chapter | None, Chapter | None]:
        """The chapters before and after it."""
        padded = [None, *self.chapters, None]
        place = padded.index(chapter)
        return padded[place - 1], padded[place + 1]

    def next_on_path(self, chapter: Chapter) -> Chapter | None:
        return next(
            (later for later in self.chapters if later.on_path and later.number > chapter.number), None
        )

    def first_unfinished(self, done: Collection[str]) -> Chapter | None:
        """Where to carry on: along the path, and after it with whatever is left."""
        on_path = [chapter for chapter in self.chapters if chapter.on_path and not chapter.is_passed(done)]
        left = [chapter for chapter in self.chapters if not set(chapter.everything).issubset(done)]
        return next(iter(on_path + left), None)

    def picture_for(self, rule: str, cards: CardSet) -> Design | None:
        return next((design for design in cards.designs if design.id == self.pictures.get(rule)), None)

    def lesson_for(self, rule: str) -> tuple[Chapter, str | None]:
        """The first chapter that teaches a rule, with the exercise that does, if there is one."""
        for chapter in self.chapters:
            for exercise_id in chapter.everything:
                if exercise_id != FIRST_GAME and rule in find_exercise(exercise_id).teaches:
                    return chapter, exercise_id
            if rule in chapter.teaches:
                return chapter, None
        raise fault("exercise.untaught", rule=rule)


@cache
def shipped_course() -> Course:
    return load_course(TUTORIALS / "course.toml")


def load_course(path: Path) -> Course:
    content = read_bytes(path)
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
        if data["format"] <= FORMAT:
            return _course_from(data)
    except KeyError as error:
        reason = Phrase("exercise.missing", key=error.args[0])
        raise fault("file.faulty", path=str(path), reason=reason) from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise fault("file.unreadable", path=str(path), cause=str(error)) from None
    raise fault("exercise.newer_course", path=str(path), format=excerpt(data["format"]), known=FORMAT)


def _course_from(data: dict[str, Any]) -> Course:
    chapters = [
        Chapter(
            entry["id"],
            Text(**entry["title"]),
            entry["emblem"],
            on_path=entry.get("on_path", False),
            needs=tuple(entry.get("needs", ())),
            exercises=tuple(entry.get("exercises", ())),
            extras=tuple(entry.get("extras", ())),
            teaches=tuple(entry.get("teaches", ())),
            minutes=entry.get("minutes", 0),
        )
        for entry in data["chapter"]
    ]
    puzzles = {level: tuple(ids) for level, ids in data["puzzles"].items()}
    return Course(tuple(chapters), puzzles, tuple(data["numbered"]), data["pictures"])


def exercise_files() -> dict[str, Path]:
    return {
        path.stem: path
        for folder in ("exercises", "puzzles")
        for path in sorted((TUTORIALS / folder).glob("*.toml"))
    }


@cache
def find_exercise(exercise_id: str) -> Exercise:
    """One of the course's exercises or puzzles."""
    files = exercise_files()
    if exercise_id not in files:
        raise fault("exercise.unknown", id=excerpt(exercise_id), hint=suggestion(exercise_id, files))
    return load_exercise(files[exercise_id])
