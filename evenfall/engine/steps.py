"""The steps that resolve without a choice. Those with one are in `legality.OPTIONS`."""

from collections.abc import Callable
from typing import Final

from . import changes
from .cards import Step
from .events import Event
from .state import State


def _gain(state: State, step: Step, amount: int) -> None:
    changes.gain(state, amount)


def _draw(state: State, step: Step, amount: int) -> None:
    changes.draw(state, amount)


def _place_here(state: State, step: Step, amount: int) -> None:
    player = state.players[state.actor]
    site = player.station_of(step.source)
    if site is None:
        return
    possible = min(amount, player.reserve)
    for _ in range(possible):
        changes.place_token(state, site)
    if possible < amount and state.observer:
        state.observer(Event("reserve_empty", state.actor))


def _place_paid(state: State, step: Step, amount: int) -> None:
    changes.place_token(state, state.site_of_card(step.source), state.rules.place_from == "power")


def _announce_upkeep(state: State, step: Step, amount: int) -> None:
    if state.observer:
        state.observer(Event("upkeep", state.actor, step.source))


def _finish_spell(state: State, step: Step, amount: int) -> None:
    assert state.spell is not None
    state.discards += (state.spell,)
    state.spell = None
    if state.observer:
        state.observer(Event("spell_done", state.actor, step.source))


AUTOMATIC: Final[dict[str, Callable[[State, Step, int], None]]] = {
    "gain": _gain,
    "draw": _draw,
    "place_here": _place_here,
    "place_paid": _place_paid,
    "upkeep": _announce_upkeep,
    "finish_spell": _finish_spell,
}
