"""The whole play page: setting a game up, loading one, and coming back to one."""

from markupsafe import Markup

from ...bots import BOTS
from ...cards import parse_cards, shipped_cards
from ...engine.rules import FEWEST_PLAYERS, MAY_BE_NONE, MOST_PLAYERS, RANGES, TOKEN_SOURCES
from ...errors import InputError
from ...game import Game, saves
from ...i18n import Phrase
from ...match import LONGEST_NAME, Match
from ..browser import Click, Visit
from ..panel import Notice
from ..shelf import GAMES, Shelf, Shelved
from .coach import CoachedMatch
from .new_game import NewGame, address_of

# Roughly from the weakest to the strongest.
_OFFERED_BOTS = ("random", "gentle", "easy", "greedy", "builder", "conqueror", "normal", "hard")


class Table(CoachedMatch):
    """`Table()` opens on the form for a new game; `Table(game)` seats people at that game."""

    page = "play"
    stored = (*CoachedMatch.stored, GAMES.tab_key, f"{GAMES.prefix}*")
    typing_acts = ("edit",)

    def __init__(self, game: Game | Match | None = None, lang: str | None = None) -> None:
        super().__init__(Match.of(game) if isinstance(game, Game) else game, lang)
        self._form = NewGame() if game is None else None
        self._shelf = Shelf(GAMES, Visit())
        self._labels: dict[Shelved, Phrase | None] = {}

    def opened(self, visit: Visit) -> None:
        self._shelf = Shelf(GAMES, visit)
        super().opened(visit)
        if self._form is None:
            return
        if self._shelf.own:
            self._resume(self._shelf.own)
        elif handed := visit.hand_off("game"):
            self._sit_down(Match.from_save(saves.part(handed, "save", str)))
            if isinstance(handed.get("moment"), int):
                self.review(handed["moment"])
        else:
            if handed := visit.hand_off("play-cards"):
                self._form.cards = parse_cards(saves.part(handed, "sheet", str))
            self._form.read_address(visit.address)
            if "players" in visit.address:
                self._sit_down(self._form.deal())

    def changed(self) -> None:
        super().changed()
        self._shelf.put(self.match.to_save(), self.browser)

    def body(self) -> Markup:
        if self._form is None:
            return super().body()
        bots = [*_OFFERED_BOTS, *(seat.bot for seat in self._form.seats)]
        return self.render(
            "templates/table/setup.html.j2",
            form=self._form,
            bots=[name for name in dict.fromkeys(bots) if name in BOTS],
            ranges=RANGES,
            may_be_none=MAY_BE_NONE,
            token_sources=TOKEN_SOURCES,
            can_add=len(self._form.seats) < MOST_PLAYERS,
            can_remove=len(self._form.seats) > FEWEST_PLAYERS,
            longest_name=LONGEST_NAME,
            own_cards=self._form.cards not in (None, shipped_cards()),
            shelved=[(entry, self._label(entry)) for entry in self._shelf.entries],
            has_game=self.has_match,
        )

    def summary(self) -> str:
        return (
            f"new game for {len(self._form.seats)}, {self._form.length}" if self._form else super().summary()
        )

    def menu(self) -> Markup:
        return self.render("templates/table/menu.html.j2") + super().menu()

    def last_words(self) -> Markup:
        address = address_of(self.match)
        link = address and self.href("play", **address)
        return self.render("templates/table/again.html.j2", link=link) + super().last_words()

    def _house_rules(self) -> dict[str, object]:
        return {} if self._form else super()._house_rules()

    def _sit_down(self, match: Match, shelved: Shelved | None = None) -> None:
        match.game.moments()  # a game too long to show is refused before it takes the table
        self._form = None
        self._shelf.start(shelved)
        self.begin(match)

    def _resume(self, entry: Shelved) -> None:
        save = entry.content()
        try:
            self._sit_down(Match.from_save(save), entry)
        except InputError as error:
            self._sit_down(Match.salvaged(save))
            self.notice = Notice(
                [*error.faults, Phrase("setup.salvaged", n=len(self.match.game.moves))], "fault"
            )
        self.playback.skip()

    def _label(self, entry: Shelved) -> Phrase | None:
        """None for a game that cannot be opened."""
        if entry not in self._labels:
            try:
                match = Match.salvaged(entry.content())
            except InputError:
                return None
            key = "setup.shelved_over" if match.game.is_over else "setup.shelved"
            names = [seat.label for seat in match.seats]
            self._labels[entry] = Phrase(key, names=names, n=match.game.view(None).round)
        return self._labels[entry]

    def _filled_form(self, click: Click) -> NewGame:
        self._form = self._form or NewGame()
        self._form.read_form(click.fields)
        return self._form

    def do_edit(self, click: Click) -> None:
        if self._form:
            self._form.read_form(click.fields)

    def do_add_seat(self, click: Click) -> None:
        self._filled_form(click).add_seat()

    def do_remove_seat(self, click: Click) -> None:
        self._filled_form(click).remove_seat(click.arg)

    def do_shipped_cards(self, click: Click) -> None:
        self._filled_form(click).cards = None

    def do_start(self, click: Click) -> None:
        if self._form:
            self._sit_down(self._filled_form(click).deal())

    def do_new_game(self, click: Click) -> None:
        self._form = NewGame.like(self.match)

    def do_keep_playing(self, click: Click) -> None:
        self._form = None

    def do_again(self, click: Click) -> None:
        if self.match.game.is_over:
            self._sit_down(NewGame.like(self.match).deal())

    def do_load(self, click: Click) -> None:
        self._sit_down(Match.from_save(click.files[0].content))
        self.playback.skip()

    def do_resume(self, click: Click) -> None:
        if entry := self._shelf.find(click.arg):
            self._resume(entry)

    def do_rescue(self, click: Click) -> None:
        if entry := self._shelf.find(click.arg):
            self.browser.download("evenfall-damaged.json", entry.text.encode(errors="replace"))
            Match.from_save(entry.content())  # to say what is wrong with it
