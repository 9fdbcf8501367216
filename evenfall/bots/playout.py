"""Plays a table out to its end."""

from ..engine import State, apply
from .greedy import best_move
from .prices import PriceBook


def finish(state: State, book: PriceBook, most: int | None = None) -> int:
    """Greedy plays every seat, each seeing only its own hand, for up to `most` moves. Returns how many."""
    players, moves = state.players, 0
    while (legal := state.legal) and moves != most:
        moves += 1
        if len(legal) == 1:
            apply(state, legal[0])
        else:
            apply(state, best_move(book, state, players[state.actor].hand, len(state.pile)))
    return moves
