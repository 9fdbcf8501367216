"""The Learn page: the course map, the puzzles, the progress code, and a teacher's own exercise."""

from pathlib import PurePath

from markupsafe import Markup

from ...parts.browser import Click, Visit
from ...parts.exercise import ExercisePart, ProgressPart, try_at
from ...parts.panel import Panel
from ...parts.shelf import Slot
from ...render import emblem
from ...render.learn import course_map
from ...teach import Attempt, Exercise, find_exercise, parse_exercise
from ...teach.course import FIRST_GAME, shipped_course
from ...teach.quiz import Quiz
from ...teach.toml_text import text_of
from .code import ProgressCode
from .first_game import SHELF_KIND


class Learn(Panel):
    page = "learn"
    styles = ("chapter.css", "course.css")

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self._course = shipped_course()
        self._levels = {name: level for level, names in self._course.puzzles.items() for name in names}
        self._is_on_map = True
        self.progress, self.file = ProgressPart(self), Slot(self, "exercise")
        self.exercise, self.code = ExercisePart(self, self.progress), ProgressCode(self, self.progress)
        self.put_together(self.progress, self.file, self.exercise, self.code)

    def opened(self, visit: Visit) -> None:
        if "exercise" in visit.address:
            self._begin(try_at(find_exercise(visit.address["exercise"])))
        elif "shelf" in visit.address and self.file.own:
            self._prove(parse_exercise(self.file.own.content(), self.file.own.head.extra.get("id", "")))
        elif visit.address.get("shelf", "").startswith(f"shelf.{SHELF_KIND}."):
            chapter = next(chapter for chapter in self._course.chapters if FIRST_GAME in chapter.everything)
            self.browser.go(self.href(chapter.path(self.lang)))

    def _begin(self, current: Attempt | Quiz, name: str = "") -> None:
        self.jobs.drop_all()
        self.exercise.begin(current, name)
        self._is_on_map = False

    def do_open(self, click: Click) -> None:
        self._begin(try_at(find_exercise(click.arg)))
        self.browser.show_address(self.href("learn", exercise=click.arg))

    def do_map(self, click: Click) -> None:
        self._is_on_map = True
        self.browser.show_address(self.href("learn"))

    def do_upload(self, click: Click) -> None:
        name, content = click.files[0]
        self._prove(parse_exercise(content, PurePath(name).stem), text_of(content))

    def _prove(self, exercise: Exercise, new_text: str | None = None) -> None:
        def begin(current: Attempt | Quiz) -> None:
            if new_text:
                same = (entry for entry in self.file.entries if entry.head.extra.get("id") == exercise.id)
                self.file.start(next((entry for entry in same if entry.text == new_text), None))
                self.file.put(new_text, exercise.title.say(self.lang), id=exercise.id)
                self.browser.show_address(self.href("learn", shelf=self.file.own and self.file.own.key))
            self._begin(current, self.file.id)

        self.jobs.start("proof", lambda job: try_at(exercise), begin)

    def do_next_puzzle(self, click: Click) -> None:
        if 0 < self._puzzle_number < len(self._levels):
            self.do_open(Click(list(self._levels)[self._puzzle_number]))

    @property
    def _puzzle_number(self) -> int:
        """From 1, or 0 for any other exercise."""
        name = self.exercise.current.exercise.id
        return (
            list(self._levels).index(name) + 1 if self.exercise.is_in_course and name in self._levels else 0
        )

    def body(self) -> Markup:
        if self._is_on_map:
            return self.render(
                "course.html.j2",
                course=self._course,
                map=course_map(self._course),
                done=self.progress.done.intersection(self._course.numbered),
                puzzles=list(self._levels),
                code=self.code.html(),
                is_proving=bool(self.jobs),
                emblem=emblem,
            )
        name, number, count = self.exercise.current.exercise.id, self._puzzle_number, len(self._levels)
        onward = ("next_puzzle", "next_puzzle") if 0 < number < count else ("map", "to_map")
        values = {"name": name, "number": number, "count": count, "level": self._levels.get(name)}
        return self.render("single.html.j2", exercise=self.exercise.html([onward]), **values)

    def summary(self) -> str:
        if not self._is_on_map:
            return self.exercise.summary()
        path = " ".join(str(chapter.number) for chapter in self._course.chapters if chapter.on_path)
        return f"{len(self._course.chapters)} chapters, the path through {path}, {len(self._levels)} puzzles"
