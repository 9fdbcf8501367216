"""Plays one game straight on the engine, noting only what can be seen as turns begin and end."""

from collections.abc import Callable, Sequence
from random import Random

from ..engine import END, Move, State, apply, start, totals, view_of
from ..engine.chance import derive
from .setups import Setup

Chooser = Callable[[State], Move]


class Playthrough:
    """One game and what has been noted of it. It takes a table that has not been started."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.moves: list[Move] = []
        self.dealt = [card for player in state.players for card in player.hand] + state.pile
        self.standings: list[list[int]] = []  # the totals after each whole round, but for the last
        self.turns = 0
        self.idle_turns = 0
        self.broke: set[int] = set()
        self._turn_is_new = True
        start(state)

    def __getnewargs__(self) -> tuple[State]:
        """A compiled class is unpickled through its constructor."""
        return (self.state.copy(),)

    def advance(self, choosers: Sequence[Chooser], most: int) -> bool:
        """Makes up to `most` moves, and tells whether the game goes on."""
        state = self.state
        while state.legal and most:
            most -= 1
            move = choosers[state.actor](state)
            if self._turn_is_new and state.legal[-1] is END:
                self._turn_is_new = False
                self.turns += 1
                self.idle_turns += len(state.legal) == 1
            if move == END:
                self._end_turn(state)
            self.moves.append(move)
            apply(state, move)
        return bool(state.legal)

    def _end_turn(self, state: State) -> None:
        self._turn_is_new = True
        player = state.players[state.actor]
        if not player.power + player.reserve:
            self.broke.add(state.actor)
        if state.actor == len(state.players) - 1 and state.turns_left != 0:
            self.standings.append(totals(state))


def choosers_for(setup: Setup, number: int) -> list[Chooser]:
    """The bots of game `number`. The deal and each bot have a random stream of their own."""
    seed = setup.deal_seed(number)
    return [
        _chooser(setup, name, derive("bot", seed, seat)) for seat, name in enumerate(setup.seated(number))
    ]


def _chooser(setup: Setup, name: str, seed: int) -> Chooser:
    if name == "random":
        # Building a view would take longer than the move itself.
        random = Random(seed).random
        return lambda state: state.legal[int(random() * len(state.legal))]
    choose = setup.entrant(name).make(seed).choose
    return lambda state: choose(view_of(state, state.actor))
