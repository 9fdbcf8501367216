"""What a move is sure to lead to, and what led to a reaction, worked out from a view."""

from collections.abc import Sequence

from .actions import apply
from .events import Event
from .moves import END, PASS, Move
from .view import View


def stranding_moves(view: View) -> dict[Move, int]:
    """The moves that tie up the mover's tokens, each with how many would stay off the locations.

    A move does so if it leaves none, or too few ever to pay any open location's power again.
    """
    if view.seat is None or view.step is not None or not view.legal:
        return {}
    me = view.players[view.seat]
    fees = [
        view.placing_power(view.seat, location)
        for site, location in enumerate(view.locations)
        if location and location.power_cost and not view.is_closed(site)
    ]
    enough = min(fees, default=1)
    table = view.sample()
    stranding = {}
    for move in view.legal:
        if move != END:
            state = table.copy()
            apply(state, move)
            while state.step is not None and state.actor == view.seat:
                apply(state, state.legal[0])
            player = state.players[view.seat]
            left = player.power + player.reserve
            if left < min(enough, me.power + me.reserve):
                stranding[move] = left
    return stranding


def free_gains(view: View) -> list[Move]:
    """The free activations that only gain, but none that would gain nothing."""
    if view.seat is None or view.step is not None or END not in view.legal:
        return []
    state, moves = view.sample(), []
    player = state.players[view.seat]
    for card in player.in_play:
        if card.ability.only_gains and card.activate_move in state.legal:
            before = player.power
            apply(state, card.activate_move)
            if END not in state.legal:  # a card answers it, so it is no longer a formality
                break
            if player.power > before:
                moves.append(card.activate_move)
    return moves


def reaction_cause(view: View, events: Sequence[Event]) -> Event | None:
    """The latest of the game's events that the viewer can now react to."""
    if view.progress.causes and view.legal and view.step is None:
        return view.progress.causes[-1]
    triggers = {view.cards[move.target].react_to for move in view.legal if move.verb == "react"}
    if view.legal == (PASS,):
        triggers = {trigger for trigger, _ in view.triggers}
    movers = (event for event in reversed(events if triggers else ()) if event.seat == view.turn)
    return next((event for event in movers if _trigger(event, view.seat) in triggers), None)


def _trigger(event: Event, seat: int | None) -> str:
    """What a seat's cards would call this event, if they can react to it."""
    if event.kind == "played" and event.card and event.card.type == "spell":
        return "spell"
    if event.kind == "removed" and event.other == seat:
        return "remove"
    return "place" if event.kind == "placed" else ""


def closes_now(view: View, site: int) -> bool:
    """Whether its clock has run out, so that it closes as this turn ends."""
    clock = view.clock(site)
    if clock is None or view.is_over:
        return False
    return clock.turns == 1 or (clock.pile is not None and (view.pile_size <= clock.pile or view.reshuffled))
