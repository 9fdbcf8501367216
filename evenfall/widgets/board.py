"""The board as a widget."""

from typing import Any

from markupsafe import Markup

from ..engine.foresight import reaction_cause
from ..errors import IllegalMove
from ..game import Game
from ..parts.board import BoardPart
from ..render import Scene
from .game_panel import GamePanel
from .traits import FromSeat


class Board(GamePanel, FromSeat):
    """The table from one seat. A click makes a move in `game`. Traits: `game`, `ply`, `seat` and `lang`."""

    def __init__(self, game: Game, **traits: Any) -> None:
        self._board = BoardPart(self, self)
        super().__init__(game, **traits)
        self.put_together(self._board)

    def scene(self) -> Scene:
        view, is_latest = self._view(self.seat), self.ply == self.snapshot.ply
        events = [seen.event for seen in self.snapshot.history if seen.ply <= self.ply]
        event = reaction_cause(view, events) if is_latest else events[-1]
        return Scene(view, self.snapshot.seats, self.lang, live=is_latest, event=event)

    def play(self, move: str) -> None:
        self.game.play(move)

    def why_not(self, move: str) -> IllegalMove | None:
        return self.game.why_not(move)

    def back_out(self) -> None:
        while self.game.view(None).step and self.game.moves:
            self.game.undo()

    def body(self) -> Markup:
        last = self.snapshot.ply
        bar = self.render("earlier.html.j2", ply=self.ply, last=last) if self.ply < last else None
        return self._board.html(bar=bar)
