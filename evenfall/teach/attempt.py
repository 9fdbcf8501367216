"""A learner's try at an exercise with a goal."""

from contextlib import suppress
from math import inf

from ..engine import Event, Move, View
from ..errors import IllegalMove
from ..i18n import Phrase
from .exercise import Exercise
from .goals import Check
from .solver import Node, Solver, TooLarge

OPEN, SOLVED, LOST = "open", "solved", "lost"


class Attempt:
    """Any line that reaches the goal is right. The opponents answer each move at once."""

    def __init__(self, exercise: Exercise) -> None:
        assert exercise.goal is not None
        self.exercise, self._goal = exercise, exercise.goal
        self._solver = Solver(exercise)
        self.restart()

    def restart(self) -> None:
        self.game = self.exercise.game()
        self._path = [self._solver.root]
        self._decisions: list[int] = []  # the plies at which the learner began a move or a choice
        self.status = OPEN
        self._let_opponents_move()

    @property
    def _node(self) -> Node:
        return self._path[-1]

    @property
    def view(self) -> View:
        return self.game.view(self.exercise.seat)

    @property
    def moves_made(self) -> int:
        return sum(self._path[ply].state.step is None for ply in self._decisions)

    @property
    def has_begun(self) -> bool:
        return bool(self._decisions)

    def checks(self) -> list[Check]:
        return self._goal.checks(self._node.state, self.exercise.seat)

    def events(self, since: int = 0) -> list[Event]:
        """What the learner has seen happen after the first `since` moves."""
        moments = self.game.moments()
        return [moment.event.seen_by(self.exercise.seat) for moment in moments if moment.ply > since]

    @property
    def last_decision(self) -> int:
        """How many moves had been made before the learner's latest, not counting choices inside it."""
        begun = [ply for ply in self._decisions if self._path[ply].state.step is None]
        return begun[-1] if begun else 0

    def play(self, move: str) -> None:
        """Raises `IllegalMove` as the game does."""
        if self.status != OPEN:
            raise IllegalMove("turn.main", Phrase("lesson.finished"))
        ply = len(self.game.moves)
        self._make(move)
        self._decisions.append(ply)
        self._let_opponents_move()

    def take_back(self) -> None:
        """Return to just before the learner's latest move or choice."""
        if self._decisions:
            ply = self._decisions.pop()
            while len(self.game.moves) > ply:
                self.game.undo()
                self._path.pop()
            self.status = OPEN

    def right_move(self) -> Move | None:
        """The next move of a shortest way to the goal, if the solver knows one."""
        with suppress(TooLarge):
            if self.status == OPEN and self._solver.moves_needed(self._node) < inf:
                return self._solver.best_move(self._node)
        return None

    def play_out(self) -> None:
        """After a wrong move, go on as well as can still be done, to show what it cost."""
        assert self.status == LOST
        with suppress(TooLarge):
            for move in self._solver.best_line(self._node):
                self._make(move)

    def shortfall(self) -> list[Phrase]:
        """How the table misses the goal, with the engine's reason why the missing move cannot be made."""
        lines = []
        for check in self.checks():
            if check.gap:
                lines.append(check.found)
                if check.remedy and not self._node.is_final and self.game.to_move == self.exercise.seat:
                    refusal = self.game.why_not(check.remedy)
                    lines += [refusal.reason] if refusal else []
        return lines or [Phrase("lesson.too_late")]

    def _make(self, move: str) -> None:
        self.game.play(move)
        self._path.append(self._solver.after(self._node, self.game.moves[-1]))

    def _let_opponents_move(self) -> None:
        while not self._node.is_final and self._node.state.actor != self.exercise.seat:
            try:
                self._make(self._solver.best_move(self._node))
            except TooLarge:
                self._make(next(iter(self._solver.options(self._node))))
        if self._node.is_solved:
            self.status = SOLVED
        elif self._decisions or self._node.is_final:
            with suppress(TooLarge):
                self.status = LOST if self._solver.moves_needed(self._node) == inf else OPEN
