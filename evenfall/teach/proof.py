"""The engine's proof that an exercise works."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from ..engine import END, PASS
from ..engine.moves import DONE
from ..errors import IllegalMove, InputError, fault
from ..i18n import Phrase
from .exercise import PARTS, Exercise
from .questions import Answer, Worked, work_out
from .solver import MOST_TABLES, Solver, TooLarge, part_needed


def prove(exercise: Exercise, solver: Solver | None = None) -> Exercise:
    """The exercise with its par filled in, or an `InputError` that says what is wrong with it."""
    if exercise.question:
        found, expected = worked(exercise).answer, exercise.question.answer
        if expected is not None and found != expected:
            raise fault("exercise.wrong_answer", expected=_shown(expected), found=_shown(found))
        return exercise
    solver = solver or Solver(exercise)
    try:
        par = solver.moves_needed(solver.root)
    except TooLarge:
        raise fault("exercise.too_large", most=MOST_TABLES) from None
    if par == inf:
        raise _why_unreachable(exercise)
    if _idling_succeeds(solver):
        raise fault("exercise.met_by_idling")
    if exercise.par not in (None, par):
        raise fault("exercise.wrong_par", par=exercise.par, found=int(par))
    return replace(exercise, par=int(par))


def seat_names(exercise: Exercise) -> list[Phrase]:
    """The learner is “you”, and the others have a name each."""
    seats = len(exercise.position["players"])
    places = [(seat - exercise.seat) % seats for seat in range(seats)]
    return [Phrase(f"lesson.name.{place}") for place in places]


def worked(exercise: Exercise) -> Worked:
    assert exercise.question is not None
    try:
        return work_out(exercise.question, exercise.game(), exercise.seat, seat_names(exercise))
    except IllegalMove as refusal:
        raise fault("exercise.illegal_move", reason=refusal.reason) from None


def _why_unreachable(exercise: Exercise) -> InputError:
    """The table may have a solution that needs a part which `show` leaves out."""
    with suppress(TooLarge):
        solver = Solver(replace(exercise, show=PARTS))
        node = solver.root
        for move in solver.best_line(node) if solver.moves_needed(node) < inf else ():
            part = part_needed(node.state, move) if node.state.actor == solver.seat else None
            if part and part not in exercise.show:
                return fault("exercise.hidden", card=node.state.cards[move.target], part=part)
            node = solver.after(node, move)
    return fault("exercise.unreachable")


def _idling_succeeds(solver: Solver) -> bool:
    """The learner only ends turns, passes and declines, and takes the first option of a forced choice."""
    node = solver.root
    try:
        while not node.is_final and solver.moves_needed(node) < inf:
            legal = node.state.legal
            if node.state.actor != solver.seat:
                move = solver.best_move(node)
            else:
                move = legal[-1] if legal[-1] in (END, PASS, DONE) else legal[0]
            node = solver.after(node, move)
    except TooLarge:
        return False
    return node.is_solved


def _shown(answer: Answer) -> str:
    return str(list(answer) if isinstance(answer, tuple) else answer)
