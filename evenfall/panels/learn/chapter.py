"""A chapter's notebook: its heading, which makes the exercises and the links below it."""

from markupsafe import Markup

from ...files import FilePath
from ...i18n import LANGUAGES
from ...parts.browser import Click
from ...parts.exercise import CourseProgress, ProgressPart
from ...parts.panel import Panel
from ...teach import course
from .first_game import FirstGame
from .lesson import Lesson


class Chapter(Panel):
    page = "learn"
    styles = ("chapter.css", "../../parts/exercise/chips.css")

    def __init__(self, chapter_id: str, lang: str) -> None:
        super().__init__(lang)
        self.chapter, self.progress = course.shipped_course().chapter(chapter_id), CourseProgress()
        self.progress.followers.append(self)
        self.put_together(ProgressPart(self, self.progress))
        self._own_css = self._css

    def exercise(self, exercise: FilePath) -> Lesson:
        """One of the course's exercises by its id, or any by its file."""
        lesson = Lesson(exercise, self.lang, self.progress)
        # A page needs the board's styles once. Sent with each table, they made a long chapter heavy.
        self._css, lesson._css = self._own_css + lesson._css, ""
        return lesson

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
            self.browser.go(self.href(self.chapter.path(click.arg), lang=click.arg))

    def body(self) -> Markup:
        values = {"chapter": self.chapter, "course": course.shipped_course(), "done": self.progress.done}
        return self.render("chapter_top.html.j2", **values)

    def summary(self) -> str:
        return f"{self.chapter.id}, {self.chapter.title.say(self.lang)}"


class Links(Panel):
    styles = ("chapter.css",)

    def __init__(self, chapter: course.Chapter, lang: str, progress: CourseProgress, at_fork: bool) -> None:
        super().__init__(lang)
        self.chapter, self.progress, self.at_fork = chapter, progress, at_fork
        self.previous, self.following = course.shipped_course().neighbours(chapter)
        self.on_path = course.shipped_course().next_on_path(chapter) if chapter.on_path else None
        progress.followers.append(self)
        self.put_together(ProgressPart(self, progress))

    def body(self) -> Markup:
        return self.render("chapter_links.html.j2", links=self, done=self.progress.done)

    def summary(self) -> str:
        links = {"previous": self.previous, "next": self.following} if not self.at_fork else {}
        links["on the path"] = self.on_path
        return ", ".join(f"{name} {chapter.id}" for name, chapter in links.items() if chapter)
