"""Whether a token can come to a location or go from it, and when a location closes."""

from typing import TYPE_CHECKING, NamedTuple

from .ability import Body
from .lookup import is_closed, seats_from, turn_number
from .reckoning import Viewpoint, modifier_totals, modifiers
from .state import NO_MARKS, State

if TYPE_CHECKING:
    from .view import View


class Clock(NamedTuple):
    """It closes as a turn ends with at most `pile` cards to draw, or when `turns` more have ended."""

    pile: int | None
    turns: int | None


def room_left(table: "State | View", site: int, seat: int | None = None) -> int | None:
    """How many more tokens fit, in all or of one seat. None is any number."""
    if not table.cards.limits_tokens:
        return None
    tokens, left = table.tokens[site], []
    for effect, viewpoint in modifiers(table, "room", site):
        if viewpoint.seat == (seat or 0):
            left.append(viewpoint.amount(effect) - sum(tokens))
    for effect, viewpoint in modifiers(table, "room_each", site):
        if viewpoint.seat == seat:
            left.append(viewpoint.amount(effect) - tokens[viewpoint.seat])
    return max(0, min(left)) if left else None


def why_not_come(table: "State | View", site: int, seat: int) -> str | None:
    if table.marks is NO_MARKS and not table.cards.limits_tokens:
        return None
    if is_closed(table, site):
        return "closed"
    if table.cards.limits_tokens:
        if room_left(table, site, seat) == 0:
            return "no_room"
        if modifier_totals(table, "block", site)[seat]:
            return "blocked"
    return None


def why_not_go(state: State, site: int, seat: int) -> str | None:
    """For a token of `seat`, by an effect of the card that is resolving."""
    if state.marks is not NO_MARKS and is_closed(state, site):
        return "closed"
    is_limited = state.cards.limits_tokens
    if is_limited and modifier_totals(state, "lock", site)[seat]:
        return "locked"
    if seat != state.owner:
        for unit, station in state.players[seat].stations:
            if station == site and unit.is_guard:
                return "guarded"
        if is_limited and modifier_totals(state, "guard", site)[seat]:
            return "sheltered"
    return None


def clock_of(table: "State | View", site: int) -> Clock | None:
    """None if the location is face down or closed, or has no clock."""
    for location, pile, turn in table.marks.openings:
        if location is table.locations[site] and not is_closed(table, site):
            shares = _amounts(table, site, "closes_pile", table.turn)
            turns = _amounts(table, site, "closes_turns", table.turn)
            turns += [
                rounds * len(table.players) for rounds in _amounts(table, site, "closes_rounds", table.turn)
            ]
            return Clock(
                pile * max(shares) // 100 if shares else None,
                max(1, turn + min(turns) - turn_number(table)) if turns else None,
            )
    return None


def is_due_to_close(state: State, site: int) -> bool:
    """Asked as a turn ends."""
    clock = clock_of(state, site)
    if clock is None:
        return False
    # A pile that was reshuffled in this turn has been empty in it.
    if clock.turns == 1 or (clock.pile is not None and (len(state.pile) <= clock.pile or state.reshuffled)):
        return True
    return any(_amounts(state, site, "closes", seat) != [] for seat in seats_from(state, 0))


def _amounts(table: "State | View", site: int, kind: str, seat: int) -> list[int]:
    location = table.locations[site]
    assert location is not None
    body: Body = location.modifiers.get(kind, ())
    leaves = Viewpoint(table, seat, location, site, seat).leaves(body) if body else []
    return [viewpoint.amount(effect) for effect, viewpoint in leaves if effect.verb == kind]
