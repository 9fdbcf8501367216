"""The one way from a page to a match: each seat is given only its view, and makes only its own moves."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..bots import Bot, HardBot, LearnedBot, make_bot
from ..engine import Move
from ..engine.chance import derive
from ..errors import IllegalMove, fault
from ..game import Game
from ..game.game import record_of
from ..i18n import Phrase
from ..match import LONGEST_NOTE, Match, Seat, is_forced
from .snapshot import Snapshot, snapshot_of
from .stores import Store

TRAINABLE = ("learned", "hard")


class StaleMove(IllegalMove):
    """The game has gone on since the move was chosen."""


def stale_move() -> StaleMove:
    return StaleMove("turn.order", Phrase("table.stale"))


class Decision(NamedTuple):
    """The arguments of `Referee.submit`."""

    seat: int
    move: Move
    expected_ply: int


class Undo(NamedTuple):
    """`ply` moves would stay. It `reveals` if whoever then decides has since seen a hidden card."""

    ply: int
    reveals: bool


class Referee:
    def __init__(self, store: Store, own_bots: Mapping[int, Bot] | None = None) -> None:
        """`own_bots` play their seats in place of the bots that the match names."""
        self._store = store
        self._own_bots = own_bots or {}
        self.learned: LearnedBot | None = None  # in place of the shipped one, also as the judge of `hard`

    def snapshot(self, seat: int | None, since: Snapshot | None = None) -> Snapshot:
        """None is an onlooker. With an earlier snapshot as `since`, only what is new is worked out."""
        return snapshot_of(self._store.read(), seat, since)

    def submit(self, seat: int | None, move: str, expected_ply: int, seconds: float | None = None) -> None:
        """Make a move that was chosen after `expected_ply` others, and `seconds` of a person's thought."""
        with self._store.changing() as match:
            _check_ply(match.game, expected_ply)
            if refusal := _why_not(match.game, seat, move):
                raise refusal
            if seconds is not None:
                match.add_time(seconds)
            match.game.play(move)

    def why_not(self, seat: int | None, move: str) -> IllegalMove | None:
        return _why_not(self._store.read().game, seat, move)

    def automatic_moves(self) -> Iterator[Decision]:
        """The bots' moves, and choices with one option, up to a person's next decision.

        They are worked out on a copy, so that can be done in the background. Each is still to be submitted.
        """
        match = self._store.read()
        return self._decisions(match.game.copy(), match.seats[:])

    def _decisions(self, game: Game, seats: list[Seat]) -> Iterator[Decision]:
        seed = record_of(game).start["seed"]
        while (seat := game.to_move) is not None:
            view, name, ply = game.view(seat), seats[seat].bot, len(game.moves)
            if is_forced(view):
                move = view.legal[0]
            elif name:
                # A seed for each decision makes a bot repeat itself after an undo or a reload.
                move = (self._own_bots.get(seat) or self._bot(name, derive("bot", seed, ply))).choose(view)
            else:
                return
            game.play(move)
            yield Decision(seat, move, ply)

    def _bot(self, name: str, seed: int) -> Bot:
        if self.learned and name in TRAINABLE:
            return self.learned if name == "learned" else HardBot(seed, judge=self.learned)
        return make_bot(name, seed)

    def undo_offer(self, whole_move: bool = False) -> Undo | None:
        """What it takes to take back a person's last decision, or the whole move in progress."""
        match = self._store.read()
        ply = match.undo_target(whole_move)
        return None if ply is None else Undo(ply, match.game.is_over or match.reveals_since(ply))

    def rewind(self, ply: int, expected_ply: int) -> None:
        with self._store.changing() as match:
            _check_ply(match.game, expected_ply)
            match.rewind(ply)

    def pin_note(self, seat: int | None, moment: int, text: str) -> None:
        if text := text.strip()[:LONGEST_NOTE]:
            with self._store.changing() as match:
                match.notes.append({"moment": moment, "seat": seat, "text": text})

    def answer(self, seat: int, fun: int | None, clear: int | None, change: str) -> None:
        """A person's answers to the closing questions, in place of any earlier ones."""
        answer: dict[str, Any] = {"seat": seat, "change": change.strip()[:LONGEST_NOTE]}
        with self._store.changing() as match:
            answers = {old["seat"]: old for old in match.answers}
            match.answers = [*(answers | {seat: answer | {"fun": fun, "clear": clear}}).values()]

    @property
    def may_reveal(self) -> bool:
        return not self._store.keeps_secrets or self._store.read().game.is_over

    def reveal(self) -> Match:
        """The whole match, with every hand and the seed: for a save, a review or the what-if page."""
        if not self.may_reveal:
            raise fault("table.secret")
        return self._store.read()


def _check_ply(game: Game, expected: int) -> None:
    if len(game.moves) != expected:
        raise stale_move()


def _why_not(game: Game, seat: int | None, move: str) -> IllegalMove | None:
    """The engine's reasons speak of the mover's cards, so only the mover is given them."""
    if game.is_over or seat == game.to_move:
        return game.why_not(move)
    return IllegalMove("turn.order", Phrase("board.not_now"))
