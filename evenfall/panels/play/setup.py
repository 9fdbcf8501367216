"""The form for a new game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from ...bots import BOTS
from ...engine import Rules
from ...engine.rules import FEWEST_PLAYERS, MAY_BE_NONE, MOST_PLAYERS, RANGES, TOKEN_SOURCES
from ...errors import InputError
from ...i18n import Phrase
from ...match import LONGEST_NAME, Match
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.part import Part
from ...parts.table.table import show_help
from ...parts.trained_bots import TrainedBots, Variant
from ...table.referee import TRAINABLE
from .duration import likely_minutes
from .new_game import NewGame

# Roughly from the weakest to the strongest.
_OFFERED_BOTS = ("random", "gentle", "easy", "greedy", "builder", "conqueror", "learned", "normal", "hard")


class SetupPart(Part):
    styles = ("setup.css",)
    typing_acts = ("edit",)

    def __init__(
        self,
        panel: Panel,
        trained: TrainedBots,
        sit_down: Callable[[Match], None],
        open_room: Callable[[NewGame, bool], None],
    ) -> None:
        """`open_room` is also told whether the opener plays."""
        super().__init__(panel)
        self._sit_down, self._open_room, self._trained = sit_down, open_room, trained
        self.form = NewGame()
        self.current = CurrentSet(panel)
        self.parts = (self.current,)
        self.is_shown = True

    def do_edit(self, click: Click) -> None:
        self.form.read_form(click.fields)

    def do_add_seat(self, click: Click) -> None:
        self.do_edit(click)
        self.form.add_seat()

    def do_remove_seat(self, click: Click) -> None:
        self.do_edit(click)
        self.form.remove_seat(click.arg)

    def do_current_cards(self, click: Click) -> None:
        self.do_edit(click)
        self.form.cards = None

    def do_start(self, click: Click) -> None:
        if self.is_shown:
            self._sit_down(self._filled_in(click).deal())

    def do_open_room(self, click: Click) -> None:
        self._open_room(self._filled_in(click), "watch" not in click.fields)

    def _filled_in(self, click: Click) -> NewGame:
        self.do_edit(click)
        return replace(self.form, cards=self.form.cards or self.current.cards)

    def do_keep_playing(self, click: Click) -> None:
        self.is_shown = False

    def do_how_to_play(self, click: Click) -> None:
        show_help(self.panel, {})

    def _minutes(self) -> Phrase | None:
        try:
            cards = self.form.cards or self.current.cards
            return likely_minutes(self.form.seats, cards, Rules.from_mapping(self.form.rules))
        except InputError:  # Start says what is wrong
            return None

    def _variant(self) -> Variant:
        form = self.form
        return Variant(form.cards or self.current.cards, len(form.seats), Rules.from_mapping(form.rules))

    @property
    def _seats_learned(self) -> bool:
        return any(seat.bot in TRAINABLE for seat in self.form.seats)

    def update(self) -> None:
        if self.is_shown and self._seats_learned:
            with suppress(InputError):
                self._trained.fetch(self._variant())

    def do_train_for_table(self, click: Click) -> None:
        self.do_edit(click)
        self._trained.go_and_train(self._variant())

    def _bot_note(self) -> Markup:
        with suppress(InputError):
            if self._seats_learned:
                return self._trained.note(self._variant(), "rival", "train_for_table")
        return Markup()

    def html(self, kept_games: Markup, has_game: bool) -> Markup:
        form = self.form
        bots = [*_OFFERED_BOTS, *(seat.bot for seat in form.seats)]
        return self.render(
            "setup.html.j2",
            form=form,
            bots=[name for name in dict.fromkeys(bots) if name in BOTS],
            minutes=self._minutes(),
            bot_note=self._bot_note(),
            ranges=RANGES,
            may_be_none=MAY_BE_NONE,
            token_sources=TOKEN_SOURCES,
            can_add=len(form.seats) < MOST_PLAYERS,
            can_remove=len(form.seats) > FEWEST_PLAYERS,
            longest_name=LONGEST_NAME,
            current=self.current,
            own_cards=form.cards not in (None, self.current.draft.cards),
            kept_games=kept_games,
            has_game=has_game,
        )
