"""Whether a token can come to a location or go from it, and when a location closes."""

from typing import TYPE_CHECKING, NamedTuple

from .cards import Card
from .lookup import is_closed, seats_from, turn_number
from .reckoning import Viewpoint, modifier_totals, modifiers
from .state import State

if TYPE_CHECKING:
    from .view import View


class Clock(NamedTuple):
    """It closes as a turn ends with at most `pile` cards to draw, or when `turns` more have ended."""

    pile: int | None
    turns: int | None


def _is_limited(table: "State | View", site: int) -> bool:
    """Whether any card may have a say in which tokens come and go here."""
    location = table.locations[site]
    return table.cards.players_limit_tokens or (location is not None and location.limits_tokens)


def room_left(table: "State | View", site: int, seat: int | None = None) -> int | None:
    """How many more tokens fit, in all or of one seat. None is any number."""
    if not _is_limited(table, site):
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
    if is_closed(table, site):
        return "closed"
    if _is_limited(table, site):
        if room_left(table, site, seat) == 0:
            return "no_room"
        if modifier_totals(table, "block", site)[seat]:
            return "blocked"
    return None


def why_stuck(table: "State | View", site: int, seat: int) -> str | None:
    """Why no card at all can take a token of `seat` away."""
    if is_closed(table, site):
        return "closed"
    return "locked" if _is_limited(table, site) and modifier_totals(table, "lock", site)[seat] else None


def why_not_go(state: State, site: int, seat: int) -> str | None:
    """For a token of `seat`, by an effect of the card that is resolving."""
    if obstacle := why_stuck(state, site, seat):
        return obstacle
    if seat != state.owner:
        for unit, station in state.players[seat].stations:
            if station == site and unit.is_guard:
                return "guarded"
        if _is_limited(state, site) and modifier_totals(state, "guard", site)[seat]:
            return "sheltered"
    return None


def clock_of(table: "State | View", site: int) -> Clock | None:
    """None if the location is face down or closed, or has no clock."""
    location = table.locations[site]
    if location is None or not location.has_clock or is_closed(table, site):
        return None
    for opened, pile, turn in table.marks.openings:
        if opened is location:
            shares = _amounts(table, location, site, "closes_pile", table.turn)
            rounds = _amounts(table, location, site, "closes_rounds", table.turn)
            turns = [each * len(table.players) for each in rounds]
            turns += _amounts(table, location, site, "closes_turns", table.turn)
            return Clock(
                pile * max(shares) // 100 if shares else None,
                max(1, turn + min(turns) - turn_number(table)) if turns else None,
            )
    return None


def is_due_to_close(state: State, site: int) -> bool:
    """Asked as a turn ends."""
    clock, location = clock_of(state, site), state.locations[site]
    if clock is None or location is None:
        return False
    # A pile that was reshuffled in this turn has been empty in it.
    if clock.turns == 1 or (clock.pile is not None and (len(state.pile) <= clock.pile or state.reshuffled)):
        return True
    return "closes" in location.modifiers and any(
        _amounts(state, location, site, "closes", seat) for seat in seats_from(state, 0)
    )


def _amounts(table: "State | View", location: Card, site: int, kind: str, seat: int) -> list[int]:
    fixed = location.fixed_clocks.get(kind)
    if fixed is not None:
        return fixed
    leaves = Viewpoint(table, seat, location, site, seat).leaves(location.modifiers[kind])
    return [viewpoint.amount(effect) for effect, viewpoint in leaves if effect.verb == kind]
