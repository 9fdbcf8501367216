"""The company in a room: who holds which link, and what they have agreed. Its games are kept apart."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from ...schema import Format

ID_LENGTH = 8
_MOST_NEWS = 30

NewsKind = Literal["to_bot", "new_link", "undone", "refused", "lapsed"]


def new_key(room_id: str) -> str:
    """What a link holds: the room's id, and 128 random bits."""
    return room_id + secrets.token_hex(16)


def is_same_key(key: str, other: str) -> bool:
    return bool(key) and secrets.compare_digest(key.encode(errors="replace"), other.encode(errors="replace"))


@dataclass
class Member:
    """A person's place, known by its colour from one game to the next. It has no key while a bot keeps it."""

    colour: int
    key: str
    is_taken: bool = False
    is_named: bool = False
    game: int = 1  # they may still be at the results of one while the next has begun


@dataclass
class UndoRequest:
    """Seats in the latest game: `seat` asks that only `ply` moves stay."""

    seat: int
    ply: int
    reveals: bool
    waiting_for: list[int]


@dataclass
class News:
    """Something that everyone is told."""

    number: int
    kind: NewsKind
    colour: int


@dataclass
class Room:
    """`watch_key` shows the table with no hands. Games are numbered from 1, and `games` is the latest."""

    members: list[Member]
    watch_key: str
    opener_colour: int | None
    seed_is_chosen: bool
    has_begun: bool = False
    games: int = 1
    finished: list[int] = field(default_factory=list)
    stopped: list[int] = field(default_factory=list)
    undo: UndoRequest | None = None
    news: list[News] = field(default_factory=list)

    def member(self, colour: int | None) -> Member | None:
        return next((member for member in self.members if member.colour == colour), None)

    def holder(self, key: str) -> Member | None:
        return next((member for member in self.members if is_same_key(member.key, key)), None)

    def admits(self, key: str) -> bool:
        return is_same_key(self.watch_key, key) or self.holder(key) is not None

    @property
    def id(self) -> str:
        return self.watch_key[:ID_LENGTH]

    @property
    def opener_key(self) -> str:
        member = self.member(self.opener_colour)
        return member.key if member and member.key else self.watch_key

    @property
    def free(self) -> list[Member]:
        return [member for member in self.members if member.key and not member.is_taken]

    @property
    def ended(self) -> list[int]:
        """The games that have no secrets any more."""
        return sorted({*self.finished, *self.stopped})

    @property
    def is_playing(self) -> bool:
        return self.has_begun and self.games not in self.ended

    def announce(self, kind: NewsKind, colour: int) -> None:
        number = self.news[-1].number + 1 if self.news else 1
        self.news = [*self.news, News(number, kind, colour)][-_MOST_NEWS:]


ROOM = Format("evenfall-room", Room, has_kind=False)
