"""The table's ways into the coach and the what-if page."""

from ..browser import Click
from .panel import MatchPanel


class CoachedMatch(MatchPanel):
    def do_what_if(self, click: Click) -> None:
        game = {
            "format": 1,
            "save": self.match.to_save(),
            "moment": self.playback.cursor,
            "seat": self.viewer,
        }
        self.browser.hand_off("game", game, self.href("what-if"))
