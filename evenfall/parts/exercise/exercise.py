"""One exercise on a live table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta

from ...engine import END
from ...engine.foresight import reaction_cause
from ...errors import IllegalMove, InputError
from ...i18n import Phrase
from ...render import Scene
from ...schema import Format
from ...teach import Attempt, Exercise, find_exercise
from ...teach.attempt import LOST, OPEN, SOLVED
from ...teach.course import exercise_files
from ...teach.fields import Text
from ...teach.quiz import Quiz
from ..board import BoardPart
from ..browser import Click, Visit
from ..panel import Panel
from ..part import Part
from . import staging
from .progress import ProgressPart

_SHOWING_MS, _PLAYING_OUT_MS = 1700, 900
_TRY_PREFIX = "learn.try."

Words = Phrase | Text
Buttons = Sequence[tuple[str, str]]  # actions, each with its label's key under `lesson`


@dataclass(frozen=True)
class _Try:
    moves: tuple[str, ...] = ()
    hints: Annotated[int, Meta(ge=0)] = 0


_TRY = Format("evenfall-stored", _Try, has_kind=False)


def try_at(exercise: Exercise) -> Attempt | Quiz:
    """Proves the exercise, which can take seconds for a large one."""
    return Attempt(exercise) if exercise.goal else Quiz(exercise)


class ExercisePart(Part):
    """It is empty until `begin`. The tab keeps an unfinished try, so that a reload carries on with it."""

    styles = ("exercise.css", "chips.css")
    stored = (f"{_TRY_PREFIX}*",)
    current: Attempt | Quiz

    def __init__(self, panel: Panel, progress: ProgressPart) -> None:
        super().__init__(panel)
        self.progress, self.board = progress, BoardPart(panel, self)
        self.parts = (self.board,)
        self.is_begun = self.is_in_course = False
        self._tries: dict[str, str] = {}

    def begin(self, current: Attempt | Quiz, name: str = "") -> None:
        """`name` tells the try from others, if the exercise's id does not."""
        self.current, self.is_begun = current, True
        self.is_in_course = _is_in_course(current.exercise)
        self._key = _TRY_PREFIX + (name or current.exercise.id)
        self._hints_given = 0
        self._is_advising = False  # the right move is named and pointed at
        self._is_showing = False  # the table plays the solution, or gives the working
        self._carry_on()

    def opened(self, visit: Visit) -> None:
        self._tries = dict(visit.tab)
        if self.is_begun:
            self._carry_on()

    def _carry_on(self) -> None:
        # The exercise may have been edited since.
        with suppress(KeyError, InputError, IllegalMove):
            kept = _TRY.loads(self._tries[self._key])
            self._hints_given = kept.hints
            for move in kept.moves:
                self.play(move)

    def update(self) -> None:
        if not self.is_begun:
            return
        current = self.current
        moves = current.own_moves if isinstance(current, Attempt) and not self._is_showing else ()
        now = _Try() if current.status == SOLVED else _Try(moves, self._hints_given)
        text = "" if now == _Try() else _TRY.dumps(now)
        if text != self._tries.get(self._key, ""):
            self._tries[self._key] = text
            self.panel.browser.keep(self._key, text or None, tab=True)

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
            self.board.do_why(click)
        elif self._is_showing or self.current.exercise.question:
            self.panel.tell("lesson.only_watch")
        else:
            self.panel.tell("lesson.finished")

    def do_site(self, click: Click) -> None:
        if isinstance(self.current, Quiz) and self.current.status == OPEN:
            self.panel.tell("lesson.answer_first")
        else:
            self.board.do_site(click)

    def do_answer(self, click: Click) -> None:
        if isinstance(self.current, Quiz):
            self.current.answer(click.fields.get("number", click.arg))
            self._note_success()

    def _note_success(self) -> None:
        if self.current.status == SOLVED and self.is_in_course:
            self.progress.finish([self.current.exercise.id])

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
        if self.is_begun and isinstance(current := self.current, Attempt):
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
        seats, hide = staging.seats_of(exercise, self.panel.lang), staging.hidden_parts(exercise)
        return Scene(current.view, seats, self.panel.lang, live=live, hide=hide, point_at=marks, event=event)

    def html(self, onward: Buttons = ()) -> Markup:
        """`onward` is what a success offers."""
        current, exercise = self.current, self.current.exercise
        attempt = current if isinstance(current, Attempt) else None
        if current.status == SOLVED and not (attempt and self._is_showing):
            bar: Markup | None = self._success(onward)
        else:
            bar = self._attempt_bar(current) if isinstance(current, Attempt) else self._quiz_bar(current)
        return self.render(
            "exercise.html.j2",
            exercise=exercise,
            attempt=attempt,
            status="shown" if self._is_showing and (attempt or current.status == OPEN) else current.status,
            is_done=exercise.id in self.progress.done and self.is_in_course,
            task=exercise.task or (current.wording if isinstance(current, Quiz) else None),
            deadline=attempt and staging.deadline(attempt),
            exhibits=self._exhibits("exhibits"),
            board=self.board.html(self._help(), bar),
            beat=attempt and self._beat(attempt),
        )

    def _exhibits(self, element_id: str) -> Markup:
        exhibits = staging.exhibits(self.current.exercise, self.current.view, self.panel.lang)
        return self.render("exhibits.html.j2", exhibits=exhibits, id=element_id)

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
            "help.html.j2",
            exercise=exercise,
            hints=hints if current.status != SOLVED else [],
            story=story,
            exhibits=self._exhibits("exhibits-aside") if exercise.goal else "",
            story_title=Phrase(title),
            can_take_back=isinstance(current, Attempt) and current.has_begun and not self._is_showing,
            what_if=self.is_in_course and self.panel.href("what-if", lesson=exercise.id),
        )

    def _advice(self, attempt: Attempt) -> Phrase:
        move = attempt.right_move()
        if move is None:
            return Phrase("lesson.no_advice")
        return staging.move_phrase(move, attempt.view, staging.seats_of(attempt.exercise, self.panel.lang))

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
        scene = self.scene()
        if "locations" in scene.hide and END in scene.legal and len(scene.legal) > 1:
            return self.render("prompt.html.j2", scene=scene)
        return None

    def _quiz_bar(self, quiz: Quiz) -> Markup:
        seats = staging.seats_of(quiz.exercise, self.panel.lang)
        return self.render("answers.html.j2", quiz=quiz, options=quiz.options(), seats=seats)

    def _success(self, onward: Buttons) -> Markup:
        current, moral = self.current, self.current.exercise.moral
        headline = Phrase("lesson.right_answer")
        if isinstance(current, Attempt):
            moves, par = current.moves_made, current.exercise.par or 0
            headline = Phrase("lesson.at_par" if moves <= par else "lesson.over_par", n=moves, par=par)
        return self._verdict(SOLVED, headline, [moral] if moral else [], onward)

    def _verdict(self, status: str, headline: Phrase, details: list[Words], buttons: Buttons) -> Markup:
        return self.render(
            "verdict.html.j2", status=status, headline=headline, details=details, buttons=buttons
        )

    def summary(self) -> str:
        """Says what the engine has proved, without giving the answer away."""
        exercise = self.current.exercise
        proved = (
            f"answer proved ({exercise.question.ask})" if exercise.question else f"par {exercise.par} proved"
        )
        return f"{exercise.id}, {proved}, {self.current.status}"


def _is_in_course(exercise: Exercise) -> bool:
    """A teacher's file with the name of one of the course's is still another exercise."""
    if exercise.id not in exercise_files():
        return False
    return replace(find_exercise(exercise.id), par=exercise.par) == exercise
