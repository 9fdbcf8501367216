"""A short game against the gentle bot, with a guide."""

import secrets
from dataclasses import dataclass

from markupsafe import Markup

from ...errors import InputError
from ...i18n import Phrase, say
from ...match import Match, Seat
from ...parts.browser import Click, Visit
from ...parts.exercise import CourseProgress, ProgressPart
from ...parts.panel import Notice, Panel
from ...parts.shelf import ShelfEntry, Slot
from ...parts.table import TablePart
from ...schema import Format
from ...table import OneScreen, Referee
from ...teach import coach
from ...teach.course import FIRST_GAME
from .guide import Guide

SHELF_KIND = "lesson"


@dataclass(frozen=True)
class _Kept:
    tips: list[str]
    save: str


_KEPT = Format("evenfall-stored", _Kept, has_kind=False)


class FirstGame(Panel):
    def __init__(
        self, lang: str | None = None, progress: CourseProgress | None = None, seed: int | None = None
    ) -> None:
        super().__init__(lang)
        self.progress, self.slot = ProgressPart(self, progress), Slot(self, SHELF_KIND, page="learn")
        self.table = TablePart(self, self._keep)
        self.guide = Guide(self, self.table, self._keep)
        self.put_together(self.progress, self.slot, self.table, self.guide)
        self._sit_down(_new_match(seed), [])

    def opened(self, visit: Visit) -> None:
        self._sit_down(self.match, [])
        self.browser.scroll_to("first-game")  # the chapter's prose would push the hand out of the window
        if latest := self.slot.own or next(iter(self.slot.entries), None):
            self.slot.fetch(latest.key, self._carry_on)

    def _carry_on(self, entry: ShelfEntry) -> None:
        try:
            kept = _KEPT.loads(entry.content())
            match = Match.from_save(kept.save)
            if match.people != [0]:
                raise _KEPT.damaged(Phrase("schema.key", path="seats"))
        except InputError as error:
            self.slot.start()
            self.notice = Notice([*error.faults, Phrase("first_game.dealt_afresh")], "fault")
        else:
            self.slot.start(entry)
            self._sit_down(match, [topic for topic in kept.tips if topic in coach.TOPICS])
            self.table.playback.skip()

    def _sit_down(self, match: Match, tips_given: list[str]) -> None:
        match.seats[0] = match.seats[0]._replace(name=say(self.lang, "lesson.name.0"))
        self.match, self._was_over = match, match.game.is_over
        self.guide.given, self.guide.tips = tips_given, []
        self.table.sit(Referee(OneScreen(match)))

    def _keep(self) -> None:
        game = self.match.game
        # An untouched deal is not worth what it would overwrite.
        if game.moves or self.guide.given:
            self._shelve()
        if game.is_over and not self._was_over:
            self._was_over = True
            self.progress.finish([FIRST_GAME])

    def _shelve(self) -> None:
        self.slot.put(_KEPT.dumps(_Kept(self.guide.given, self.match.to_save())), Phrase("first_game.name"))

    def do_ask_to_deal(self, click: Click) -> None:
        again = Phrase("first_game.again")
        self.confirm(again, Phrase("first_game.again_question"), again, act="deal")

    def do_deal(self, click: Click) -> None:
        self._sit_down(_new_match(None), [])
        self._shelve()

    def body(self) -> Markup:
        menu = self.render("first_game_menu.html.j2", is_over=self.match.game.is_over)
        return self.guide.html(self.table.html(menu=menu, last_words=menu))

    def summary(self) -> str:
        due, view = self.guide.due(), self.table.snapshot.view
        return (
            f"against {self.match.seats[1].bot}, round {view.round}, next tip {due[0].id if due else 'none'}"
        )


def _new_match(seed: int | None) -> Match:
    game = coach.kind_deal(secrets.randbits(32) if seed is None else seed)
    return Match(game, [Seat("", None, 0), Seat("", "gentle", 1)])
