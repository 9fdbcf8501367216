"""The coach's review: the chances over time, luck against play, and the turning points."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ...cards import prose_note
from ...engine import Move
from ...explore.reviews import GameReview, Point, people_of
from ...explore.turning_points import TurningPoint
from ...game.game import game_from, record_of
from ...i18n import Phrase
from ...match import Match
from ...text import move_phrase
from .kept import KeptReview

_MOST_ROUND_LABELS, _MOST_MAIN_LANES = 10, 2
# The share of the chart that a flag's number covers on a phone.
_FLAG_WIDTH = 0.11


class SeatChart(NamedTuple):
    """One seat's chart. The paths are SVG, in a square of side 100. A flag is a number, a ply and a tier."""

    seat: int
    is_main: bool
    play: str
    luck: str
    area: str
    flags: list[tuple[int, int, int]]


def chart_values(match: Match, review: GameReview | KeptReview | None) -> dict[str, Any]:
    points, turning_points = (review.points, review.turning_points) if review else ([], [])
    length, everyone = max(1, len(match.game.moves)), range(len(match.seats))
    firsts = {point.round: point for point in reversed(points) if point.cause != "play"}
    firsts = {point.round: point for point in reversed(points)} | firsts
    people = review.seats if isinstance(review, GameReview) else people_of(match) or list(everyone)
    order = [*people, *(seat for seat in everyone if seat not in people)]
    main = people if len(people) <= _MOST_MAIN_LANES else []
    return dict(  # noqa: C408
        review=review,
        prose=prose_note(match.game.cards),
        seats=match.seats,
        people=people,
        unmoved=[seat for seat in main if all(point.seat != seat for point in turning_points)],
        lanes=[_lane(points, turning_points, seat, seat in main, length) for seat in order] if points else [],
        rounds=sorted(firsts.values())[:: len(firsts) // _MOST_ROUND_LABELS + 1],
        along=lambda ply: f"{100 * ply / length:.2f}%",
        words=lambda ply, move: _words(match, ply, move),
    )


def _words(match: Match, ply: int, move: Move) -> Phrase:
    """An option or a card that was looked at has its name only in its player's view."""
    view = None
    if move.verb not in ("play", "place", "activate", "end"):
        record = record_of(match.game)
        before = game_from(record._replace(moves=record.moves[:ply]))
        view = before.view(before.to_move)
    return move_phrase(move, match.game.cards, [seat.label for seat in match.seats], view)


def flag_tiers(places: Sequence[float]) -> list[int]:
    """How many steps each flag is raised to clear those before it."""
    tiers: list[int] = []
    for place in places:
        taken = {tier for other, tier in zip(places, tiers, strict=False) if abs(place - other) < _FLAG_WIDTH}
        tiers.append(min(set(range(len(places))) - taken))
    return tiers


def _lane(
    points: Sequence[Point], turning_points: Sequence[TurningPoint], seat: int, is_main: bool, length: int
) -> SeatChart:
    def place(point: Point) -> str:
        return f"{100 * point.ply / length:.1f},{100 - 100 * point.wins[seat].value:.0f}"

    paths = {"play": "", "luck": ""}
    for before, after in pairwise(points):
        if place(before) != place(after):
            paths[after.cause] += f"M{place(before)} {place(after)}"
    area = f"M0,100 {' '.join(dict.fromkeys(map(place, points)))} V100Z"
    own = [(number, point.ply) for number, point in enumerate(turning_points, start=1) if point.seat == seat]
    tiers = flag_tiers([ply / length for _, ply in own])
    flags = [(number, ply, tier) for (number, ply), tier in zip(own, tiers, strict=True)]
    return SeatChart(seat, is_main, paths["play"], paths["luck"], area, flags)
