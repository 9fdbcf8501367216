"""A game's events, found by replaying it when asked, so that plain play never pays for them."""

from typing import NamedTuple

from ..engine import Event, Move, State, View, apply, start, view_of
from ..errors import fault

# Each event keeps a table, so this bounds the memory. A long game of the shipped cards has about 1,000.
MOST_EVENTS = 300_000


class Moment(NamedTuple):
    """An event and the referee's table just after it. `ply` counts the moves made: 0 for the set-up."""

    event: Event
    ply: int
    state: State

    def view(self, seat: int | None) -> View:
        return view_of(self.state, seat)


class Chronicle:
    def __init__(self, origin: State) -> None:
        self.moments: list[Moment] = []
        self._ply = 0
        self._state = origin.copy()
        self._state.observer = self._record
        self._record(Event("set_up"))
        start(self._state)

    def catch_up(self, moves: list[Move]) -> list[Moment]:
        for move in moves[self._ply :]:
            if len(self.moments) > MOST_EVENTS:
                raise fault("input.too_eventful", most=MOST_EVENTS)
            self._ply += 1
            apply(self._state, move)
        return self.moments

    def rewind(self, ply: int, state: State) -> None:
        """Forget all after `ply` moves, when the game stood at `state`."""
        if ply < self._ply:
            self._ply = ply
            self._state = state.copy()
            self._state.observer = self._record
            self.moments = [moment for moment in self.moments if moment.ply <= ply]

    def _record(self, event: Event) -> None:
        snapshot = self._state.copy()
        snapshot.legal = ()
        if self.moments and snapshot.pile == (earlier := self.moments[-1].state.pile):
            snapshot.pile = earlier  # with a large set, piles would take most of the memory
        self.moments.append(Moment(event, self._ply, snapshot))
