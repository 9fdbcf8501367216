"""A learner's try at an exercise with a question."""

from ..errors import excerpt, fault
from ..i18n import Phrase, fold
from .attempt import LOST, OPEN, SOLVED
from .exercise import Exercise
from .proof import prove, seat_names, worked
from .questions import Answer, wording

_LONGEST_NUMBER = 9


class Quiz:
    """A wrong answer gets the working, and another go."""

    def __init__(self, exercise: Exercise) -> None:
        assert exercise.question is not None
        self.exercise, self.question = prove(exercise), exercise.question
        self.game = exercise.game()
        self.view = self.game.view(exercise.seat)
        self.right_answer, self.working = worked(exercise)
        self.restart()

    def restart(self) -> None:
        self.status = OPEN
        self.given: Answer | None = None

    @property
    def wording(self) -> Phrase:
        return wording(self.question, self.view, seat_names(self.exercise))

    def options(self) -> list[tuple[int, ...]]:
        """The seats to choose among; none if the answer is a number."""
        if not isinstance(self.right_answer, tuple):
            return []
        seats = range(self.game.players)
        options: list[tuple[int, ...]] = [(seat,) for seat in seats]
        if self.question.ask == "controller":
            options.append(())
        elif self.question.ask == "winners":
            totals = [score.total for score in self.game.scores()]
            best_two = tuple(sorted(sorted(seats, key=lambda seat: -totals[seat])[:2]))
            options.append(self.right_answer if len(self.right_answer) > 1 else best_two)
        return options

    def answer(self, typed: str) -> None:
        """A number in any digits, or for a question about who, a place among the `options`."""
        text, options = fold(typed[:100]), self.options()
        if not text.removeprefix("-").isdecimal() or len(text) > _LONGEST_NUMBER:
            raise fault("lesson.not_a_number", text=excerpt(typed.strip()), n=len(text))
        if options and int(text) not in range(len(options)):
            raise fault("lesson.not_a_number", text=text, n=len(text))
        self.given = options[int(text)] if options else int(text)
        self.status = SOLVED if self.given == self.right_answer else LOST
