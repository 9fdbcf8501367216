"""Plays a table out to its end."""

from ..engine import State, apply
from .greedy import best_move
from .outlook import Almanac, almanac_for
from .styles import BALANCED, Style


def play_out(state: State, style: Style = BALANCED) -> State:
    """Greedy plays every seat, each seeing only its own hand. `state` is changed, and returned."""
    finish(state, almanac_for(state.cards, style))
    return state


def finish(state: State, almanac: Almanac, most: int | None = None) -> int:
    """Stops early after `most` moves. Returns how many it made."""
    players, moves = state.players, 0
    while (legal := state.legal) and moves != most:
        moves += 1
        if len(legal) == 1:
            apply(state, legal[0])
        else:
            apply(state, best_move(almanac, state, players[state.actor].hand, len(state.pile)))
    return moves
