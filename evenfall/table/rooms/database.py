"""The file that holds all rooms. Each page's process opens it for itself, so a room needs no server."""

import json
import os
import re
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from ...errors import excerpt, fault
from ...game import saves
from ...game.game import game_from, record_of
from ...match import Match, Seat
from .room import ID_LENGTH, ROOM, Member, Room, new_key

MOST_ROOMS, MOST_ROOMS_EACH = 500, 100
MOST_GAMES = 50
MOST_MEGABYTES, MOST_DEAL_MEGABYTES = 200, 2
AWAY_SECONDS = 15
# `evenfall serve` tells its kernels here where other devices reach it. It is empty if they cannot.
ADDRESS_VARIABLE = "EVENFALL_ADDRESS"

_MOST_DEVICES = 8  # that are remembered for one link
_DRIVER_SECONDS = 3
_LOCK_SECONDS = 6


def data_folder() -> Path:
    return Path(os.environ.get("EVENFALL_DATA") or user_data_path("evenfall", appauthor=False))


class Listed(NamedTuple):
    """What is known of a room without playing its games through. `seats` are those of the latest."""

    id: str
    opened: float
    room: Room
    seats: list[Seat]


class Rooms:
    """A `device` is a browser's own secret, of which only a hash is kept. One thread may use an instance."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / "rooms.sqlite"
        with self._failures():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # it holds every link and every hand
            self._db = sqlite3.connect(self.path, _LOCK_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        ROOM.refuse_newer(self._pragma("user_version"))
        # A move is on the disk before anyone is shown it.
        for setting in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            self.ask(f"PRAGMA {setting}")
        if not self._pragma("user_version"):
            with self.writing():
                if not self._pragma("user_version"):
                    for statement in Path(__file__).with_name("tables.sql").read_text("utf-8").split(";"):
                        self.ask(statement)
                    self.ask(f"PRAGMA user_version = {ROOM.version}")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise fault("room.fault.store", cause=getattr(error, "strerror", None) or str(error)) from None

    def ask(self, statement: str, *values: object) -> list[Any]:
        with self._failures():
            return self._db.execute(statement, values).fetchall()

    def _pragma(self, name: str) -> int:
        return int(self.ask(f"PRAGMA {name}")[0][0])

    @contextmanager
    def writing(self, lock: str = "IMMEDIATE") -> Iterator[None]:
        """All or nothing, with other writers held off. Inside another such block it is part of that one."""
        if self._db.in_transaction:
            yield
            return
        self.ask(f"BEGIN {lock}")
        try:
            yield
            self.ask("COMMIT")
        finally:
            self._db.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Everything read is of one moment."""
        with self.writing("DEFERRED"):
            yield

    def token(self) -> str:
        """What a shared server's address holds. It is kept, so that the address outlives a restart."""
        path = self.path.with_name("share-token")
        with self.writing(), self._failures():
            path.touch(0o600)
            if not re.fullmatch(b"[0-9a-f]{32}", path.read_bytes()):
                path.write_bytes(secrets.token_hex(16).encode())
            return path.read_text("ascii")

    # Rooms

    def open(self, match: Match, device: str, seat: int | None, seed_is_chosen: bool = False) -> str:
        """Make a room for a new deal, with its opener in `seat`, or watching. Gives the opener's key."""
        room_id, opener = secrets.token_hex(ID_LENGTH // 2), _hashed(device)
        members = [
            Member(one.colour, new_key(room_id), index == seat, bool(one.name))
            for index, one in enumerate(match.seats)
            if one.bot is None
        ]
        room = Room(
            members, new_key(room_id), None if seat is None else match.seats[seat].colour, seed_is_chosen
        )
        room.has_begun = not room.free
        with self.writing():
            ((rooms, own),) = self.ask("SELECT count(*), total(opener = ?) FROM rooms", opener)
            if own >= MOST_ROOMS_EACH:
                raise fault("room.fault.own_rooms", most=MOST_ROOMS_EACH)
            if rooms >= MOST_ROOMS:
                raise fault("room.fault.rooms", most=MOST_ROOMS)
            self.ask(
                "INSERT INTO rooms (id, opener, opened, company) VALUES (?, ?, ?, ?)",
                *(room_id, opener, time.time(), ROOM.dumps(room)),
            )
            self.add_game(room_id, 1, match)
        return room.opener_key

    def version(self, room_id: str) -> int | None:
        """It grows with every change. None if there is no such room."""
        return next(
            (int(row[0]) for row in self.ask("SELECT version FROM rooms WHERE id = ?", room_id)), None
        )

    def room(self, room_id: str) -> Room | None:
        rows = self.ask("SELECT company FROM rooms WHERE id = ?", room_id) if room_id.isascii() else []
        return ROOM.loads(rows[0][0]) if rows else None

    def put_room(self, room_id: str, room: Room) -> None:
        self.ask(
            "UPDATE rooms SET company = ?, version = version + 1 WHERE id = ?", ROOM.dumps(room), room_id
        )

    def is_opener(self, room_id: str, device: str) -> bool:
        return bool(self.ask("SELECT 1 FROM rooms WHERE id = ? AND opener = ?", room_id, _hashed(device)))

    def listed(self, room_id: str) -> Listed:
        with self.reading():
            if (room := self.room(room_id)) is None:
                raise fault("room.fault.gone", room=excerpt(room_id))
            ((opened,),) = self.ask("SELECT opened FROM rooms WHERE id = ?", room_id)
            return Listed(room_id, opened, room, self.people(room_id, room.games)["seats"])

    def opened_by(self, device: str | None) -> list[Listed]:
        """The newest first. None stands for anybody, and is for the host's own command line."""
        opener = None if device is None else _hashed(device)
        with self.reading():
            ids = self.ask(
                "SELECT id FROM rooms WHERE opener = coalesce(?, opener) ORDER BY opened DESC", opener
            )
            return [self.listed(room_id) for (room_id,) in ids]

    def delete(self, room_id: str) -> None:
        self.ask("DELETE FROM rooms WHERE id = ?", room_id)

    # Games

    def add_game(self, room_id: str, number: int, match: Match) -> None:
        deal = saves.encode(record_of(match.game)._replace(moves=[], table={}))
        pages = self._pragma("page_count") - self._pragma("freelist_count")
        if number > MOST_GAMES:
            raise fault("room.fault.games", most=MOST_GAMES)
        if len(deal.encode()) > MOST_DEAL_MEGABYTES * 1e6:
            raise fault("room.fault.deal", most=MOST_DEAL_MEGABYTES)
        if pages * self._pragma("page_size") + len(deal.encode()) > MOST_MEGABYTES * 1e6:
            raise fault("room.fault.bytes", most=MOST_MEGABYTES)
        self.ask("INSERT INTO games VALUES (?, ?, ?, ?)", room_id, number, people_of(match), deal)
        self.put_moves(room_id, number, 0, match.game.moves)

    def match(self, room_id: str, number: int) -> Match:
        with self.reading():
            ((deal,),) = self.ask("SELECT deal FROM games WHERE room = ? AND number = ?", room_id, number)
            record = saves.decode(deal)._replace(moves=self.moves(room_id, number))
            return Match(game_from(record), **self.people(room_id, number))

    def saves(self, room_id: str, in_play: bool = False) -> list[tuple[str, bytes]]:
        """Names and contents, of the games that have ended. The one `in_play` must reach no browser."""
        with self.reading():
            listed = self.listed(room_id)
            day = time.strftime("%Y-%m-%d", time.localtime(listed.opened))
            return [
                (f"evenfall-{day}-{room_id}-{number}.json", self.match(room_id, number).to_save().encode())
                for number in ([listed.room.games] * listed.room.is_playing if in_play else listed.room.ended)
            ]

    def people(self, room_id: str, number: int) -> dict[str, Any]:
        """The fields of a `Match` but its game."""
        ((text,),) = self.ask("SELECT people FROM games WHERE room = ? AND number = ?", room_id, number)
        people: dict[str, Any] = json.loads(text)
        return people | {"seats": [Seat(**seat) for seat in people["seats"]]}

    def put_people(self, room_id: str, number: int, people: str) -> None:
        self.ask("UPDATE games SET people = ? WHERE room = ? AND number = ?", people, room_id, number)

    def moves(self, room_id: str, number: int) -> list[str]:
        rows = self.ask("SELECT move FROM moves WHERE room = ? AND game = ? ORDER BY ply", room_id, number)
        return [move for (move,) in rows]

    def put_moves(self, room_id: str, number: int, first_ply: int, moves: Sequence[str]) -> None:
        """In place of all from that ply on."""
        self.ask("DELETE FROM moves WHERE room = ? AND game = ? AND ply >= ?", room_id, number, first_ply)
        for ply, move in enumerate(moves, first_ply):
            self.ask("INSERT INTO moves VALUES (?, ?, ?, ?)", room_id, number, ply, str(move))

    # Who is there

    def check_in(self, key: str, device: str) -> None:
        room_id = key[:ID_LENGTH]
        with self.writing():
            self.ask(
                "REPLACE INTO visits SELECT id, ?, ?, ? FROM rooms WHERE id = ?",
                *(key, _hashed(device), time.time(), room_id),
            )
            self.ask(
                "DELETE FROM visits WHERE room = ?1 AND key = ?2 AND device NOT IN"
                " (SELECT device FROM visits WHERE room = ?1 AND key = ?2 ORDER BY seen DESC LIMIT ?3)",
                *(room_id, key, _MOST_DEVICES),
            )

    def present(self, room_id: str) -> Counter[str]:
        """On how many devices each key's page is open."""
        rows = self.ask(
            "SELECT key FROM visits WHERE room = ? AND seen > ?", room_id, time.time() - AWAY_SECONDS
        )
        return Counter(key for (key,) in rows)

    def visited_by(self, device: str) -> list[tuple[str, Listed]]:
        """The keys that this device has used and that still work, the latest first."""
        with self.reading():
            rows = self.ask(
                "SELECT room, key FROM visits WHERE device = ? ORDER BY seen DESC", _hashed(device)
            )
            found = [(key, self.listed(room_id)) for room_id, key in rows]
        return [(key, listed) for key, listed in found if listed.room.admits(key)]

    def drive(self, room_id: str, page: str, insist: bool = False) -> bool:
        """One page at a time runs a room's bots, for as long as it keeps asking to."""
        now = time.time()
        rows = self.ask("SELECT driver, driver_until - ? FROM rooms WHERE id = ?", now, room_id)
        driver, seconds_left = rows[0] if rows else ("", 0)
        if driver != page and not insist and 0 < seconds_left <= _DRIVER_SECONDS + 1:
            return False
        if driver != page or seconds_left < _DRIVER_SECONDS - 1:
            until = now + _DRIVER_SECONDS
            self.ask("UPDATE rooms SET driver = ?, driver_until = ? WHERE id = ?", page, until, room_id)
        return True


def people_of(match: Match) -> str:
    seats = [seat._asdict() for seat in match.seats]
    return json.dumps(
        {"seats": seats, "notes": match.notes, "answers": match.answers, "seconds": match.seconds}
    )


def _hashed(device: str) -> str:
    return sha256(device.encode(errors="replace")).hexdigest()
