"""A room as one device shows it: the wait for guests, who is there, and what its opener can do."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from ...errors import InputError, fault
from ...i18n import Phrase
from ...match import LONGEST_NAME, Match, Seat
from ...table import Snapshot
from ...table.rooms import Listed, Member, News, RoomReferee, RoomStore
from ...text import event_phrase
from ..browser import Click, Visit
from ..panel import Dialog, Notice, Panel
from ..part import Part
from .bell import Bell
from .device import Device
from .links import RoomLinks, qr_code
from .table import RoomTable

BEAT_SECONDS = 5
# Polls keep a host from freeing a forgotten page's memory, so they stop when nothing has happened for long.
REST_AFTER_SECONDS = 30 * 60


class SeatStatus(NamedTuple):
    """A seat and how it stands: `bot`, `free`, `away`, `behind` (at the last game's results) or `here`."""

    seat: Seat
    member: Member | None
    state: str
    is_awaited: bool
    is_mine: bool


class RoomPart(Part):
    """After `enter`, a page lists `table` before this part, and draws it through `html`."""

    styles = ("room.css",)

    def __init__(self, panel: Panel, deal_like: Callable[[Match], Match]) -> None:
        super().__init__(panel)
        self._deal_like = deal_like
        self.device, self.table = Device(panel), RoomTable(panel)
        self.parts = (self.device,)
        self._referee: RoomReferee | None = None
        self._bell: Bell | None = None
        self._present: Counter[str] = Counter()
        self._checked_in = self._last_change = -float("inf")
        self._version: int | None = None
        self._visited: list[tuple[str, Listed]] = []
        self.is_entered = False
        self._news_told = 0
        self._is_resting = False

    @property
    def referee(self) -> RoomReferee:
        if self._referee is None:
            raise fault("room.fault.no_link")
        return self._referee

    def opened(self, visit: Visit) -> None:
        if self.device.kept.secret:
            with suppress(InputError):  # the page has other uses, and says why once a room is asked for
                self._visited = self.device.rooms.visited_by(self.device.kept.secret)

    def open(self, match: Match, colour: int | None, seed_is_chosen: bool) -> str:
        """Gives the key of the opener, who plays that colour, or else watches."""
        seat = next((seat for seat in match.people if match.seats[seat].colour == colour), None)
        return self.device.rooms.open(match, self.device.secret(), seat, seed_is_chosen)

    def enter(self, key: str) -> None:
        self.is_entered = True
        self.table.playback.opened(self.panel.visit)
        # In place of the address that opened the room, or a reload would open another.
        self.panel.browser.requests.append({"do": "enter", "href": self.panel.href("play", room=key)})
        self._join(key)
        self._news_told = max((news.number for news in self.referee.store.room.news), default=0)

    def _join(self, key: str) -> None:
        store = RoomStore(self.device.rooms, key)
        self._referee = RoomReferee(store, self.device.secret())
        self._check_in()
        self._referee.take_seat()
        self.table.is_seated, self.table.feedback.game_id = False, f"{store.id}-{store.number}"
        self.panel.clear()
        self.panel.jobs.drop_all()
        if self._bell:
            self._bell.stop()
        self._bell = Bell(self.panel, store) if self.panel.visit.origin else None

    def _check_in(self) -> None:
        self.device.rooms.check_in(self.referee.store.key, self.device.secret())
        self._checked_in = time.monotonic()

    def update(self) -> None:
        if self._referee is None:
            return
        store = self._referee.store
        store.read()
        if not store.is_open:
            self._leave()
        elif store.has_gone_on:
            self._join(store.key)
            self.panel.repaint()
        else:
            if store.room.has_begun and not self.table.is_seated:
                self._sit_down(self._referee)
            self._tell_news(store.room.news)
            self._keep_in_touch(store)

    def _sit_down(self, referee: RoomReferee) -> None:
        self.table.sit(referee, [] if referee.seat is None else [referee.seat])
        if self.table.snapshot.ply:
            self.table.playback.skip()
        self.panel.repaint()  # the parts before this one have yet to see the table

    def _leave(self) -> None:
        if self._bell:
            self._bell.stop()
        self._referee = self._bell = None
        self.table.is_seated = False
        self.panel.jobs.drop_all()
        self.panel.clear()

    def _tell_news(self, news: list[News]) -> None:
        if new := [one for one in news if one.number > self._news_told]:
            self._news_told = new[-1].number
            self.panel.notice = Notice([self._in_words(one) for one in new])

    def _in_words(self, news: News) -> Phrase:
        seat = next(seat for seat in self._seats if seat.colour == news.colour)
        return Phrase(f"room.news.{news.kind}", name=seat._replace(bot=None).label)

    def _keep_in_touch(self, store: RoomStore) -> None:
        now, version = time.monotonic(), store.rooms.version(store.id)
        if version != self._version:
            self._version, self._last_change = version, now
        if now - self._checked_in > BEAT_SECONDS - 1:
            self._check_in()
        self._present = store.rooms.present(store.id)
        self._is_resting = now - self._last_change > REST_AFTER_SECONDS
        if self._bell:
            awaits_bots = (
                self.table.is_seated and self.table.snapshot.moves_itself and self.referee.is_in_play
            )
            self._bell.ring_in(None if self._is_resting else 1 if awaits_bots else BEAT_SECONDS + 1)

    # Clicks

    def do_wake(self, click: Click) -> None:
        self._last_change = time.monotonic()

    def do_rename(self, click: Click) -> None:
        self.referee.rename(click.fields.get("name", ""))
        self.panel.dialog = None

    def do_chime(self, click: Click) -> None:
        self.device.toggle_chime()

    def do_company(self, click: Click) -> None:
        self.panel.dialog = Dialog(Phrase("room.company"), lambda: self._draw("company.html.j2"))

    def do_give_to_bot(self, click: Click) -> None:
        self.referee.hand_over(int(click.arg), to_bot=True)

    def do_new_link(self, click: Click) -> None:
        self.referee.hand_over(int(click.arg), to_bot=False)

    def do_ask_to_stop(self, click: Click) -> None:
        self.panel.ask("room.stop", act="stop_game")

    def do_stop_game(self, click: Click) -> None:
        self.panel.dialog = None
        self.referee.stop()

    def play_again(self) -> None:
        if self.referee.may_reveal:
            self.referee.play_again(self._deal_like(self.referee.reveal()))

    # Drawing

    @property
    def _seats(self) -> list[Seat]:
        return self.referee.store.seats

    @property
    def _in_play(self) -> Snapshot | None:
        return self.table.snapshot if self.table.is_seated and self.referee.is_in_play else None

    def _places(self) -> list[SeatStatus]:
        referee, room, snapshot = self.referee, self.referee.store.room, self._in_play
        awaited = room.undo.waiting_for if room.undo else [snapshot and snapshot.view.to_move]
        places = []
        for index, seat in enumerate(self._seats):
            member, state = room.member(seat.colour), "here"
            if seat.bot or member is None:
                state = "bot"
            elif not member.is_taken:
                state = "free"
            elif not self._present[member.key]:
                state = "away"
            elif member.game < referee.number:
                state = "behind"
            places.append(
                SeatStatus(seat, member, state, bool(snapshot) and index in awaited, index == referee.seat)
            )
        return places

    def _call(self) -> Phrase | None:
        """Why this device's player is wanted, if they are."""
        snapshot, undo = self._in_play, self.referee.store.room.undo
        if snapshot and undo and self.referee.seat in undo.waiting_for:
            return Phrase("room.call.undo")
        if snapshot and snapshot.view.legal and not snapshot.moves_itself:
            return Phrase("room.call.turn" if snapshot.view.turn == snapshot.view.seat else "room.call.react")
        return None

    def _latest(self) -> Phrase | None:
        """What another player has just done. On a phone the log is out of sight."""
        snapshot = self._in_play
        if not snapshot or not snapshot.ply or self.table.playback.cursor is not None:
            return None
        events = [seen.event for seen in snapshot.history[-20:] if seen.ply == snapshot.ply]
        if not events or events[0].seat == snapshot.view.seat:
            return None
        return event_phrase(events[0], [seat.label for seat in snapshot.seats], snapshot.view.seat)

    def _draw(self, template: str, **more: object) -> Markup:
        referee, store = self.referee, self.referee.store
        return self.render(
            template,
            room=store.room,
            number=store.number,
            me=store.member,
            my_seat=referee.seat,
            is_opener=referee.is_opener,
            has_ended=store.number in store.room.ended,
            places=self._places(),
            devices=self._present[store.key],
            news=[self._in_words(one) for one in store.room.news if one.kind in ("to_bot", "new_link")],
            links=RoomLinks(self.panel.visit),
            qr_code=qr_code,
            chimes=self.device.kept.chimes,
            longest_name=LONGEST_NAME,
            **more,
        )

    def ways_back(self) -> Markup:
        """Links to the rooms in which this browser has a game to finish."""
        return self.render("ways_back.html.j2", visited=self._visited)

    def html(self, table_html: Callable[[Markup], Markup]) -> Markup:
        """`table_html` draws the table, given the buttons that go under the winner."""
        if self._referee is None:
            return self.render("gone.html.j2")
        store = self._referee.store
        if not self.table.is_seated:
            body = self._draw("lobby.html.j2")
        elif store.number in store.room.stopped:
            scores, questions = self.table.snapshot.view.scores(), self.table.feedback.questions()
            body = self._draw("stopped.html.j2", scores=scores, questions=questions)
        else:
            body = table_html(self._draw("again.html.j2") if self.table.shows_results else Markup())
        return self._draw(
            "room.html.j2",
            body=body,
            is_seated=self.table.is_seated,
            ply=self.table.snapshot.ply if self.table.is_seated else "",
            call=self._call(),
            latest=self._latest(),
            beat_ms=0 if self._is_resting else BEAT_SECONDS * 1000,
        )
