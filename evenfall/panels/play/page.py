"""The play page: the form for a new game, or else the table with its coach."""

from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from ...bots import Bots, Entrant, LearnedBot
from ...cards import parse_cards, shipped_cards
from ...engine import CardSet
from ...errors import excerpt, fault
from ...game import Game
from ...game.game import record_of, watch
from ...i18n import Phrase, fold
from ...match import Match
from ...parts.browser import Click, Visit
from ...parts.panel import Panel
from ...parts.room import RoomPart
from ...parts.shelf import ShelfEntry
from ...parts.table import TablePart
from ...parts.trained_bots import TrainedBots, Variant
from ...render import Scene
from ...table import OneScreen, Referee
from ...table.referee import TRAINABLE
from .coach import Coach
from .kept_games import KeptGames
from .new_game import USUAL_BOT, NewGame, address_of, seats_for
from .setup import SetupPart

_TOGETHER = {"1": "plays", "true": "plays", "watch": "watches", "0": None, "false": None, "": None}


class Table(Panel):
    """`Table()` opens on the form for a new game; `Table(game)` seats people and any `bots` there."""

    page = "play"

    def __init__(
        self, game: Game | Match | None = None, lang: str | None = None, bots: Bots | None = None
    ) -> None:
        super().__init__(lang)
        self._given = Match.of(game) if isinstance(game, Game) else game
        self._own_bots: dict[str, Entrant] = {}
        self._untouched: object = None
        self._cards_name: Phrase | None = None
        self.table = TablePart(self, self._keep)
        self.trained = TrainedBots(self)
        self.coach = Coach(self, self.table, self.trained)
        self.setup = SetupPart(self, self.trained, self._sit_down, self._open_room)
        self.room = RoomPart(self, lambda match: NewGame.like(match).deal())
        self.kept = KeptGames(self, self._carry_on)
        self.setup.is_shown = game is None
        self.put_together(self.trained, self.kept, self.table, self.coach, self.setup, self.room)
        if bots is not None:
            seats, self._own_bots = seats_for(bots, self._given.game.players if self._given else None)
            self._given, self.setup.form.seats = self._given and replace(self._given, seats=seats), seats

    @property
    def match(self) -> Match:
        return self._given if self._given and not self.table.is_seated else self.table.referee.reveal()

    @property
    def has_match(self) -> bool:
        return self.table.is_seated or self._given is not None

    def scene(self) -> Scene:
        return self.table.scene()

    def opened(self, visit: Visit) -> None:
        slot, place = self.kept.slot, self.kept.slot.place
        if self._given:
            self._sit_down(self._given)
        elif "room" in visit.address:
            self._enter_room(visit.address["room"])
        elif slot.own:
            self.kept.resume(slot.own)
            self._look_back(place)
            self.setup.is_shown = "form" in place
        elif handed := visit.hand_off("game"):
            match = Match.from_save(handed["save"])
            self._sit_down(match, is_work=handed.get("moment") is None)
            self._look_back(handed)
        else:
            if handed := visit.hand_off("play-cards"):
                self.setup.form.cards = parse_cards(handed["sheet"])
            self._follow_address(visit.address)
        if self.setup.is_shown:
            self.setup.form.retype(place.get("form"))

    def _follow_address(self, address: dict[str, str]) -> None:
        form, together = self.setup.form, fold(address.get("together", ""))
        form.read_address(address)
        if together not in _TOGETHER:
            raise fault("room.fault.together", value=excerpt(address["together"]))
        if role := _TOGETHER[together]:
            self._open_room(
                replace(form, cards=form.cards or self.setup.current.starting_cards), role == "plays"
            )
        elif "players" in address:
            form.cards = form.cards or self.setup.current.starting_cards
            self._sit_down(form.deal())

    def _open_room(self, form: NewGame, opener_plays: bool) -> None:
        colour = next((seat.colour for seat in form.seats if opener_plays and seat.bot is None), None)
        self._enter_room(self.room.open(form.deal(), colour, seed_is_chosen=bool(form.seed.strip())))

    def _enter_room(self, key: str) -> None:
        """The parts that keep or load a whole game leave the page, and their actions with them."""
        self.table, self.setup.is_shown = self.room.table, False
        self.coach = Coach(self, self.table, self.trained)
        self.parts = (self.trained, self.table, self.coach, self.room)
        self.room.enter(key)

    def _look_back(self, place: dict[str, Any]) -> None:
        """To a note's moment, with its writer's view."""
        if isinstance(moment := place.get("moment"), int):
            writers = (note.get("seat") for note in self.match.notes if note["moment"] == moment)
            self.table.look_back(moment, place.get("seat", next(writers, None)))

    def update(self) -> None:
        """A reload comes back to the half-filled form, or to the moment that is being looked back on."""
        table = self.table
        if self.setup.is_shown:
            self.kept.slot.set_place({"form": self.setup.form.typed()})
        elif table.is_seated and not self.room.is_entered:
            place = {"moment": table.playback.index, "seat": table.curtain.seat}
            self.kept.slot.set_place(place if table.is_looking_back else {})

    def _sit_down(self, match: Match, kept: ShelfEntry | None = None, is_work: bool = False) -> None:
        """Until a game `is_work`, or a person has done something in it, only this tab keeps it."""
        match.game.moments()  # a game too long to show is refused before it takes the table
        self.setup.is_shown, self._cards_name = False, self._name_of(match.game.cards)
        self.kept.slot.start(kept)
        self._untouched = None if is_work else _marks_of_people(match)
        named = (
            (index, self._own_bots.get(seat.name))
            for index, seat in enumerate(match.seats)
            if seat.bot == USUAL_BOT
        )
        referee = Referee(OneScreen(match), {index: bot.make(index) for index, bot in named if bot})
        self.table.holds_bots = any(seat.bot in TRAINABLE for seat in match.seats)
        self.table.sit(referee)
        if self.table.holds_bots:
            self.trained.with_bot(Variant.of(self.table.snapshot.view), partial(self._let_play, referee))
        self.table.feedback.game_id = self.kept.slot.id
        watch(match.game, self.repaint)

    def _let_play(self, referee: Referee, learned: LearnedBot) -> None:
        referee.learned, self.table.holds_bots = learned, False
        self.table.run_bots()

    def _name_of(self, cards: CardSet) -> Phrase:
        if cards == self.setup.current.draft.cards:
            return self.setup.current.name
        return Phrase(
            "cardset.ours.shipped" if cards == shipped_cards() else "setup.saved_cards", n=len(cards)
        )

    def _carry_on(self, match: Match, kept: ShelfEntry | None) -> None:
        self._sit_down(match, kept, is_work=kept is None)
        self.table.playback.skip()

    def _keep(self) -> None:
        match = self.match
        if self._untouched is not None and self._untouched != _marks_of_people(match):
            self._untouched = None
        self.kept.slot.put(match.to_save(), match.label, lasting=self._untouched is None)

    def do_new_game(self, click: Click) -> None:
        self.setup.form, self.setup.is_shown = NewGame.like(self.match), True
        if self.setup.form.cards == self.setup.current.draft.cards:
            self.setup.form.cards = None

    def do_again(self, click: Click) -> None:
        if self.room.is_entered:
            self.room.play_again()
        elif self.match.game.is_over:
            self._sit_down(NewGame.like(self.match).deal())

    def body(self) -> Markup:
        table, coach = self.table, self.coach
        if self.room.is_entered:
            return self.room.html(self._table_in_room)
        if self.setup.is_shown:
            return self.setup.html(self.kept.html(self.room.ways_back()), table.is_seated)
        if table.shows_results:
            address = address_of(self.match, self.setup.current.starting_cards)
            again = self.render("again.html.j2", link=address and self.href("play", **address))
            return table.html(last_words=again + coach.buttons("end"), afterword=coach.review.html())
        tools = coach.buttons("tools") + self.render("cards_name.html.j2", name=self._cards_name)
        return table.html(tools, self.render("menu.html.j2") + coach.buttons("menu"))

    def _table_in_room(self, last_words: Markup) -> Markup:
        table, coach = self.table, self.coach
        if table.shows_results:
            return table.html(last_words=last_words + coach.buttons("end"), afterword=coach.review.html())
        return table.html(coach.buttons("tools"))

    def summary(self) -> str:
        if self.room.is_entered:
            return "in a room"
        form = self.setup.form
        return (
            f"new game for {len(form.seats)}, {form.length}" if self.setup.is_shown else self.match.summary()
        )


def _marks_of_people(match: Match) -> object:
    """What changes when a person moves, writes or has the game reviewed, but not when a bot moves."""
    has_review = "review" in record_of(match.game).table
    return match.undo_target(), len(match.notes), match.answers, has_review
