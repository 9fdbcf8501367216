"""A panel that is drawn from its traits."""

from typing import Any

from ..game import Game
from ..match import Match
from ..parts.browser import Click
from ..parts.panel import Panel
from ..table import Snapshot
from ..table.snapshot import snapshot_of
from .traits import OnGame


class GamePanel(OnGame, Panel):
    snapshot: Snapshot

    def __init__(self, game: Game, **traits: Any) -> None:
        Panel.__init__(self)
        self._drawn: tuple[object, ...] = ()
        self._take(game, traits)
        self._fixed_lang = self.lang
        self.observe(self._show, [name for name in ("ply", "seat", "lang") if self.has_trait(name)])
        # It is drawn at once, so that it shows while the cell that made it is still running.
        self.open_at()

    def _moved(self) -> None:
        super()._moved()
        self._show()

    def _show(self, change: object = None) -> None:
        if self._drawn != self._shown():
            self.repaint()

    def _shown(self) -> tuple[object, ...]:
        return self.game, getattr(self, "seat", None), self.game.moves, self.ply, self.lang

    def update(self) -> None:
        game, seat = self.game, getattr(self, "seat", None)
        is_same_sight = self._drawn[:2] == (game, seat)
        if not is_same_sight:
            self.clear()
        self.snapshot = snapshot_of(Match.of(game), seat, self.snapshot if is_same_sight else None)
        self._drawn = self._shown()

    def do_seek(self, click: Click) -> None:
        self.ply = int(click.arg)

    def summary(self) -> str:
        return self._summary()
