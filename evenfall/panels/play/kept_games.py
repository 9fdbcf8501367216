"""Games to carry on with: from the browser's shelf, or from a file."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from ...errors import InputError
from ...i18n import Phrase
from ...match import Match
from ...parts.browser import Click, Visit
from ...parts.panel import Notice, Panel
from ...parts.part import Part
from ..shelf import GAMES, Shelf, Shelved


class KeptGames(Part):
    stored = (GAMES.tab_key, f"{GAMES.prefix}*")

    def __init__(self, panel: Panel, carry_on: Callable[[Match, Shelved | None], None]) -> None:
        super().__init__(panel)
        self._carry_on = carry_on
        self.shelf = Shelf(GAMES, Visit())

    def opened(self, visit: Visit) -> None:
        self.shelf = Shelf(GAMES, visit)

    def resume(self, entry: Shelved) -> None:
        save = entry.content()
        try:
            self._carry_on(Match.from_save(save), entry)
        except InputError as error:
            match = Match.salvaged(save)
            self._carry_on(match, None)
            self.panel.notice = Notice(
                [*error.faults, Phrase("setup.salvaged", n=len(match.game.moves))], "fault"
            )

    def do_load(self, click: Click) -> None:
        self._carry_on(Match.from_save(click.files[0].content), None)

    def do_resume(self, click: Click) -> None:
        if entry := self.shelf.find(click.arg):
            self.resume(entry)

    def do_rescue(self, click: Click) -> None:
        if entry := self.shelf.find(click.arg):
            self.panel.browser.download("evenfall-damaged.json", entry.text.encode(errors="replace"))
            Match.from_save(entry.content())  # to say what is wrong with it

    def html(self) -> Markup:
        return self.render("kept_games.html.j2", shelved=[(one, _label(one)) for one in self.shelf.entries])


@lru_cache(maxsize=256)
def _label(entry: Shelved) -> Phrase | None:
    """None for a game that cannot be opened."""
    try:
        match = Match.salvaged(entry.content())
    except InputError:
        return None
    key = "setup.shelved_over" if match.game.is_over else "setup.shelved"
    return Phrase(key, names=[seat.label for seat in match.seats], n=match.game.view(None).round)
