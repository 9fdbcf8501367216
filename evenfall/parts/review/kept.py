"""A finished review is kept in its game's save, so it comes back wherever that game does."""

from typing import NamedTuple, NotRequired, TypedDict
from zlib import crc32

from ...engine import Move
from ...errors import InputError
from ...explore.accounts import Account
from ...explore.estimates import Estimate
from ...explore.reviews import GameReview, Point
from ...explore.turning_points import TurningPoint
from ...game import Game
from ...game.game import game_from, record_of
from ...schema import Format


class KeptReview(NamedTuple):
    """What is drawn of a `GameReview`."""

    futures: int
    points: list[Point]
    accounts: list[Account]
    turning_points: list[TurningPoint]
    is_judged: bool  # by a bot that knew the game
    progress: float = 1


class _Stored(TypedDict):
    moves: int
    futures: int
    points: list[Point]
    accounts: list[Account]
    turning_points: list[tuple[int, int, int, str, str, Estimate, Estimate, Estimate]]
    judged: NotRequired[bool]


_FORMAT = Format("evenfall-stored", _Stored, has_kind=False)


def keep(review: GameReview, game: Game, is_judged: bool) -> None:
    stored = {
        name: _rounded(getattr(review, name)) for name in ("futures", "points", "accounts", "turning_points")
    }
    record_of(game).table["review"] = {"format": 1, "moves": _checksum(game), "judged": is_judged} | stored


def kept_review(game: Game) -> KeptReview | None:
    """None if there is none, or it is damaged or of other moves: it can be worked out again."""
    record = record_of(game)
    try:
        stored = _FORMAT.read(record.table["review"])
    except (KeyError, InputError):
        return None
    points, accounts = stored["points"], stored["accounts"]
    if stored["moves"] != _checksum(game) or {len(accounts), *(len(p.wins) for p in points)} != {
        game.players
    }:
        return None
    turning_points = []
    for ply, number, seat, played, better, *chances in stored["turning_points"]:
        before = game_from(record._replace(moves=record.moves[:ply]))
        if seat != before.to_move or not {played, better} <= {*before.legal_moves()}:
            return None
        turning_points.append(TurningPoint(ply, number, seat, Move(played), Move(better), *chances))
    is_drawable = all(point.cause in ("play", "luck") for point in points[1:])
    kept = KeptReview(stored["futures"], points, accounts, turning_points, stored.get("judged", False))
    return kept if is_drawable else None


def _checksum(game: Game) -> int:
    return crc32(";".join(game.moves).encode())


def _rounded(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return round(value, 5) if isinstance(value, float) else str(value) if isinstance(value, str) else value
