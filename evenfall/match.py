"""A game at a table: who sits where, and what the people noted."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, TypedDict

from .bots import BOTS
from .engine import View
from .engine.moves import DONE
from .engine.rules import MOST_PLAYERS
from .errors import IllegalMove, InputError, fault
from .game import Game, saves
from .game.game import game_from, record_of
from .i18n import Phrase, clean, say

LONGEST_NAME, LONGEST_NOTE = 24, 2000


class Seat(NamedTuple):
    """`bot` is None for a person. A blank name is filled in by `label`, in the reader's language."""

    name: str
    bot: str | None
    colour: int

    @property
    def label(self) -> str | Phrase:
        if self.name:
            return self.name
        return Phrase(f"bot_name.{self.colour}" if self.bot else f"player_name.{self.colour}")


class _StoredSeat(TypedDict):
    name: str
    colour: int
    bot: NotRequired[str | None]


class _StoredNote(TypedDict):
    moment: int
    text: str


class _StoredAnswer(TypedDict):
    seat: int


class _StoredTable(TypedDict, total=False):
    """What a save's `table` must get right. A note or an answer keeps any other keys that it has."""

    seats: list[_StoredSeat]
    notes: list[_StoredNote]
    answers: list[_StoredAnswer]
    seconds: list[float]


def plain_seats(players: int) -> list[Seat]:
    return [Seat("", None, colour) for colour in range(players)]


@dataclass
class Match:
    """`notes`, `answers` and `seconds` are as `docs/formats.md` describes them."""

    game: Game
    seats: list[Seat]
    notes: list[dict[str, Any]] = field(default_factory=list)
    answers: list[dict[str, Any]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    @classmethod
    def from_save(cls, content: bytes | str) -> "Match":
        return cls.of(game_from(saves.decode(content)))

    @classmethod
    def salvaged(cls, content: bytes | str) -> "Match":
        """A damaged save, up to its last legal move."""
        record = saves.decode(content)
        game = game_from(record._replace(moves=[]))
        with suppress(IllegalMove):
            for move in record.moves:
                game.play(move)
        try:
            return cls.of(game)
        except InputError:
            return cls(game, plain_seats(game.players))

    @classmethod
    def of(cls, game: Game) -> "Match":
        """Seats the game as its save did, or else with people."""
        table = record_of(game).table
        stored = saves.part({"table": table}, "table", _StoredTable).get("seats", []) if table else []
        seats = [Seat(clean(one["name"])[:LONGEST_NAME], one.get("bot"), one["colour"]) for one in stored]
        seats = seats or plain_seats(game.players)
        colours = {seat.colour for seat in seats if seat.bot in (None, *BOTS)} & set(range(MOST_PLAYERS))
        if not len(seats) == len(colours) == game.players:
            raise fault("save.damaged", part="seats")
        return cls(game, seats, *(list(table.get(name, ())) for name in ("notes", "answers", "seconds")))

    def to_save(self) -> str:
        record = record_of(self.game)
        seats = [seat._asdict() for seat in self.seats]
        table = {"seats": seats, "notes": self.notes, "answers": self.answers, "seconds": self.seconds}
        return saves.encode(record._replace(table=record.table | table))

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def person_to_move(self) -> int | None:
        return self.game.to_move if self.game.to_move in self.people else None

    @property
    def moves_itself(self) -> bool:
        """Whether a bot is to move, or a choice has one option."""
        seat = self.game.to_move
        return seat is not None and (seat not in self.people or is_forced(self.game.view(seat)))

    @property
    def label(self) -> Phrase:
        key = "setup.shelved_over" if self.game.is_over else "setup.shelved"
        return Phrase(key, names=[seat.label for seat in self.seats], n=self.game.view(None).round)

    def summary(self) -> str:
        names = ", ".join(seat.name or say("en", f"player_name.{seat.colour}") for seat in self.seats)
        return f"{names}; {self.game!r}"

    def undo_target(self, whole_move: bool = False) -> int | None:
        """How many moves stay if a person's last decision, or the whole move in progress, is taken back."""
        game = self.game.copy()
        for ply in reversed(range(len(game.moves))):
            game.undo()
            view = game.view(game.to_move)
            if view.seat in self.people and not (view.step if whole_move else is_forced(view)):
                return ply
        return None

    def reveals_since(self, ply: int) -> bool:
        """Whether the person who made move `ply` has seen a hidden card since."""
        moments = self.game.moments()
        later = [moment.event for moment in moments if moment.ply > ply]
        game = self.game.copy()
        _rewind(game, ply)
        # Where a Spell can react from the hand, even a pass says something of that hand.
        telling = ("played", "discarded", *(("reacted", "passed") if game.cards.reacting_spells else ()))
        return any(event.reveals or (event.kind in telling and event.seat != game.to_move) for event in later)

    def rewind(self, ply: int) -> None:
        _rewind(self.game, ply)
        last = len(self.game.moments()) - 1
        self.notes = [note | {"moment": min(note["moment"], last)} for note in self.notes]
        del self.seconds[self._turns_begun() :]

    def add_time(self, seconds: float) -> None:
        """Count a person's thinking time towards the turn in progress."""
        turns = self._turns_begun()
        self.seconds += [0] * (turns - len(self.seconds))
        self.seconds[turns - 1] = round(self.seconds[turns - 1] + seconds, 1)

    def _turns_begun(self) -> int:
        moments = self.game.moments()
        from_position = moments[0].state.round > 0
        return from_position + sum(moment.event.kind == "turn" for moment in moments)


def _rewind(game: Game, ply: int) -> None:
    for _ in game.moves[ply:]:
        game.undo()


def is_forced(view: View) -> bool:
    """A choice with one option. If the others cannot tell that it has only one, haste would show them."""
    if view.step is None or len(view.legal) != 1:
        return False
    hidden = {"hand": view.hand, "looked": view.looking}.get(view.target, ())
    return len(hidden) <= (view.legal[0] != DONE)
