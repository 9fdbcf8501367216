"""One exercise on a live table."""

from pathlib import Path
from typing import ClassVar

from markupsafe import Markup

from ...engine import END
from ...engine.foresight import reaction_cause
from ...errors import IllegalMove
from ...files import FilePath
from ...i18n import Phrase
from ...render import Scene
from ...render.learn import LEARN_CSS
from ...teach import Attempt, Exercise, find_exercise, load_exercise
from ...teach.attempt import LOST, OPEN, SOLVED
from ...teach.course import exercise_files
from ...teach.fields import Text
from ...teach.quiz import Quiz
from ..board_panel import BoardPanel
from ..browser import Click, Visit
from . import staging
from .progress import STORED, Progress

_SHOWING_MS, _PLAYING_OUT_MS = 1700, 900

Words = Phrase | Text


def try_at(exercise: Exercise) -> Attempt | Quiz:
    """Proves the exercise, which can take seconds for a large one."""
    return Attempt(exercise) if exercise.goal else Quiz(exercise)


class Lesson(BoardPanel):
    """`Lesson("first-card")` is one of the course's exercises, and `Lesson("mine.toml")` a file."""

    styles: ClassVar[tuple[str, ...]] = (*BoardPanel.styles, *LEARN_CSS)
    stored: ClassVar[tuple[str, ...]] = (STORED,)
    current: Attempt | Quiz

    def __init__(
        self, exercise: Exercise | FilePath | None, lang: str | None = None, progress: Progress | None = None
    ) -> None:
        super().__init__(lang)
        self.progress = progress or Progress()
        if exercise is not None:
            self.begin(try_at(_found(exercise)))

    def begin(self, current: Attempt | Quiz) -> None:
        self.current = current
        self._hints_given = 0
        self._is_advising = False  # the right move is named and pointed at
        self._is_showing = False  # the table plays the solution, or gives the working

    def opened(self, visit: Visit) -> None:
        self.progress.read(visit)
        if hasattr(self, "current") and visit.address.get("exercise") == self.current.exercise.id:
            self.browser.scroll_to(f"exercise-{self.current.exercise.id}")

    @property
    def _is_in_course(self) -> bool:
        """A file of the same name as one of the course's exercises is still another exercise."""
        exercise = self.current.exercise
        return exercise.id in exercise_files() and find_exercise(exercise.id).position == exercise.position

    # The learner's moves and answers

    def play(self, move: str) -> None:
        if isinstance(self.current, Attempt):
            self.current.play(move)
            self._is_advising = False
            self._note_success()

    def why_not(self, move: str) -> IllegalMove | None:
        return self.current.game.why_not(move)

    def do_why(self, click: Click) -> None:
        if self.scene().legal:
            super().do_why(click)
        else:
            self.tell(
                "lesson.only_watch"
                if self._is_showing or self.current.exercise.question
                else "lesson.finished"
            )

    def do_site(self, click: Click) -> None:
        if isinstance(self.current, Quiz) and self.current.status == OPEN:
            self.tell("lesson.answer_first")
        else:
            super().do_site(click)

    def do_answer(self, click: Click) -> None:
        if isinstance(self.current, Quiz):
            self.current.answer(click.fields.get("number", click.arg))
            self._note_success()

    def _note_success(self) -> None:
        if self.current.status == SOLVED and self._is_in_course:
            self.progress.finish([self.current.exercise.id], self.browser, self.visit)

    # Never stuck

    def do_restart(self, click: Click) -> None:
        self.current.restart()
        self._is_advising = self._is_showing = False

    def do_take_back(self, click: Click) -> None:
        self._take_back(whole_move=False)

    def back_out(self) -> None:
        self._take_back(whole_move=True)

    def _take_back(self, whole_move: bool) -> None:
        if isinstance(self.current, Attempt) and not self._is_showing:
            self.current.take_back(whole_move)
            self._is_advising = False

    def do_hint(self, click: Click) -> None:
        """The written hints one by one, and after them the next right move, or the working."""
        current = self.current
        if current.status == SOLVED or self._is_showing:
            self.do_restart(click)
        elif current.status == LOST:
            self._take_back(whole_move=False)
        if self._hints_given < len(current.exercise.hints):
            self._hints_given += 1
        elif isinstance(current, Attempt):
            self._is_advising = True
        else:
            self._is_showing = True

    def do_show_me(self, click: Click) -> None:
        self.do_restart(click)
        self._is_showing = True

    def do_tick(self, click: Click) -> None:
        current = getattr(self, "current", None)
        if isinstance(current, Attempt):
            if self._is_showing and (move := current.right_move()):
                current.play(move)
            else:
                current.play_out()

    # Drawing

    def scene(self) -> Scene:
        current, exercise = self.current, self.current.exercise
        marks, event, live = staging.pointed_at(exercise), None, False
        if isinstance(current, Attempt):
            live = current.status == OPEN and not self._is_showing
            event = reaction_cause(current.view, current.events())
            if (self._is_advising or self._is_showing) and (move := current.right_move()):
                marks = staging.move_marks(move)
            elif current.has_begun:
                marks = frozenset()
        seats, hide = staging.seats_of(exercise, self.lang), staging.hidden_parts(exercise)
        return Scene(current.view, seats, self.lang, live=live, hide=hide, point_at=marks, event=event)

    def body(self) -> Markup:
        current, exercise = self.current, self.current.exercise
        attempt = current if isinstance(current, Attempt) else None
        bar = self._attempt_bar(current) if isinstance(current, Attempt) else self._quiz_bar(current)
        return self.render(
            "learn/exercise.html.j2",
            exercise=exercise,
            attempt=attempt,
            status="shown" if self._is_showing and (attempt or current.status == OPEN) else current.status,
            is_done=exercise.id in self.progress.done and self._is_in_course,
            task=exercise.task or (current.wording if isinstance(current, Quiz) else None),
            deadline=attempt and staging.deadline(attempt),
            exhibits=self._exhibits("exhibits"),
            board=self.board(self._help(), bar),
            beat=attempt and self._beat(attempt),
        )

    def _exhibits(self, element_id: str) -> Markup:
        exhibits = staging.exhibits(self.current.exercise, self.current.view, self.lang)
        return self.render("learn/exhibits.html.j2", exhibits=exhibits, id=element_id)

    def _beat(self, attempt: Attempt) -> int | None:
        if self._is_showing and attempt.status == OPEN:
            return _SHOWING_MS
        return _PLAYING_OUT_MS if attempt.is_playing_out else None

    def _help(self) -> Markup:
        current, exercise = self.current, self.current.exercise
        hints: list[Words] = [*exercise.hints[: self._hints_given]]
        if isinstance(current, Attempt):
            story = staging.story(current)
            title = "lesson.played_out" if current.status == LOST else "lesson.happened"
            hints += [self._advice(current)] if self._is_advising else []
        else:
            story = current.working if current.status != OPEN or self._is_showing else []
            title = "lesson.working"
        return self.render(
            "learn/help.html.j2",
            exercise=exercise,
            hints=hints if current.status != SOLVED else [],
            story=story,
            exhibits=self._exhibits("exhibits-aside") if exercise.goal else "",
            story_title=Phrase(title),
            can_take_back=isinstance(current, Attempt) and current.has_begun and not self._is_showing,
            what_if=self._is_in_course and self.href("what-if", lesson=exercise.id),
        )

    def _advice(self, attempt: Attempt) -> Phrase:
        move = attempt.right_move()
        if move is None:
            return Phrase("lesson.no_advice")
        return staging.move_phrase(move, attempt.view, staging.seats_of(attempt.exercise, self.lang))

    def _attempt_bar(self, attempt: Attempt) -> Markup | None:
        if self._is_showing and attempt.status == OPEN:
            return self._verdict(
                "shown", Phrase("lesson.watch"), [self._advice(attempt)], [("restart", "stop")]
            )
        if self._is_showing:
            return self._verdict("shown", Phrase("lesson.shown"), [], [("restart", "your_turn")])
        if attempt.status == LOST:
            details = [Phrase("lesson.playing_out")] if attempt.is_playing_out else attempt.shortfall()
            buttons = [("restart", "restart"), ("take_back", "take_back")]
            return self._verdict(LOST, Phrase("lesson.out_of_reach"), [*details], buttons)
        if attempt.status == SOLVED:
            moves, par = attempt.moves_made, attempt.exercise.par or 0
            key = "lesson.at_par" if moves <= par else "lesson.over_par"
            return self._success(Phrase(key, n=moves, par=par))
        scene = self.scene()
        if "locations" in scene.hide and END in scene.legal and len(scene.legal) > 1:
            return self.render("learn/prompt.html.j2", scene=scene)
        return None

    def _quiz_bar(self, quiz: Quiz) -> Markup:
        if quiz.status == SOLVED:
            return self._success(Phrase("lesson.right_answer"))
        seats = staging.seats_of(quiz.exercise, self.lang)
        return self.render("learn/answers.html.j2", quiz=quiz, options=quiz.options(), seats=seats)

    def _success(self, headline: Phrase) -> Markup:
        moral = self.current.exercise.moral
        return self._verdict(SOLVED, headline, [moral] if moral else [], self.onward_buttons())

    def onward_buttons(self) -> list[tuple[str, str]]:
        """What a success offers: actions, each with its label's key under `lesson`."""
        return []

    def _verdict(
        self, status: str, headline: Phrase, details: list[Words], buttons: list[tuple[str, str]]
    ) -> Markup:
        return self.render(
            "learn/verdict.html.j2", status=status, headline=headline, details=details, buttons=buttons
        )

    def summary(self) -> str:
        """Says what the engine has proved, without giving the answer away."""
        exercise = self.current.exercise
        proved = (
            f"answer proved ({exercise.question.ask})" if exercise.question else f"par {exercise.par} proved"
        )
        return f"{exercise.id}, {proved}, {self.current.status}"


def _found(exercise: Exercise | FilePath) -> Exercise:
    if isinstance(exercise, Exercise):
        return exercise
    is_id = isinstance(exercise, str) and not Path(exercise).suffix
    return find_exercise(str(exercise)) if is_id else load_exercise(exercise)
