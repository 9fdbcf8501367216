"""Verbs for tokens and locations."""

from typing import Final

from .. import changes
from ..listening import report
from ..lookup import is_closed, open_sites
from ..reckoning import location_points
from ..sites import why_not_come, why_not_go
from ..state import State
from ..steps import Step
from .targets import Automatic, OnLocation, OnPair, Verb, here_of, why_not_here


def _cannot_place(state: State, step: Step, site: int) -> str | None:
    return why_not_come(state, site, state.actor) if state.players[state.actor].reserve else "no_token"


def _place(state: State, step: Step, site: int) -> None:
    changes.place_token(state, site)


def _cannot_lift(state: State, step: Step, site: int) -> str | None:
    return why_not_go(state, site, state.actor) if state.tokens[site][state.actor] else "no_own_token"


def _recall(state: State, step: Step, site: int) -> None:
    before = changes.add_token(state, site, state.actor, -1)
    state.players[state.actor].power += 1
    report(state, "recalled", state.actor, location=state.locations[site])
    changes.report_lead(state, site, before)


def _withdraw(state: State, step: Step, site: int) -> None:
    _take_off(state, site, state.actor, state.owner)


def _cannot_remove(state: State, step: Step, site: int, victim: int) -> str | None:
    if victim == state.actor:
        return "own_token"
    if not state.tokens[site][victim]:
        return "no_such_token"
    return why_not_here(state, step, site) or why_not_go(state, site, victim)


def _remove(state: State, step: Step, site: int, victim: int) -> None:
    _take_off(state, site, victim, state.actor)


def _take_off(state: State, site: int, victim: int, by: int) -> None:
    before = changes.add_token(state, site, victim, -1)
    state.players[victim].reserve += 1
    if by == victim:
        report(state, "withdrew", by, location=state.locations[site])
    else:
        changes.meet_trigger(state, "remove", by, victim)
        report(state, "removed", by, location=state.locations[site], other=victim)
    changes.report_lead(state, site, before)


def _cannot_move(state: State, step: Step, origin: int, site: int) -> str | None:
    return (
        _cannot_lift(state, step, origin)
        or ("same_location" if origin == site else None)
        or why_not_here(state, step, origin if step.effect.away else site)
        or why_not_come(state, site, state.actor)
    )


def _move(state: State, step: Step, origin: int, site: int) -> None:
    _carry(state, origin, site, state.actor)


def _carry(state: State, origin: int, site: int, seat: int) -> None:
    origin_before = changes.add_token(state, origin, seat, -1)
    before = changes.add_token(state, site, seat, 1)
    kind, other = ("moved", None) if seat == state.actor else ("shoved", seat)
    report(state, kind, state.actor, None, state.locations[site], 0, other, state.locations[origin])
    changes.report_lead(state, origin, origin_before)
    changes.report_lead(state, site, before)


def _cannot_shove(state: State, step: Step, site: int, victim: int) -> str | None:
    if victim == state.actor:
        return "not_own_token"
    if not state.tokens[site][victim]:
        return "no_such_token"
    obstacle = (why_not_here(state, step, site) if step.effect.away else None) or why_not_go(
        state, site, victim
    )
    can_land = any(_why_not_land(state, step, site, other, victim) is None for other in open_sites(state))
    return obstacle or (None if can_land else "nowhere_to_go")


def _shove(state: State, step: Step, site: int, victim: int) -> None:
    state.stack.append(step.followed_by("land", 1))


def _why_not_land(state: State, step: Step, origin: int, site: int, seat: int) -> str | None:
    if origin == site:
        return "same_location"
    return (None if step.effect.away else why_not_here(state, step, site)) or why_not_come(state, site, seat)


def _cannot_land(state: State, step: Step, site: int) -> str | None:
    memory = state.progress.memory
    assert memory.there is not None and memory.that_seat is not None
    return _why_not_land(state, step, memory.there, site, memory.that_seat)


def _land(state: State, step: Step, site: int) -> None:
    memory = state.progress.memory
    assert memory.there is not None and memory.that_seat is not None
    _carry(state, memory.there, site, memory.that_seat)


def _any_location(state: State, step: Step, site: int) -> str | None:
    return None


def _score(state: State, step: Step, site: int) -> None:
    location = state.locations[site]
    assert location is not None
    report(state, "counted", state.actor, location=location)
    for seat, points in enumerate(location_points(state, site)):
        changes.add_points(state, seat, location, points)


def _cannot_close(state: State, step: Step, site: int) -> str | None:
    return "closed" if is_closed(state, site) else None


def _close(state: State, step: Step, site: int) -> None:
    changes.close(state, site)


def _open(state: State, step: Step, amount: int) -> int:
    opened = min(amount, len(state.face_down))
    for _ in range(opened):
        state.remember(there=state.locations.index(None))
        changes.open_next_location(state)
    return opened


class _Place(OnLocation):
    def start(self, state: State, step: Step, amount: int) -> None:
        """`place N here` asks nothing, and says so when the reserve runs out."""
        if not step.effect.here or step.effect.up_to:
            super().start(state, step, amount)
            return
        site, placed = here_of(state, step), 0
        while site is not None and placed < amount and _cannot_place(state, step, site) is None:
            changes.place_token(state, site)
            placed += 1
        if site is not None and placed < amount:
            has_tokens = state.players[state.actor].reserve > 0
            report(
                state,
                "skipped" if has_tokens else "reserve_empty",
                state.actor,
                step.source if has_tokens else None,
            )
        if not step.is_plain:
            state.remember(done=placed, wanted=amount, there=site)


_OWN: Final = ("", "token", "own token")
_EVERY: Final = ("amount", "here", "all")
_EITHER_WAY: Final = ("amount", "here", "away")

VERBS: Final[list[Verb]] = [
    _Place("place", _place, _cannot_place, nouns=_OWN),
    OnPair("remove", "token", _remove, _cannot_remove, nouns=("", "token", "opposing token"), takes=_EVERY),
    OnPair("move", "route", _move, _cannot_move, nouns=_OWN, takes=_EITHER_WAY),
    OnLocation("recall", _recall, _cannot_lift, nouns=_OWN, takes=_EVERY, traits=("frees",)),
    OnLocation("withdraw", _withdraw, _cannot_lift, "card.others", ("own token",), _EVERY, ("frees", "cost")),
    OnPair(
        "shove", "token", _shove, _cannot_shove, "card.others", ("opposing token",), _EITHER_WAY, ("unfolds",)
    ),
    OnLocation("score", _score, _any_location, "score.markers", ("location",), ("here",)),
    OnLocation("close", _close, _cannot_close, "location.closes", ("location",), ("here",)),
    Automatic("open", _open, "location.opens", ("location", "next location")),
]
STEPS: Final[list[Verb]] = [OnLocation("land", _land, _cannot_land, "card.others", takes=())]
