"""Verbs for cards in play."""

from functools import lru_cache
from typing import Final

from .. import changes
from ..ability import effects_in
from ..cards import Card
from ..listening import report
from ..lookup import is_closed, open_sites, owner_of, site_of
from ..state import State
from ..steps import Step, steps_of
from .targets import OnCard, OnLocation, Verb


def _owner(state: State, card: Card) -> int:
    owner = owner_of(state, card)
    assert owner is not None
    return owner


def _cannot_ready(state: State, step: Step, card: Card) -> str | None:
    if card is step.source and step.effect.only.which != "this":
        return "readies_itself"
    owner = state.actor if step.is_plain else _owner(state, card)
    if not state.players[owner].exhausted & card.bit:
        return "already_ready"
    return "readied_once" if state.readied & card.bit else None


def _ready(state: State, step: Step, card: Card) -> None:
    state.players[_owner(state, card)].exhausted &= ~card.bit
    state.readied |= card.bit
    report(state, "readied", state.actor, card)


def _cannot_exhaust(state: State, step: Step, card: Card) -> str | None:
    return "already_exhausted" if state.players[_owner(state, card)].exhausted & card.bit else None


def _exhaust(state: State, step: Step, card: Card) -> None:
    owner = _owner(state, card)
    state.players[owner].exhausted |= card.bit
    report(state, "exhausted", state.actor, card, other=owner)


def _cannot_freeze(state: State, step: Step, card: Card) -> str | None:
    return "already_frozen" if state.marks.frozen & card.bit else None


def _freeze(state: State, step: Step, card: Card) -> None:
    owner = _owner(state, card)
    state.players[owner].exhausted |= card.bit
    state.mark(frozen=state.marks.frozen | card.bit)
    report(state, "froze", state.actor, card, other=owner)


def _destroy(state: State, step: Step, card: Card) -> None:
    owner = _owner(state, card)
    station = changes.leave_play(state, card, owner)
    state.discards += (card,)
    kind = "sacrificed" if step.effect.verb == "sacrifice" else "destroyed"
    report(state, kind, state.actor, card, station, other=owner)


def cannot_come_back(state: State, step: Step, card: Card) -> str | None:
    return "returned_once" if state.marks.returned & card.bit else None


def come_back(state: State, card: Card, seat: int) -> None:
    marks = state.marks
    state.players[seat].hand += (card,)
    state.mark(returned=marks.returned | card.bit, shown=marks.shown | card.bit)


def _return(state: State, step: Step, card: Card) -> None:
    owner = _owner(state, card)
    station = changes.leave_play(state, card, owner)
    come_back(state, card, owner)
    report(state, "returned", state.actor, card, station, other=owner)


def _seize(state: State, step: Step, card: Card) -> None:
    owner, taker = _owner(state, card), state.players[state.actor]
    loser = state.players[owner]
    taker.exhausted |= loser.exhausted & card.bit
    taker.stations += tuple([station for station in loser.stations if station[0] is card])
    loser.take_from_play(card)
    taker.put_in_play(card)
    report(state, "seized", state.actor, card, other=owner)


def _cannot_use(state: State, step: Step, card: Card) -> str | None:
    if not card.can_activate:
        return "no_activation"
    uses = any(effect.verb == "use" for effect in effects_in(card.ability.activate))
    return "not_lent" if uses or card.ability.once_a_game else None


@lru_cache(maxsize=1024)
def _borrowed_steps(lender: Card, user: Card) -> tuple[Step, ...]:
    return steps_of(lender.ability.activate, user)


def _use(state: State, step: Step, card: Card) -> None:
    report(state, "used", state.actor, card)
    # A Spell, a Structure or a Leader stands nowhere, so for them `here` stays the lender's.
    user = step.source if step.source is not None and step.source.is_stationed else card
    state.stack.extend(_borrowed_steps(card, user))


def _cannot_relocate(state: State, step: Step, card: Card) -> str | None:
    site = site_of(state, card)
    if not card.is_stationed:
        return "not_stationed"
    if site is not None and is_closed(state, site):
        return "stuck"
    return (
        None
        if any(other != site and not is_closed(state, other) for other in open_sites(state))
        else "nowhere_to_go"
    )


def _relocate(state: State, step: Step, card: Card) -> None:
    state.stack.append(_restation_step(card))


@lru_cache(maxsize=1024)
def _restation_step(unit: Card) -> Step:
    step = Step("restation", 1, unit)
    step.is_plain = False
    return step


def _cannot_station(state: State, step: Step, site: int) -> str | None:
    if step.source is None or owner_of(state, step.source) is None:
        return "not_in_play"
    return (
        "closed"
        if is_closed(state, site)
        else "stands_there"
        if site == site_of(state, step.source)
        else None
    )


def _station(state: State, step: Step, site: int) -> None:
    unit = step.source
    assert unit is not None
    player = state.players[_owner(state, unit)]
    player.stations = (*[station for station in player.stations if station[0] is not unit], (unit, site))
    report(
        state, "stationed" if step.op == "station" else "relocated", state.actor, unit, state.locations[site]
    )


_HARMS: Final = ("harms",)
_AS_COST: Final = ("harms", "cost")
_ONE_BY_ONE: Final = ("amount", "filter")

VERBS: Final[list[Verb]] = [
    OnCard("ready", "in_play", _ready, _cannot_ready),
    OnCard("exhaust", "in_play", _exhaust, _cannot_exhaust, "card.leaves", traits=_AS_COST, whose="opposing"),
    OnCard("freeze", "in_play", _freeze, _cannot_freeze, "card.leaves", traits=_HARMS, whose="opposing"),
    OnCard("destroy", "in_play", _destroy, None, "card.leaves", traits=_HARMS, whose="opposing"),
    OnCard("sacrifice", "in_play", _destroy, None, "card.leaves", traits=(*_AS_COST, "one_sided")),
    OnCard("return", "in_play", _return, cannot_come_back, "card.comes-back", traits=_AS_COST),
    OnCard("seize", "in_play", _seize, None, "card.leaves", traits=(*_HARMS, "one_sided"), whose="opposing"),
    OnCard(
        "use", "in_play", _use, _cannot_use, "card.borrow", takes=_ONE_BY_ONE, traits=("unfolds", "frees")
    ),
    OnCard(
        "relocate",
        "in_play",
        _relocate,
        _cannot_relocate,
        "card.station",
        ("card",),
        _ONE_BY_ONE,
        ("unfolds", "harms"),
    ),
]
STEPS: Final[list[Verb]] = [
    OnLocation("station", _station, _cannot_station, "card.station"),
    OnLocation("restation", _station, _cannot_station, "card.station", word="station"),
]
