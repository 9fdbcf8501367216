"""The referee in a room. It acts for the holder of one link, and trusts nothing that their page sends."""

import secrets
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import category

from ...errors import fault
from ...i18n import clean
from ...match import LONGEST_NAME, Match, is_forced
from ..referee import Decision, Referee, Undo, stale_move
from ..snapshot import Snapshot
from .room import Member, UndoRequest, new_key
from .store import RoomStore

MOST_MOVES = 10_000
MOST_NOTES = 100  # of one person in one game
STAND_IN = "greedy"

_AT_ONCE_SECONDS = 0.03


class RoomReferee(Referee):
    def __init__(self, store: RoomStore, device: str) -> None:
        super().__init__(store)
        colours = [seat.colour for seat in store.read().seats]
        self.store, self.number = store, store.number
        self.seat = colours.index(store.member.colour) if store.member else None
        self.is_opener = store.rooms.is_opener(store.id, device)
        self._shown: Snapshot | None = None
        self._thoughts: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=10))

    def snapshot(self, seat: int | None, since: Snapshot | None = None) -> Snapshot:
        self._shown = super().snapshot(seat if seat == self.seat else None, since)
        return self._shown

    @property
    def is_in_play(self) -> bool:
        store = self.store
        return store.is_open and store.room.has_begun and self.number not in store.room.ended

    @contextmanager
    def _playing(self) -> Iterator[Match]:
        with self.store.changing() as match:
            if not self.is_in_play:
                raise stale_move()
            yield match

    def _member(self) -> Member:
        if not self.store.member:
            raise fault("room.fault.watching")
        return self.store.member

    # Moves

    def submit(self, seat: int | None, move: str, expected_ply: int, seconds: float | None = None) -> None:
        with self._playing() as match:
            self._check_nothing_was_undone(match)
            is_automatic = match.moves_itself
            if seat != self.seat and not is_automatic:
                raise stale_move()
            if expected_ply >= MOST_MOVES:
                raise fault("room.fault.moves", most=MOST_MOVES)
            super().submit(seat, move, expected_ply, seconds)
            if (request := self.store.room.undo) and (not is_automatic or match.game.is_over):
                self.store.room.undo = None
                self.store.room.announce("lapsed", match.seats[request.seat].colour)

    def _check_nothing_was_undone(self, match: Match) -> None:
        """An undo and another move would leave the same count of moves."""
        if self._shown and hash(match.game.moves[: self._shown.ply]) != self._shown.fingerprint:
            raise stale_move()

    def automatic_moves(self) -> Iterator[Decision]:
        return self._evenly_timed(super().automatic_moves())

    def _evenly_timed(self, decisions: Iterator[Decision]) -> Iterator[Decision]:
        """A bot that passed without a thought would show that it holds nothing to react with."""
        began = time.monotonic()
        for decision in decisions:
            seconds, thoughts = time.monotonic() - began, self._thoughts[decision.seat]
            if seconds > _AT_ONCE_SECONDS:
                thoughts.append(seconds)
            elif decision.move == "pass" and thoughts:
                time.sleep(secrets.choice(thoughts))
            yield decision
            began = time.monotonic()

    def drives(self) -> bool:
        return self.is_in_play and self.store.drives()

    # Undo

    def undo_offer(self, whole_move: bool = False) -> Undo | None:
        """Only the holder's own last decision. It `reveals` also if it crosses another person's."""
        match = self.store.read()
        game, crosses = match.game.copy(), False
        for ply in reversed(range(len(game.moves) if self.is_in_play else 0)):
            game.undo()
            view = game.view(game.to_move)
            if view.seat == self.seat and not (view.step if whole_move else is_forced(view)):
                return Undo(ply, crosses or match.reveals_since(ply))
            crosses |= view.seat != self.seat and view.seat in match.people
        return None

    def rewind(self, ply: int, expected_ply: int) -> None:
        """At once if it harms nobody. If it might, the other people are asked."""
        with self._playing() as match:
            self._check_nothing_was_undone(match)
            offers = (self.undo_offer(whole_move) for whole_move in (False, True))
            offer = next((offer for offer in offers if offer and offer.ply == ply), None)
            if offer is None or self.seat is None or expected_ply != len(match.game.moves):
                raise stale_move()
            if self.store.room.undo:
                raise fault("room.fault.undo_pending")
            others = [seat for seat in match.people if seat != self.seat]
            if offer.reveals and others:
                self.store.room.undo = UndoRequest(self.seat, ply, match.reveals_since(ply), others)
            else:
                match.rewind(ply)

    def answer_undo(self, ply: int, agrees: bool) -> None:
        """The asker's own refusal withdraws the request."""
        with self._playing() as match:
            room, colour = self.store.room, self._member().colour
            if not room.undo or room.undo.ply != ply:
                raise stale_move()
            if agrees:
                self._count_consent(match, self.seat)
            else:
                if self.seat != room.undo.seat:
                    room.announce("refused", colour)
                room.undo = None

    def _count_consent(self, match: Match, seat: int | None) -> None:
        room = self.store.room
        if request := room.undo:
            request.waiting_for = [other for other in request.waiting_for if other != seat]
            if not request.waiting_for:
                match.rewind(request.ply)
                room.undo = None
                room.announce("undone", match.seats[request.seat].colour)

    # What the people write

    def pin_note(self, seat: int | None, moment: int, text: str) -> None:
        with self.store.changing() as match:
            self._member()
            if sum(note["seat"] == self.seat for note in match.notes) >= MOST_NOTES:
                raise fault("room.fault.notes", most=MOST_NOTES)
            super().pin_note(self.seat, max(0, min(moment, len(match.game.moments()) - 1)), text)

    def answer(self, seat: int, fun: int | None, clear: int | None, change: str) -> None:
        if seat == self.seat and {fun, clear} <= {None, 1, 2, 3, 4, 5}:
            with self.store.changing():
                super().answer(seat, fun, clear, change)

    def rename(self, name: str) -> None:
        with self.store.changing() as match:
            self._member().is_named = True
            if self.seat is not None:
                # The host's terminal lists the names too.
                name = "".join(letter for letter in clean(name) if category(letter) not in ("Cc", "Cs"))
                match.seats[self.seat] = match.seats[self.seat]._replace(name=name[:LONGEST_NAME])

    # The company

    def take_seat(self) -> None:
        with self.store.changing():
            if member := self.store.member:
                member.is_taken = True
                self.store.room.has_begun |= not self.store.room.free

    def play_again(self, deal: Match) -> None:
        """Go on to the next game. `deal` is used only if nobody has begun one yet."""
        with self.store.changing():
            room, member = self.store.room, self.store.member
            if self.number not in room.ended:
                return
            if not member:
                self._check_opener()
            if room.games == self.number:
                room.games += 1
                self.store.rooms.add_game(self.store.id, room.games, deal)
            if member:
                member.game = room.games

    def hand_over(self, colour: int, to_bot: bool) -> None:
        """The old link stops working. It is refused while somebody is using it."""
        self._check_opener()
        with self.store.changing() as match:
            room = self.store.room
            member = room.member(colour)
            if member is None or self.number in room.ended or (to_bot and not member.key):
                raise stale_move()
            seat = [one.colour for one in match.seats].index(colour)
            if self.store.rooms.present(self.store.id)[member.key] and member.game == self.number:
                raise fault("room.fault.present", name=match.seats[seat].label)
            if member.is_taken or room.has_begun:
                room.announce("to_bot" if to_bot else "new_link", colour)
            if room.opener_colour == colour:
                room.opener_colour = None
            member.key, member.game = "" if to_bot else new_key(self.store.id), self.number
            member.is_taken = member.is_named = False
            match.seats[seat] = match.seats[seat]._replace(bot=STAND_IN if to_bot else None)
            room.has_begun |= not room.free
            if room.undo and room.undo.seat == seat:
                room.undo = None
            if to_bot:
                self._count_consent(match, seat)

    def stop(self) -> None:
        """End the latest game where it stands, so that it can be saved and reported on."""
        self._check_opener()
        with self.store.changing():
            room = self.store.room
            if room.is_playing:
                room.stopped.append(room.games)
                room.undo = None

    def _check_opener(self) -> None:
        if not self.is_opener:
            raise fault("room.fault.not_opener")
