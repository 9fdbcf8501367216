"""Plays one game straight on the engine, noting only what the measures need, so that bulk play stays fast."""

from collections.abc import Callable, Sequence
from random import Random
from time import perf_counter
from typing import Final

from ..engine import END, Event, Move, State, apply, start, totals, view_of
from ..engine.chance import derive
from ..engine.lookup import is_closed
from ..engine.reckoning import holder
from .setups import Setup

Chooser = Callable[[State], Move]

_END: Final = END  # compiled code finds its own constants sooner
# The engine builds no other events for us.
_TOKEN_EVENTS: Final = frozenset(["placed", "moved", "shoved", "end_triggered"])
_WITH_CARD_EVENTS: Final = _TOKEN_EVENTS | frozenset(["drew", "looked"])


class Playthrough:
    """One game and what has been noted of it. It takes a table that has not been started."""

    def __init__(self, state: State, notes_cards: bool = False) -> None:
        self.state = state
        self.moves: list[Move] = []
        self.hands = [player.hand for player in state.players]  # as they were dealt
        self.pile = state.pile[:]
        self.sightings: list[Event] = []  # each card drawn or looked at, with `notes_cards`
        self.standings: list[list[int]] = []  # the totals after each whole round, but for the last
        self.boards: list[tuple[int, tuple[int, ...]]] = []  # the round, and `board()` at the same times
        self.turns = 0
        self.idle_turns = 0
        self.broke: set[int] = set()
        self.placed = 0
        self.placed_late = 0
        self.visitors = [0] * len(state.tokens)  # by site, a mask of the seats that ever had a token there
        self.taken = [0] * len(state.players)  # by seat, the cards that left the first pile in its turns
        self._pile_left = len(state.pile) if state.turns_left is None else 0
        self._turn_is_new = True
        for site in range(len(state.tokens)):
            self._note_visitors(site)
        state.observed = _WITH_CARD_EVENTS if notes_cards else _TOKEN_EVENTS
        state.observer = self._note
        start(state)
        state.observer = None

    def __getnewargs__(self) -> tuple[State]:
        """A compiled class is unpickled through its constructor."""
        return (self.state.copy(),)

    def advance(self, choosers: Sequence[Chooser], most: int, seconds: float = 0) -> bool:
        """Makes up to `most` moves, or as many as fit in `seconds`. Tells whether the game goes on."""
        state = self.state
        deadline = perf_counter() + seconds
        state.observer = self._note
        while state.legal and most:
            most -= 1
            move = choosers[state.actor](state)
            if state.legal[-1] is _END:
                if self._turn_is_new:
                    self._turn_is_new = False
                    self.turns += 1
                    self.idle_turns += len(state.legal) == 1
                if move == _END:
                    self._end_turn(state)
            self.moves.append(move)
            apply(state, move)
            if seconds and perf_counter() > deadline:
                break
        state.observer = None
        return bool(state.legal)

    def _note(self, event: Event) -> None:
        state, kind = self.state, event.kind
        if kind == "drew" or kind == "looked":
            self.sightings.append(event)
        elif kind == "end_triggered":
            self._note_pile(0)
        else:
            self._note_visitors(state.site_of_card(event.location))
            if kind == "placed":
                self.placed += 1
                self.placed_late += state.turns_left is not None

    def _note_visitors(self, site: int) -> None:
        for seat, tokens in enumerate(self.state.tokens[site]):
            if tokens:
                self.visitors[site] |= 1 << seat

    def _note_pile(self, left: int) -> None:
        self.taken[self.state.turn] += self._pile_left - left
        self._pile_left = left

    def _end_turn(self, state: State) -> None:
        self._turn_is_new = True
        player = state.players[state.actor]
        if not player.power + player.reserve:
            self.broke.add(state.actor)
        if state.turns_left is None:
            self._note_pile(len(state.pile))
        if state.actor == len(state.players) - 1 and state.turns_left != 0:
            self.standings.append(totals(state))
            self.boards.append((state.round, self.board()))

    def board(self) -> tuple[int, ...]:
        """The fields of a `Round` after its number, as they stand now."""
        state = self.state
        tokens = opened = controlled = contested = 0
        for site, row in enumerate(state.tokens):
            if state.locations[site] is not None:
                sides = 0
                for count in row:
                    tokens += count
                    sides += count > 0
                opened += not is_closed(state, site)
                controlled += holder(state, site) is not None
                contested += sides > 1
        return tokens, opened, controlled, contested, int(state.turns_left is not None), int(not state.legal)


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
