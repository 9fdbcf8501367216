"""An exercise by itself, among a notebook's prose."""

from pathlib import Path

from markupsafe import Markup

from ...files import FilePath
from ...parts.browser import Visit
from ...parts.exercise import CourseProgress, ExercisePart, ProgressPart, try_at
from ...parts.panel import Panel
from ...teach import Attempt, Exercise, find_exercise, load_exercise
from ...teach.quiz import Quiz


class Lesson(Panel):
    """`Lesson("first-card")` is one of the course's exercises, and `Lesson("mine.toml")` a file."""

    def __init__(
        self, exercise: Exercise | FilePath, lang: str | None = None, progress: CourseProgress | None = None
    ) -> None:
        super().__init__(lang)
        finished = ProgressPart(self, progress)
        self.progress, self.exercise = finished.shared, ExercisePart(self, finished)
        self.put_together(finished, self.exercise)
        if not isinstance(exercise, Exercise):
            is_id = isinstance(exercise, str) and not Path(exercise).suffix
            exercise = find_exercise(str(exercise)) if is_id else load_exercise(exercise)
        self.exercise.begin(try_at(exercise))

    @property
    def current(self) -> Attempt | Quiz:
        return self.exercise.current

    def opened(self, visit: Visit) -> None:
        if visit.address.get("exercise") == self.current.exercise.id:
            self.browser.scroll_to(f"exercise-{self.current.exercise.id}")

    def body(self) -> Markup:
        return self.exercise.html()

    def summary(self) -> str:
        return self.exercise.summary()
