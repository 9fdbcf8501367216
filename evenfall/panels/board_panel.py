"""The released way to make a panel with a board. Our own pages list a `BoardPart` instead."""

from collections.abc import Callable

from markupsafe import Markup

from ..errors import IllegalMove
from ..parts.board import BoardPart
from ..parts.browser import Click
from ..parts.panel import Panel
from ..render import Scene


class BoardPanel(Panel):
    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self._board = BoardPart(self, self)
        self.put_together(self._board)

    def scene(self) -> Scene:
        raise NotImplementedError

    def play(self, move: str) -> None:
        raise NotImplementedError

    def why_not(self, move: str) -> IllegalMove | None:
        raise NotImplementedError

    def back_out(self) -> None:
        raise NotImplementedError

    def board(self, aside: str = "", bar: str | None = None) -> Markup:
        return self._board.html(aside, bar)


def _forward(name: str) -> Callable[[BoardPanel, Click], None]:
    return lambda panel, click: getattr(panel._board, name)(click)


# A subclass that overrides one of the board's handlers can still reach it through `super()`.
for _name in vars(BoardPart):
    if _name.startswith("do_"):
        setattr(BoardPanel, _name, _forward(_name))
