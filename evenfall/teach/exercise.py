"""An exercise: a table, and a goal to reach on it or a question about it."""

from dataclasses import dataclass

from ..engine import CardSet, Rules, State, start
from ..engine.position import Position, state_from
from ..game import Game
from .fields import Text
from .goals import Goal
from .questions import Question

# The parts of the table that a lesson can leave out until they have been taught.
PARTS = ("hand", "power", "play-area", "piles", "locations", "opponents", "leaders", "score")


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """It has either a `goal` or a `question`. `docs/teaching.md` describes every field."""

    id: str
    title: Text
    position: Position
    cards: CardSet
    rules: Rules
    seat: int
    goal: Goal | None = None
    question: Question | None = None
    par: int | None = None
    opponent: tuple[str, ...] | None = None
    task: Text | None = None
    hints: tuple[Text, ...] = ()
    moral: Text | None = None
    teaches: tuple[str, ...] = ()
    show: tuple[str, ...] = PARTS
    point: tuple[str, ...] = ()

    def game(self) -> Game:
        """A fresh game at this exercise's position."""
        return Game.from_position(self.position, self.cards, self.rules)

    def state(self) -> State:
        state = state_from(self.position, self.cards, self.rules, 0)
        start(state)
        return state

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.title.en}>"
