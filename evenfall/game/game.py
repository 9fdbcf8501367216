"""`Game` checks every move, and remembers them."""

import secrets
from collections.abc import Callable
from typing import Any
from weakref import WeakMethod

from .. import engine, files
from ..cards import shipped_cards
from ..drawing import Drawn
from ..engine import CardSet, Event, Move, Rules, Score, State, View, apply, view_of
from ..engine.position import Position, position_of, state_from
from ..engine.refusals import explain
from ..engine.rules import AS_WRITTEN
from ..engine.state import OVER
from ..errors import IllegalMove, checked_seed, excerpt, fault, whole_number
from ..i18n import Phrase
from . import saves
from .chronicle import Chronicle, Moment

_CHECKPOINT_EVERY = 32


class Game(Drawn):
    """Deals, and runs up to seat 0's first decision. The same arguments and moves give the same game."""

    def __init__(
        self,
        players: int = 2,
        seed: int | None = None,
        cards: CardSet | None = None,
        rules: Rules | None = None,
    ) -> None:
        seed = secrets.randbits(48) if seed is None else checked_seed(seed)
        origin = engine.deal(players, seed, *_checked(cards, rules))
        self._begin(origin, {"players": len(origin.players), "seed": seed})

    @classmethod
    def from_position(
        cls, position: Position, cards: CardSet | None = None, rules: Rules | None = None, seed: int = 0
    ) -> "Game":
        """A game that starts in the main phase of this table. `seed` decides the reshuffles."""
        seed = checked_seed(seed)
        origin = state_from(position, *_checked(cards, rules), seed)
        game = cls.__new__(cls)
        game._begin(origin, {"position": position_of(origin), "seed": seed})
        return game

    def _begin(self, origin: State, start: dict[str, Any]) -> None:
        self._watchers: tuple[WeakMethod[Callable[[], None]], ...] = ()
        self._origin = origin
        self._start = start
        self._state = origin.copy()
        engine.start(self._state)
        self._moves: list[Move] = []
        self._checkpoints = [self._state.copy()]
        self._chronicle: Chronicle | None = None
        # Who sat where, and whatever else a page keeps with a save. The rules never read it.
        self._table: dict[str, Any] = {}

    @property
    def cards(self) -> CardSet:
        return self._state.cards

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def players(self) -> int:
        return len(self._state.players)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def to_move(self) -> int | None:
        state = self._state
        return None if state.phase == OVER else state.actor

    @property
    def is_over(self) -> bool:
        return self._state.phase == OVER

    def legal_moves(self) -> list[Move]:
        return list(self._state.legal)

    def play(self, move: Move | str) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        state = self._state
        if type(move) is not Move or move not in state.legal:
            move = self._legal_move(move)
        self._moves.append(move)
        apply(state, move)
        if self._watchers:
            self._tell_watchers()

    def _legal_move(self, move: object) -> Move:
        notation = " ".join(move.split()) if isinstance(move, str) else f"<{excerpt(move)}>"
        if notation not in self._state.legal:
            raise explain(self._state, notation)
        return Move(notation)

    def why_not(self, move: Move | str) -> IllegalMove | None:
        """The refusal that `play` would raise, if any."""
        try:
            self._legal_move(move)
        except IllegalMove as refusal:
            return refusal
        return None

    def undo(self) -> None:
        """Take back one move."""
        if not self._moves:
            raise IllegalMove("turn.order", Phrase("refusal.nothing_to_undo"))
        self._moves.pop()
        ply = len(self._moves)
        del self._checkpoints[ply // _CHECKPOINT_EVERY + 1 :]
        self._state = self._checkpoints[-1].copy()
        for made in range((len(self._checkpoints) - 1) * _CHECKPOINT_EVERY, ply):
            apply(self._state, self._moves[made])
            if (made + 1) % _CHECKPOINT_EVERY == 0:
                self._checkpoints.append(self._state.copy())
        if self._chronicle:
            self._chronicle.rewind(ply, self._state)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_watchers": ()}

    def copy(self) -> "Game":
        """An independent game with the same past and the same future."""
        twin = Game.__new__(Game)
        twin.__dict__ = self.__getstate__()
        twin._state = self._state.copy()
        twin._moves = self._moves[:]
        twin._checkpoints = self._checkpoints[:]
        twin._chronicle = None
        twin._table = self._table.copy()
        return twin

    __copy__ = copy

    def view(self, seat: int | None) -> View:
        """All that this seat may know, and nothing else. `None` is an onlooker."""
        if seat is not None and not (type(seat) is int and 0 <= seat < len(self._state.players)):
            seat = self._checked_seat(seat)
        return view_of(self._state, seat)

    def _checked_seat(self, seat: object) -> int:
        return whole_number(seat, Phrase("input.seat"), 0, self.players - 1)

    def events(self, seat: int | None = None, last_move: bool = False) -> list[Event]:
        """What has happened, as this seat saw it: in the whole game, or through the last move."""
        seat = None if seat is None else self._checked_seat(seat)
        first_ply = len(self._moves) if last_move else 0
        return [moment.event.seen_by(seat) for moment in self.moments() if moment.ply >= first_ply]

    def moments(self) -> list[Moment]:
        """The referee's record: every event, unfiltered, with the table as it then stood."""
        self._chronicle = self._chronicle or Chronicle(self._origin)
        return self._chronicle.catch_up(self._moves)[:]

    def scores(self) -> list[Score]:
        return engine.scores(self._state)

    def winners(self) -> list[int]:
        return engine.winners(self._state)

    def position(self) -> Position:
        return position_of(self._state)

    def save(self, path: files.FilePath) -> None:
        """Write the game to a file, unless it is too long to be loaded again."""
        content = saves.encode(record_of(self)).encode()
        if len(content) > files.MOST_BYTES:
            raise fault("file.too_big", path=str(path), most=files.MOST_BYTES // 1_000_000)
        files.write_bytes(path, content)

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.to_move} to move"
        totals = [score.total for score in self.scores()]
        return f"<Game: {self.players} players, round {self._state.round}, {status}, scores {totals}>"


def load(path: files.FilePath) -> Game:
    """The game in a save, with every move checked."""
    return game_from(saves.decode(files.read_bytes(path)))


def watch(game: Game, method: Callable[[], None]) -> None:
    """Call a bound method after each move and undo, while its object lives. Copies are not watched."""
    others = (watcher for watcher in game._watchers if watcher() not in (None, method))
    game._watchers = (*others, WeakMethod(method))


def record_of(game: Game) -> saves.Record:
    return saves.Record(game.cards, game.rules, game._start, list(game._moves), game._table)


def game_from(record: saves.Record) -> Game:
    seed = saves.part(record.start, "seed", int)
    if "position" in record.start:
        game = Game.from_position(record.start["position"], record.cards, record.rules, seed)
    else:
        game = Game(saves.part(record.start, "players", int), seed, record.cards, record.rules)
    for number, move in enumerate(record.moves, start=1):
        try:
            game.play(move)
        except IllegalMove as refusal:
            raise fault(
                "save.illegal_move", number=number, move=excerpt(move), reason=refusal.reason
            ) from None
    game._table = record.table
    return game


def _checked(cards: CardSet | None, rules: Rules | None) -> tuple[CardSet, Rules]:
    if not isinstance(cards, CardSet | None):
        raise fault("input.not_cards", value=excerpt(cards))
    if not isinstance(rules, Rules | None):
        raise fault("input.not_rules", value=excerpt(rules))
    return shipped_cards() if cards is None else cards, rules or AS_WRITTEN
