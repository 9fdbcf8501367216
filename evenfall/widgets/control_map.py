"""The control map as a widget."""

from markupsafe import Markup

from ..render.control import CONTROL_CSS, Turn, control_map_html, turns_of
from .game_panel import GamePanel


class ControlMap(GamePanel):
    """Who holds and contests each location, now and over time. Traits: `game`, `ply` and `lang`."""

    styles = (CONTROL_CSS,)

    def body(self) -> Markup:
        now = Turn(self.ply, self._view(None))
        return control_map_html(turns_of(self.snapshot), self.snapshot.seats, self.lang, now, can_seek=True)
