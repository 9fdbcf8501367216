"""All that one seat may know of a match. Pages are drawn from this, and never from the game."""

from typing import Any, NamedTuple

from ..engine import Card, Event, View
from ..game import Moment
from ..match import Match, Seat


class Seen(NamedTuple):
    """An event and the table just after it. `hands` has everyone's once the game is over, and else none."""

    event: Event
    ply: int
    view: View
    hands: tuple[tuple[Card, ...], ...]


class Snapshot(NamedTuple):
    """`view` is the present, with the seat's legal moves. `ply` counts the moves made."""

    view: View
    ply: int
    history: tuple[Seen, ...]
    seats: tuple[Seat, ...]
    notes: tuple[dict[str, Any], ...]
    answers: dict[int, dict[str, Any]]
    moves_itself: bool  # a bot is to move, or a choice has one option
    fingerprint: int  # of the moves made
    follows_on: bool  # no move has been taken back since the earlier snapshot

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.bot is None]


def snapshot_of(match: Match, seat: int | None, since: Snapshot | None = None) -> Snapshot:
    game, moves = match.game, match.game.moves
    view = game.view(seat)
    follows_on = since is not None and since.fingerprint == hash(moves[: since.ply])
    is_same_sight = since and (since.view.seat, since.view.is_over) == (seat, view.is_over)
    known = since.history if since and follows_on and is_same_sight else ()
    new = (_seen(moment, seat, view.is_over) for moment in game.moments()[len(known) :])
    return Snapshot(
        view,
        len(moves),
        (*known, *new),
        tuple(match.seats),
        tuple(note for note in match.notes if view.is_over or note.get("seat") == seat),
        {answer["seat"]: answer for answer in match.answers},
        match.moves_itself,
        hash(moves),
        follows_on,
    )


def _seen(moment: Moment, seat: int | None, is_over: bool) -> Seen:
    if is_over:
        hands = tuple(player.hand for player in moment.state.players)
        return Seen(moment.event, moment.ply, moment.view(seat), hands)
    return Seen(moment.event.seen_by(seat), moment.ply, moment.view(seat), ())
