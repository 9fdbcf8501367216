"""A learner's try at an exercise with a goal."""

from contextlib import suppress
from math import inf

from ..engine import Event, Move, View
from ..errors import IllegalMove
from ..i18n import Phrase
from .exercise import Exercise
from .goals import Check
from .proof import prove
from .solver import Node, Solver, TooLarge

OPEN, SOLVED, LOST = "open", "solved", "lost"


class Attempt:
    """Any line that reaches the goal is right. The opponents answer each move at once.

    An exercise that `prove` rejects raises its `InputError`.
    """

    def __init__(self, exercise: Exercise) -> None:
        assert exercise.goal is not None
        self._goal, self._solver = exercise.goal, Solver(exercise)
        self.exercise = prove(exercise, self._solver)
        self.restart()

    def restart(self) -> None:
        self.game = self.exercise.game()
        self._path = [self._solver.root]
        self._decisions: list[int] = []  # the plies at which the learner began a move or a choice
        self._consequences: list[Move] = []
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
        return sum(self._path[ply].begins_a_move for ply in self._decisions)

    @property
    def own_moves(self) -> tuple[str, ...]:
        return tuple(self.game.moves[ply] for ply in self._decisions)

    @property
    def has_begun(self) -> bool:
        return bool(self._decisions)

    def checks(self) -> list[Check]:
        return self._goal.checks(self._node.state, self.exercise.seat)

    def turns_to_come(self) -> list[int]:
        """The seats whose turns may still begin."""
        view, seats = self.view, self.game.players
        return [turn % seats for turn in range(view.round * seats + view.turn + 1, self._solver.horizon)]

    def events(self, since: int = 0) -> list[Event]:
        """What the learner has seen happen after the first `since` moves."""
        moments = self.game.moments()
        return [moment.event.seen_by(self.exercise.seat) for moment in moments if moment.ply > since]

    @property
    def last_decision(self) -> int:
        """How many moves had been made before the learner's latest, not counting choices inside it."""
        begun = [ply for ply in self._decisions if self._path[ply].state.step is None]
        return begun[-1] if begun else min(self._decisions, default=0)

    def play(self, move: str) -> None:
        """Raises `IllegalMove` as the game does."""
        if self.status != OPEN:
            raise IllegalMove("turn.main", Phrase("lesson.finished"))
        ply = len(self.game.moves)
        self._make(move)
        self._decisions.append(ply)
        self._let_opponents_move()

    def take_back(self, whole_move: bool = False) -> None:
        """Return to just before the learner's latest move or choice, or the move that it belongs to."""
        if self._decisions:
            ply = self.last_decision if whole_move else self._decisions[-1]
            self._decisions = [earlier for earlier in self._decisions if earlier < ply]
            while len(self.game.moves) > ply:
                self.game.undo()
                self._path.pop()
            self.status, self._consequences = OPEN, []

    def right_move(self) -> Move | None:
        """The next move of a shortest way to the goal, if the solver knows one."""
        with suppress(TooLarge):
            if self.status == OPEN and self._solver.moves_needed(self._node) < inf:
                return self._solver.best_move(self._node)
        return None

    def play_out(self) -> None:
        """After a wrong move, make one more of the best that are left, to show what it cost."""
        if self._consequences:
            self._make(self._consequences.pop(0))

    @property
    def is_playing_out(self) -> bool:
        return bool(self._consequences)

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
                if self._solver.moves_needed(self._node) == inf:
                    self.status = LOST
                    self._consequences = self._solver.best_line(self._node)
