"""A game to step through: the other widgets and two stock ones, joined by links."""

from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from ..game import Game
from ..i18n import say
from ..parts.browser import Click
from ..render.log import LOG_CSS, log_html
from .board import Board
from .control_map import ControlMap
from .game_panel import GamePanel
from .traits import FromSeat

_MS_FOR_A_MOVE = 700


class Log(GamePanel, FromSeat):
    styles = (LOG_CSS, "stepper.css")

    def body(self) -> Markup:
        events = [seen.event for seen in self.snapshot.history if seen.ply <= self.ply]
        return self.render("log.html.j2", log=log_html(events, self.snapshot.seats, None, self.lang))

    def do_seek(self, click: Click) -> None:
        """A line of the log names an event, not a ply."""
        self.ply = self.snapshot.history[int(click.arg)].ply


class Stepper(FromSeat, ipywidgets.Box):  # type: ignore[misc]
    """Traits: `game`, `ply`, `seat` and `lang`. It holds `play`, `slider`, `map`, `story` and `board`."""

    def __init__(self, game: Game, **traits: Any) -> None:
        ipywidgets.Box.__init__(self)
        self.play = ipywidgets.Play(interval=_MS_FOR_A_MOVE)
        self.slider = ipywidgets.IntSlider()
        self._take(game, traits)
        shown = {"ply": self.ply, "lang": self.lang}
        self.map = ControlMap(game, **shown)
        self.story, self.board = Log(game, seat=self.seat, **shown), Board(game, seat=self.seat, **shown)
        for stock in (self.play, self.slider):
            traitlets.link((self, "ply"), (stock, "value"))
        for widget in (self.map, self.story, self.board):
            for name in filter(widget.has_trait, ("game", "ply", "seat", "lang")):
                traitlets.link((self, name), (widget, name))
        traitlets.dlink((self, "lang"), (self.slider, "description"), lambda lang: say(lang, "widget.move"))
        self.children = (self.play, self.slider, self.map, self.story, self.board)
        self.add_class("ef-stepper-box")

    def _moved(self) -> None:
        self.play.max = self.slider.max = len(self.game.moves)
        super()._moved()

    @traitlets.observe("ply")
    def _make_room(self, change: traitlets.Bunch) -> None:
        """A linked widget may hear of a move first."""
        self.play.max = self.slider.max = max(self.slider.max, self.ply)

    def close(self) -> None:
        for child in self.children:
            child.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Stepper: {self._summary()}>"
