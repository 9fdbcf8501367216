"""A short game against the gentle bot, with a guide who explains each thing as it first comes up."""

import json
import secrets
from dataclasses import replace
from typing import ClassVar

from markupsafe import Markup

from ...bots import make_bot
from ...engine import Move
from ...errors import InputError, fault
from ...i18n import Phrase
from ...match import Match, Seat
from ...render import Scene, emblem
from ...render.learn import LEARN_CSS
from ...teach import coach
from ...teach.course import FIRST_GAME
from ..browser import Click, Visit
from ..panel import Dialog, Notice
from ..table import MatchPanel
from . import staging
from .progress import STORED, Progress

_KEY, _FORMAT = "learn.first-game", 1
_TIPS_AT_ONCE = 2
_LEARNER = 0
_TABLE = "first-game"  # the element's id


class FirstGame(MatchPanel):
    styles: ClassVar[tuple[str, ...]] = (*MatchPanel.styles, *LEARN_CSS)
    stored: ClassVar[tuple[str, ...]] = (*MatchPanel.stored, STORED, _KEY)

    def __init__(
        self, lang: str | None = None, progress: Progress | None = None, seed: int | None = None
    ) -> None:
        super().__init__(_new_match(seed), lang)
        self.progress = progress or Progress()
        self._given: list[str] = []
        self._suggested: Move | None = None

    def opened(self, visit: Visit) -> None:
        self.progress.read(visit)
        problem = None
        try:
            if _KEY in visit.kept:
                self.match, self._given = _restored(visit.kept[_KEY])
        except InputError as error:
            problem = Notice([*error.faults, Phrase("first_game.dealt_afresh")], "fault")
        super().opened(visit)
        self.playback.skip()
        self.notice = problem
        if self.match.game.moves:
            self.browser.scroll_to(_TABLE)

    def changed(self) -> None:
        self._suggested = None
        # An untouched deal is not worth what it would overwrite.
        if self.match.game.moves or self._given:
            kept = {"format": _FORMAT, "save": self.match.to_save(), "tips": self._given}
            self.browser.keep(_KEY, json.dumps(kept, ensure_ascii=False))
        if self.match.game.is_over:
            self.progress.finish([FIRST_GAME], self.browser, self.visit)

    def tips(self) -> list[coach.Tip]:
        """None while the table is replaying or the bot is moving."""
        if self.playback.cursor is not None or self.match.moves_itself:
            return []
        game = self.match.game
        return coach.new_tips(game.view(_LEARNER), game.events(_LEARNER), self._given)[:_TIPS_AT_ONCE]

    def play(self, move: str) -> None:
        if self.why_not(move) is None:
            self._given += [tip.id for tip in self.tips()]
        super().play(move)

    def do_got_it(self, click: Click) -> None:
        self._given += [tip.id for tip in self.tips()]
        self.changed()
        self._show_table_at_first()

    def do_suggest(self, click: Click) -> None:
        if super().scene().legal:
            self._suggested = make_bot("greedy", 0).choose(self.match.game.view(_LEARNER))
            self._show_table_at_first()

    def _show_table_at_first(self) -> None:
        """The chapter's prose pushes the hand out of the window."""
        if not self.match.game.moves:
            self.browser.scroll_to(_TABLE)

    def do_tips(self, click: Click) -> None:
        view = self.match.game.view(_LEARNER)
        tips = [*(coach.tip_for(topic, view) for topic in self._given), *self.tips()]
        self.dialog = Dialog(Phrase("first_game.tips"), lambda: self.render("learn/tips.html.j2", tips=tips))

    def do_ask_to_deal(self, click: Click) -> None:
        again = Phrase("first_game.again")
        self.confirm(again, Phrase("first_game.again_question"), again, act="deal")

    def do_deal(self, click: Click) -> None:
        self._given = []
        self.browser.keep(_KEY, None)
        self.begin(_new_match(None))

    def scene(self) -> Scene:
        scene = super().scene()
        if self._suggested and scene.legal:
            return replace(scene, point_at=staging.move_marks(self._suggested))
        return scene

    def menu(self) -> Markup:
        return self.render("learn/first_game_menu.html.j2", is_over=self.match.game.is_over)

    def last_words(self) -> Markup:
        return self.menu()

    def body(self) -> Markup:
        table, scene = super().body(), self.scene()
        move = self._suggested if scene.legal else None
        return self.render(
            "learn/coach.html.j2",
            table=table,
            tips=self.tips(),
            suggestion=move and staging.move_phrase(move, scene.view, self.match.seats),
            can_suggest=bool(scene.legal),
            is_untouched=not self.match.game.moves,
            emblem=emblem,
        )

    def summary(self) -> str:
        game, bot = self.match.game, self.match.seats[1].bot
        due = coach.new_tips(game.view(_LEARNER), game.events(_LEARNER), self._given)
        return f"against {bot}, round {game.view(None).round}, next tip {due[0].id if due else 'none'}"


def _new_match(seed: int | None) -> Match:
    game = coach.kind_deal(secrets.randbits(32) if seed is None else seed)
    return Match(game, [Seat("", None, 0), Seat("", "gentle", 1)])


def _restored(text: str) -> tuple[Match, list[str]]:
    try:
        kept = json.loads(text)
        if kept["format"] > _FORMAT:
            raise fault("save.newer", format=kept["format"], known=_FORMAT)
        match, given = (
            Match.from_save(kept["save"]),
            [topic for topic in kept["tips"] if topic in coach.TOPICS],
        )
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError):
        raise fault("save.not_a_save") from None
    if match.people != [_LEARNER]:
        raise fault("save.damaged", part="seats")
    return match, given
