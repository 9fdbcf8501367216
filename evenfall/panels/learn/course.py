"""The Learn page: the course map, the puzzles, the progress code, and a teacher's own exercise."""

from pathlib import PurePath

from markupsafe import Markup

from ...i18n import Phrase
from ...render import emblem
from ...render.learn import course_map
from ...teach import Attempt, find_exercise, parse_exercise
from ...teach.course import shipped_course
from ...teach.progress import progress_code, read_progress_code
from ...teach.quiz import Quiz
from ..browser import Click, Visit
from .chapter import chapter_path
from .lesson import Lesson, try_at


class Learn(Lesson):
    page = "learn"

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(None, lang)
        self._course = shipped_course()
        self._levels = {name: level for level, names in self._course.puzzles.items() for name in names}
        self._is_on_map = True

    def opened(self, visit: Visit) -> None:
        super().opened(visit)
        if "exercise" in visit.address:
            self.do_open(Click(visit.address["exercise"]))

    def begin(self, current: Attempt | Quiz) -> None:
        super().begin(current)
        self._is_on_map = False

    def do_open(self, click: Click) -> None:
        self.jobs.drop_all()
        self.begin(try_at(find_exercise(click.arg)))

    def do_upload(self, click: Click) -> None:
        self._open_file(click.files[0].content, PurePath(click.files[0].name).stem)

    def _open_file(self, content: bytes | str, name: str) -> None:
        exercise = parse_exercise(content, name)
        self.jobs.start("proof", lambda job: try_at(exercise), self.begin)

    def do_map(self, click: Click) -> None:
        self._is_on_map = True

    def do_next_puzzle(self, click: Click) -> None:
        if following := self._next_puzzle():
            self.do_open(Click(following))

    def _next_puzzle(self) -> str | None:
        names, name = list(self._levels), self.current.exercise.id
        return names[names.index(name) + 1] if name in names[:-1] else None

    def onward_buttons(self) -> list[tuple[str, str]]:
        return [("next_puzzle", "next_puzzle") if self._next_puzzle() else ("map", "to_map")]

    def do_enter_code(self, click: Click) -> None:
        """A code adds to what this browser has, so that nothing is lost."""
        new = read_progress_code(click.fields.get("code", ""), self._course.numbered) - self.progress.done
        self.progress.finish(new, self.browser, self.visit)
        self.tell("course.code_added", n=len(new))

    def do_ask_to_forget(self, click: Click) -> None:
        question = Phrase("course.forget_question", code=self._code())
        self.confirm(Phrase("course.forget"), question, Phrase("course.forget"), act="forget")

    def do_forget(self, click: Click) -> None:
        self.dialog = None
        self.progress.forget(self.browser)

    def _code(self) -> str:
        return progress_code(self.progress.done, self._course.numbered)

    def body(self) -> Markup:
        if self._is_on_map:
            return self._map()
        name, puzzles = self.current.exercise.id, list(self._levels)
        return self.render(
            "learn/single.html.j2",
            exercise=super().body(),
            name=name,
            number=name in puzzles and puzzles.index(name) + 1,
            count=len(puzzles),
            level=self._levels.get(name),
        )

    def _map(self) -> Markup:
        course = self._course
        done = self.progress.done.intersection(course.numbered)
        return self.render(
            "learn/course.html.j2",
            course=course,
            map=course_map(course),
            done=done,
            onward=course.first_unfinished(done),
            puzzles=list(self._levels),
            code=self._code(),
            is_proving=bool(self.jobs),
            link=lambda chapter: self.href(chapter_path(chapter, self.lang)),
            needs=lambda chapter: [course.chapter(need).number for need in chapter.needs],
            emblem=emblem,
        )

    def summary(self) -> str:
        if not self._is_on_map:
            return super().summary()
        path = " ".join(str(chapter.number) for chapter in self._course.chapters if chapter.on_path)
        return f"{len(self._course.chapters)} chapters, the path through {path}, {len(self._levels)} puzzles"
