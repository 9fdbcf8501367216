"""The play page: the form for a new game, or else the table with its coach."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ...bots import Bot
from ...cards import parse_cards
from ...game import Game, saves
from ...game.game import watch
from ...match import Match
from ...parts.browser import Click, Visit
from ...parts.panel import Panel
from ...parts.table import TablePart
from ...render import Scene
from ...table import OneScreen, Referee
from ..shelf import Shelved
from .coach import Coach
from .kept_games import KeptGames
from .new_game import NewGame, address_of
from .setup import Setup


class Table(Panel):
    """`Table()` opens on the form for a new game; `Table(game)` seats people at that game."""

    page = "play"

    def __init__(self, game: Game | Match | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self._given = Match.of(game) if isinstance(game, Game) else game
        self._own_bots: Mapping[int, Bot] = {}
        self._unchanged_save: str | None = None
        self.table = TablePart(self, self._keep)
        self.coach = Coach(self, self.table)
        self.setup = Setup(self, self._sit_down)
        self.kept = KeptGames(self, self._carry_on)
        self.setup.is_shown = game is None
        self.put_together(self.table, self.coach, self.setup, self.kept)

    @property
    def match(self) -> Match:
        return self._given if self._given and not self.table.is_seated else self.table.referee.reveal()

    @property
    def has_match(self) -> bool:
        return self.table.is_seated or self._given is not None

    def scene(self) -> Scene:
        return self.table.scene()

    def opened(self, visit: Visit) -> None:
        if self._given:
            self._sit_down(self._given)
        elif self.kept.shelf.own:
            self.kept.resume(self.kept.shelf.own)
        elif handed := visit.hand_off("game"):
            self._open_handed(handed)
        else:
            if handed := visit.hand_off("play-cards"):
                self.setup.form.cards = parse_cards(saves.part(handed, "sheet", str))
            self.setup.form.read_address(visit.address)
            if "players" in visit.address:
                self.setup.form.cards = self.setup.form.cards or self.setup.current.starting_cards
                self._sit_down(self.setup.form.deal())

    def _open_handed(self, handed: dict[str, Any]) -> None:
        match, moment = Match.from_save(saves.part(handed, "save", str)), handed.get("moment")
        if not isinstance(moment, int):
            return self._sit_down(match)
        # A game that is only looked at is not kept, so a reload finds the hand-off and its moment again.
        self._unchanged_save = match.to_save()
        self._sit_down(match)
        writers = (note.get("seat") for note in match.notes if note["moment"] == moment)
        return self.table.look_back(moment, handed.get("seat", next(writers, None)))

    def _sit_down(self, match: Match, shelved: Shelved | None = None) -> None:
        match.game.moments()  # a game too long to show is refused before it takes the table
        self.setup.is_shown = False
        self.kept.shelf.start(shelved)
        self.table.sit(Referee(OneScreen(match), self._own_bots if match is self._given else {}))
        watch(match.game, self.repaint)

    def _carry_on(self, match: Match, shelved: Shelved | None) -> None:
        self._sit_down(match, shelved)
        self.table.playback.skip()

    def _keep(self) -> None:
        match = self.match
        if (save := match.to_save()) != self._unchanged_save:
            self._unchanged_save = None
            is_touched = any(match.game.moves) or bool(match.notes)
            self.kept.shelf.put(save, self.browser, lasting=is_touched)

    def do_new_game(self, click: Click) -> None:
        self.setup.form, self.setup.is_shown = NewGame.like(self.match), True
        if self.setup.form.cards == self.setup.current.draft.cards:
            self.setup.form.cards = None

    def do_again(self, click: Click) -> None:
        if self.match.game.is_over:
            self._sit_down(NewGame.like(self.match).deal())

    def body(self) -> Markup:
        table, coach = self.table, self.coach
        if self.setup.is_shown:
            return self.setup.html(self.kept.html(), table.is_seated)
        if table.shows_results:
            address = address_of(self.match, self.setup.current.starting_cards)
            again = self.render("again.html.j2", link=address and self.href("play", **address))
            return table.html(last_words=again + coach.buttons("end"), afterword=coach.review.html())
        return table.html(coach.buttons("tools"), self.render("menu.html.j2") + coach.buttons("menu"))

    def summary(self) -> str:
        form = self.setup.form
        return (
            f"new game for {len(form.seats)}, {form.length}" if self.setup.is_shown else self.match.summary()
        )
