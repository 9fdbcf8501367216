"""The released way to make a panel with a whole match. Our own pages list a `TablePart` instead."""

from markupsafe import Markup

from ..errors import IllegalMove
from ..match import Match
from ..parts.browser import Visit
from ..parts.table import TablePart
from ..render import Scene
from ..table import OneScreen, Referee
from .board_panel import BoardPanel
from .play import Table

__all__ = ["MatchPanel", "Table"]


class MatchPanel(BoardPanel):
    """A subclass may override `changed`, `tools`, `menu`, `last_words`, `afterword` and `scene`."""

    match: Match

    def __init__(self, match: Match | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self._table = TablePart(self, self.changed)
        self._board, self.playback = self._table.board, self._table.playback
        self._board.source = self
        self.put_together(self._table)
        if match:
            self.match = match

    @property
    def has_match(self) -> bool:
        return hasattr(self, "match")

    @property
    def viewer(self) -> int | None:
        return self._table.curtain.seat

    def opened(self, visit: Visit) -> None:
        if self.has_match:
            self.begin(self.match)

    def begin(self, match: Match) -> None:
        self.match = match
        self._table.sit(Referee(OneScreen(match)))

    def review(self, moment: int) -> None:
        self._table.look_back(moment)

    def changed(self) -> None:
        """Called whenever the match has changed."""

    def tools(self) -> Markup:
        return Markup()

    menu = last_words = afterword = tools

    def scene(self) -> Scene:
        return self._table.scene()

    def play(self, move: str) -> None:
        self._table.play(move)

    def why_not(self, move: str) -> IllegalMove | None:
        return self._table.why_not(move)

    def back_out(self) -> None:
        self._table.back_out()

    def body(self) -> Markup:
        if self._table.shows_results:
            return self._table.html(last_words=self.last_words(), afterword=self.afterword())
        return self._table.html(self.tools(), self.menu())

    def summary(self) -> str:
        return self.match.summary()
