"""Games to carry on with: from the browser's shelf, or from a file."""

from collections.abc import Callable

from markupsafe import Markup

from ...errors import InputError
from ...i18n import Phrase
from ...match import Match
from ...parts.browser import Click
from ...parts.panel import Notice, Panel
from ...parts.part import Part
from ...parts.shelf import ShelfEntry, Slot


class KeptGames(Part):
    def __init__(self, panel: Panel, carry_on: Callable[[Match, ShelfEntry | None], None]) -> None:
        super().__init__(panel)
        self._carry_on = carry_on
        self.slot = Slot(panel, "game")
        self.parts = (self.slot,)

    def resume(self, entry: ShelfEntry) -> None:
        """What is left of a damaged game is carried on as a new one, so that the entry stays as it is."""
        save = entry.content()
        try:
            self._carry_on(Match.from_save(save), entry)
        except InputError as error:
            match = Match.salvaged(save)
            self._carry_on(match, None)
            recovered = Phrase("setup.salvaged", n=len(match.game.moves))
            self.panel.notice = Notice([*error.faults, recovered], "fault")

    def do_load(self, click: Click) -> None:
        self._carry_on(Match.from_save(click.files[0].content), None)

    def do_resume(self, click: Click) -> None:
        self.slot.fetch(click.arg, self.resume)

    def html(self, rooms: Markup) -> Markup:
        return self.render("kept_games.html.j2", rooms=rooms, entries=self.slot.entries)
