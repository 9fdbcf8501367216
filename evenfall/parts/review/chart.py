"""The coach's review: the chances over time, luck against play, and the turning points."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ...cards import prose_note
from ...explore.reviews import GameReview, Point
from ...explore.words import move_phrase
from ...match import Match
from .kept import KeptReview

_MOST_ROUND_LABELS = 10
# The share of the chart that a flag's number covers on a phone.
_FLAG_WIDTH = 0.11


class Curve(NamedTuple):
    """SVG paths in a square of side 100."""

    play: str
    luck: str
    band: str


def chart_values(match: Match, review: GameReview | KeptReview | None) -> dict[str, Any]:
    points = review.points if review else []
    length = max(1, len(match.game.moves))
    firsts = {point.round: point for point in reversed(points) if point.cause != "play"}
    names = [seat.label for seat in match.seats]
    return dict(  # noqa: C408
        review=review,
        prose=prose_note(match.game.cards),
        seats=match.seats,
        curves=[_curve(points, seat, length) for seat in range(len(names))] if points else [],
        rounds=sorted(firsts.values())[:: len(firsts) // _MOST_ROUND_LABELS + 1],
        tiers=flag_tiers([point.ply / length for point in review.turning_points] if review else []),
        along=lambda ply: f"{100 * ply / length:.2f}%",
        words=lambda move: move_phrase(move, match.game.cards, names),
    )


def flag_tiers(places: Sequence[float]) -> list[int]:
    """How many steps each flag is raised to clear those before it."""
    tiers: list[int] = []
    for place in places:
        taken = {tier for other, tier in zip(places, tiers, strict=False) if abs(place - other) < _FLAG_WIDTH}
        tiers.append(min(set(range(len(places))) - taken))
    return tiers


def _curve(points: Sequence[Point], seat: int, length: int) -> Curve:
    def place(point: Point, chance: float) -> str:
        return f"{100 * point.ply / length:.1f},{100 - 100 * chance:.1f}"

    paths = {"play": "", "luck": ""}
    for before, after in pairwise(points):
        paths[after.cause] += (
            f"M{place(before, before.wins[seat].value)} {place(after, after.wins[seat].value)}"
        )
    highs = [place(point, point.wins[seat].high) for point in points]
    lows = [place(point, point.wins[seat].low) for point in reversed(points)]
    return Curve(paths["play"], paths["luck"], f"M{' '.join(highs + lows)}Z")
