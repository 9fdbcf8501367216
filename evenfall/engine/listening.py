"""Reports events to the observer, and to the cards that wait for them."""

from typing import TYPE_CHECKING, Any, Final

from .ability import ANY, Trigger
from .cards import Card
from .events import TRIGGERS, Event
from .lookup import seats_from, site_of
from .marks import Call, Memory
from .reckoning import Viewpoint, holder, holders, sides
from .state import MAIN, State

if TYPE_CHECKING:
    from .view import View

MOST_ANSWERS: Final = 20  # of one `when` clause in a turn, so that a turn always ends
# The lab has an event made for every token, and this skips the named tuple's slower constructor.
_new: Final[Any] = tuple.__new__
_EVENT: Final[Any] = Event
_LEAVING: Final = ("leave", "destroyed")


def report(
    state: State,
    kind: str,
    seat: int | None = None,
    card: Card | None = None,
    location: Card | None = None,
    amount: int = 0,
    other: int | None = None,
    origin: Card | None = None,
) -> None:
    if state.observer is None and not state.cards.listens:
        return
    is_heard = state.cards.listens and kind in state.cards.heard
    is_observed = state.is_observing(kind)
    if is_heard or is_observed:
        event: Event = _new(_EVENT, (kind, seat, card, location, amount, other, origin))
        if is_heard:
            _hear(state, event.seen_by(None))
        if is_observed and state.observer is not None:
            state.observer(event)


def report_control(state: State, before: list[int | None]) -> list[int | None]:
    """For sets in which more than tokens decide control, or cards wait for it. Returns the holders now."""
    now = holders(state)
    for site, owner in enumerate(now):
        if owner != before[site]:
            report(
                state, "control", owner, None, state.locations[site], max(sides(state, site)), before[site]
            )
    return now


def _hear(state: State, event: Event) -> None:
    if event.kind in state.cards.reacted_to and state.phase == MAIN and state.owner == state.turn:
        state.note(causes=(*state.progress.causes, event))
    if event.kind not in state.cards.answered:
        return
    if event.card is not None and event.other is not None and event.kind in TRIGGERS["leave"][0]:
        _call(state, event.card, event.other, event, True)
    for seat in seats_from(state, state.turn):
        player = state.players[seat]
        for card in (player.leader, *player.in_play):
            if card.when_steps:
                _call(state, card, seat, event, False)
    for location in state.locations:
        if location is not None and location.when_steps:
            _call(state, location, None, event, False)


def _call(state: State, card: Card, owner: int | None, event: Event, has_left: bool) -> None:
    for clause, when in enumerate(card.ability.whens):
        trigger = when.trigger
        is_own_leaving = has_left and trigger.kind in _LEAVING
        if has_left != is_own_leaving or (state.progress.frame.is_answer and not is_own_leaving):
            continue
        seat = _seat_for(state, card, trigger, event) if owner is None else owner
        answered = state.marks.answered
        is_spent = answered.count((card, clause)) >= (1 if when.once_a_turn else MOST_ANSWERS)
        if seat is not None and not is_spent and meets(state, trigger, event, card, seat):
            state.mark(answered=(*answered, (card, clause)))
            state.note(calls=(*state.progress.calls, Call(card, clause, seat, event)))


def _seat_for(state: State, location: Card, trigger: Trigger, event: Event) -> int | None:
    """A Location's `you` is whoever does the thing. What others do, it answers for its controller."""
    if trigger.kind in _LEAVING:
        return event.other
    if not TRIGGERS[trigger.kind][1]:
        return state.turn
    return (
        _party(trigger, event) if trigger.who != "opponent" else holder(state, state.site_of_card(location))
    )


def _party(trigger: Trigger, event: Event) -> int | None:
    return event.other if TRIGGERS[trigger.kind][1] == "other" else event.seat


def meets(table: "State | View", trigger: Trigger, event: Event, listener: Card, seat: int) -> bool:
    kinds, party_field = TRIGGERS[trigger.kind]
    if event.kind not in kinds or (trigger.kind == "start" and event.amount != 1):
        return False
    if party_field:
        party = _party(trigger, event)
        if party is None or (trigger.who != "anyone" and (party == seat) != (trigger.who == "you")):
            return False
    here = site_of(table, listener)
    if trigger.here and (here is None or event.location is not table.locations[here]):
        return False
    if event.card is listener and trigger.kind not in _LEAVING:
        return False
    owner = event.seat if event.other is None else event.other
    return trigger.only == ANY or (
        event.card is not None
        and Viewpoint(table, seat, listener, here, seat).fits(event.card, trigger.only, False, owner)
    )


def memory_of(state: State, event: Event, seat: int) -> Memory:
    """What `there`, `that player` and `that card` mean to a seat's card that answers an event."""
    others = [party for party in (event.seat, event.other) if party is not None and party != seat]
    there = None if event.location is None else state.site_of_card(event.location)
    return Memory(there=there, that_seat=others[0] if others else event.seat, that_card=event.card)
