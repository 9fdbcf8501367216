"""One game for OpenSpiel: the referee's table, and what each seat remembers of it."""

from copy import copy

from ..engine import Event, Move, State, apply, view_of
from ..engine.refusals import explain
from .observations import describe, ids


class Episode:
    def __init__(self, state: State) -> None:
        self.state = state
        self._moves = ""
        # For each seat, every hand that it has held and all that it has looked at, by number of moves.
        self._hands = [f"0: {ids(player.hand)}" for player in state.players]
        self._ply = 0

    def play(self, move: Move) -> None:
        state = self.state
        if move not in state.legal:
            raise explain(state, move)
        before = [player.hand for player in state.players]
        seen: list[Event] = []
        state.observer = None if state.cards.is_plain else seen.append
        apply(state, move)
        state.observer = None
        self._moves += f"{move}; "
        self._ply += 1
        for seat, player in enumerate(state.players):
            if player.hand != before[seat]:
                self._hands[seat] += f"; {self._ply}: {ids(player.hand)}"
            if secrets := [
                event.card for event in seen if event.seen_by(seat).card != event.seen_by(None).card
            ]:
                self._hands[seat] += f"; {self._ply} saw: {ids(filter(None, secrets))}"

    def recollection(self, seat: int) -> str:
        """All that the seat has seen."""
        return f"{describe(view_of(self.state, seat))}\nmoves: {self._moves}\nhands: {self._hands[seat]}"

    def resampled(self, seat: int, seed: int) -> "Episode":
        """One that this seat cannot tell from this. It is made from the seat's view and memory alone."""
        twin = Episode(view_of(self.state, seat).sample(seed))
        twin._moves, twin._ply, twin._hands[seat] = self._moves, self._ply, self._hands[seat]
        return twin

    def __deepcopy__(self, memo: object) -> "Episode":
        """OpenSpiel clones a state by deep copies. The cards never change, so they are shared."""
        twin = copy(self)
        twin.state, twin._hands = self.state.copy(), self._hands[:]
        return twin
