"""A room as the holder of one link finds it: the referee's second store."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...errors import fault
from ...match import Match, Seat
from .database import Rooms, people_of
from .room import ID_LENGTH, ROOM, Member, Room


class RoomStore:
    """It keeps one game, `number`: the one that the holder is at as it is made.

    `room` is as of the last `read`. Once the link stops working, `is_open` is false and nothing changes.
    """

    room: Room
    _match: Match

    def __init__(self, rooms: Rooms, key: str) -> None:
        self.rooms, self.key, self.id = rooms, key, key[:ID_LENGTH]
        self.number = 0
        self.is_open = bool(key.isascii())
        self.written: int | None = None  # the version that this store made last
        self._page = secrets.token_hex(4)
        self._version: int | None = -1
        self._is_changing = False
        self._catch_up()
        if not self.is_open:
            raise fault("room.fault.no_link")

    @property
    def keeps_secrets(self) -> bool:
        self._catch_up()
        return self.number not in self.room.stopped

    @property
    def member(self) -> Member | None:
        """None for a watcher."""
        return self.room.holder(self.key)

    @property
    def has_gone_on(self) -> bool:
        """The holder is at a later game now, which takes a new store."""
        return self.number != (self.member.game if self.member else self.room.games)

    @property
    def seats(self) -> list[Seat]:
        return self._match.seats

    def read(self) -> Match:
        self._catch_up()
        return self._match

    def _catch_up(self) -> None:
        if not self.is_open or self.rooms.version(self.id) == self._version:
            return
        with self.rooms.reading():
            room = self.rooms.room(self.id)
            if room is None or not room.admits(self.key):
                self.is_open = False
                return
            if self.number:
                game, moves = self._match.game, self.rooms.moves(self.id, self.number)
                shared = _shared(game.moves, moves)
                for _ in game.moves[shared:]:
                    game.undo()
                for move in moves[shared:]:
                    game.play(move)
                self._match = Match(game, **self.rooms.people(self.id, self.number))
            else:
                member = room.holder(self.key)
                self.number = member.game if member else room.games
                self._match = self.rooms.match(self.id, self.number)
            self.room, self._version = room, self.rooms.version(self.id)

    @contextmanager
    def changing(self) -> Iterator[Match]:
        """Changes to `room` are kept too. Inside another such block it is part of that one."""
        if self._is_changing:
            yield self._match
            return
        self._is_changing = True
        try:
            with self.rooms.writing():
                match = self.read()
                if not self.is_open:
                    raise fault("room.fault.no_link")
                moves, people, company = match.game.moves, people_of(match), ROOM.dumps(self.room)
                yield match
                if (moves, people, company) != (match.game.moves, people_of(match), ROOM.dumps(self.room)):
                    self._write(match, moves, people)
        finally:
            self._is_changing, self._version = False, -1  # what is in memory may not have been kept

    def _write(self, match: Match, old_moves: Sequence[str], old_people: str) -> None:
        rooms, moves = self.rooms, match.game.moves
        if moves != old_moves:
            shared = _shared(old_moves, moves)
            rooms.put_moves(self.id, self.number, shared, moves[shared:])
            self.drives(insist=True)
            if match.game.is_over:
                self.room.finished.append(self.number)
        if (people := people_of(match)) != old_people:
            rooms.put_people(self.id, self.number, people)
        rooms.put_room(self.id, self.room)
        self.written = rooms.version(self.id)

    def drives(self, insist: bool = False) -> bool:
        """Whether this page runs the bots. Whoever moved last does, until they fall silent."""
        return self.rooms.drive(self.id, self._page, insist)


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((ply for ply, (one, other) in pairs if one != other), min(len(first), len(second)))
