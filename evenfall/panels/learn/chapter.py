"""A chapter's notebook: its heading, which makes the exercises and the links below it."""

from markupsafe import Markup

from ...files import FilePath
from ...i18n import LANGUAGES
from ...teach import course
from ..browser import Click, Visit
from ..panel import Panel
from .first_game import FirstGame
from .lesson import Lesson
from .progress import Progress


def chapter_path(chapter: course.Chapter, lang: str) -> str:
    return f"tutorials/{lang}/{chapter.id}.ipynb"


class _Signpost(Panel):
    """Follows the progress that is made in the page's other panels."""

    styles = Lesson.styles
    stored = Lesson.stored

    def __init__(self, chapter: course.Chapter, lang: str, progress: Progress) -> None:
        super().__init__(lang)
        self.chapter, self.progress = chapter, progress
        progress.watchers.append(self._refresh)

    def opened(self, visit: Visit) -> None:
        self.progress.read(visit)

    def _refresh(self, visit: Visit) -> None:
        # JupyterLab draws a cell only once it is in sight, so this may be the first that it hears.
        self.open_at(visit)
        self.act("poll")


class Chapter(_Signpost):
    page = "learn"

    def __init__(self, chapter_id: str, lang: str) -> None:
        super().__init__(course.shipped_course().chapter(chapter_id), lang, Progress())

    def exercise(self, exercise: FilePath) -> Lesson:
        """One of the course's exercises by its id, or any by its file."""
        return Lesson(exercise, self.lang, self.progress)

    def first_game(self) -> FirstGame:
        return FirstGame(self.lang, self.progress)

    def fork(self) -> "Links":
        """Where the twenty-minute path leaves this chapter."""
        return Links(self.chapter, self.lang, self.progress, at_fork=True)

    def links(self) -> "Links":
        return Links(self.chapter, self.lang, self.progress, at_fork=False)

    def do_language(self, click: Click) -> None:
        """The prose is the notebook's own, so the other language is another notebook."""
        if click.arg in LANGUAGES:
            self.browser.keep("lang", click.arg)
            self.browser.go(self.href(chapter_path(self.chapter, click.arg), lang=click.arg))

    def body(self) -> Markup:
        values = {"chapter": self.chapter, "course": course.shipped_course(), "done": self.progress.done}
        return self.render("learn/chapter_top.html.j2", **values)

    def summary(self) -> str:
        return f"{self.chapter.id}, {self.chapter.title.say(self.lang)}"


class Links(_Signpost):
    def __init__(self, chapter: course.Chapter, lang: str, progress: Progress, at_fork: bool) -> None:
        super().__init__(chapter, lang, progress)
        self._at_fork = at_fork
        self._previous, self._following = course.shipped_course().neighbours(chapter)
        self._on_path = course.shipped_course().next_on_path(chapter) if chapter.on_path else None

    def body(self) -> Markup:
        return self.render(
            "learn/chapter_links.html.j2",
            chapter=self.chapter,
            done=self.progress.done,
            at_fork=self._at_fork,
            previous=self._previous,
            following=self._following,
            on_path=self._on_path,
            link=lambda chapter: self.href(chapter_path(chapter, self.lang)),
        )

    def summary(self) -> str:
        links = {"previous": self._previous, "next": self._following} if not self._at_fork else {}
        links["on the path"] = self._on_path
        return ", ".join(f"{name} {chapter.id}" for name, chapter in links.items() if chapter)
