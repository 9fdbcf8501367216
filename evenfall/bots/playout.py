"""Plays a table out to its end."""

from ..engine import State, apply
from .greedy import best_move
from .outlook import almanac_for
from .styles import BALANCED, Style


def play_out(state: State, style: Style = BALANCED) -> State:
    """Greedy plays every seat, each seeing only its own hand. `state` is changed, and returned."""
    almanac, players = almanac_for(state.cards, style), state.players
    while legal := state.legal:
        if len(legal) == 1:
            apply(state, legal[0])
        else:
            apply(state, best_move(almanac, state, players[state.actor].hand, len(state.pile)))
    return state
