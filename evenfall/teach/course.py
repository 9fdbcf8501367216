"""The shipped course: its chapters, which needs which, and where each exercise's file is."""

import os
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

from msgspec import Meta, Struct, field

from ..engine import CardSet, Design
from ..errors import InputError, excerpt, fault, suggestion
from ..files import read_bytes
from ..schema import Format, check
from .exercise import Exercise
from .fields import Text
from .reading import load_exercise
from .toml_text import read_toml

if TYPE_CHECKING:
    import networkx

_PACKAGE = Path(__file__).parent.parent
# `evenfall lab` names the user's own copies in this variable, for the kernels that it starts.
TUTORIALS_VARIABLE = "EVENFALL_TUTORIALS"
# A wheel carries the tutorials inside the package; a checkout has them beside it.
_SHIPPED = (_PACKAGE / "pages" if (_PACKAGE / "pages").is_dir() else _PACKAGE.parent) / "tutorials"
TUTORIALS = Path(os.environ.get(TUTORIALS_VARIABLE) or _SHIPPED)
FIRST_GAME = "first-game"  # what progress calls the guided game


class _Title(TypedDict):
    en: str
    fa: str


class Chapter(Struct, frozen=True):
    """`minutes` is its share of the twenty-minute path. Its `extras` are always for later.

    A chapter that is added to a released course has a higher `edition`. Exercises that a released chapter
    gains are also named in `added`, so that whoever had passed it still has.
    """

    id: Annotated[str, Meta(pattern=r"^\d+(-|$)")]
    titles: _Title = field(name="title")
    emblem: str
    needs: tuple[str, ...] = ()
    exercises: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    teaches: tuple[str, ...] = ()
    on_path: bool = False
    minutes: int = 0
    edition: int = 1

    @property
    def title(self) -> Text:
        return Text(**self.titles)

    @property
    def number(self) -> int:
        return int(self.id.partition("-")[0])

    @property
    def everything(self) -> tuple[str, ...]:
        return self.exercises + self.extras

    def path(self, lang: str) -> str:
        return f"tutorials/{lang}/{self.id}.ipynb"

    def is_passed(self, done: Collection[str]) -> bool:
        return set(self.exercises).difference(self.added).issubset(done)


class Course(Struct, frozen=True):
    """`numbered` gives everything that can be finished its lasting place in a progress code.

    `retired` puzzles still open by their address, but are listed only for whoever has solved one.
    """

    chapters: tuple[Chapter, ...] = field(name="chapter")
    puzzles: dict[str, tuple[str, ...]]  # by level, easiest first
    numbered: tuple[str, ...]
    pictures: dict[str, str]
    retired: tuple[str, ...] = ()

    def offered(self, done: Collection[str]) -> list[str]:
        """All that counts as progress for this learner."""
        return [name for name in self.numbered if name in done or name not in self.retired]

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

    def first_unfinished(self, done: Collection[str]) -> tuple[Chapter, str] | None:
        """Where to carry on: along the path, then the other chapters, then the extras; edition by edition."""
        in_order = sorted(self.chapters, key=lambda chapter: not chapter.on_path)
        places = [(chapter, name) for chapter in in_order for name in chapter.exercises]
        places += [(chapter, name) for chapter in self.chapters for name in chapter.extras]
        places.sort(key=lambda place: place[0].edition)
        return next(((chapter, name) for chapter, name in places if name not in done), None)

    def picture_for(self, rule: str, cards: CardSet) -> Design | None:
        return next((design for design in cards.designs if design.id == self.pictures.get(rule)), None)

    def lesson_for(self, rule: str) -> tuple[Chapter | None, str | None]:
        """The first chapter that teaches a rule, with the exercise that does. An old copy may have none."""
        for chapter in self.chapters:
            for exercise_id in chapter.everything:
                if exercise_id != FIRST_GAME and rule in _taught_by(exercise_id):
                    return chapter, exercise_id
            if rule in chapter.teaches:
                return chapter, None
        return None, None


@cache
def shipped_course() -> Course:
    return load_course(TUTORIALS / "course.toml")


def load_course(path: Path) -> Course:
    content = read_bytes(path)
    try:
        return Format("evenfall-course", Course, has_kind=False).read(read_toml(content))
    except InputError as error:
        raise fault("file.faulty", path=str(path), reason=error.faults[0]) from None


def exercise_files() -> dict[str, Path]:
    return {
        path.stem: path
        for folder in ("exercises", "puzzles")
        for path in sorted((TUTORIALS / folder).glob("*.toml"))
    }


@cache
def find_exercise(exercise_id: str) -> Exercise:
    """One of the course's exercises or puzzles."""
    return load_exercise(_file_of(exercise_id))


@cache
def _taught_by(exercise_id: str) -> tuple[str, ...]:
    """The rulebook asks this of every exercise, which is too many to read the cards of."""
    taught = read_toml(read_bytes(_file_of(exercise_id))).get("teaches", [])
    return check(taught, tuple[str, ...], "teaches")


def _file_of(exercise_id: str) -> Path:
    files = exercise_files()
    if exercise_id not in files:
        raise fault("exercise.unknown", id=excerpt(exercise_id), hint=suggestion(exercise_id, files))
    return files[exercise_id]
