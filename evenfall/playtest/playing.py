"""Plays one game straight on the engine, noting only what can be seen as turns begin and end."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ..bots import make_bot
from ..engine import END, Card, CardSet, Move, State, apply, deal, start, totals, view_of
from ..engine.chance import derive
from ..game import Game
from .setups import Setup

# None stops the game where it stands.
Chooser = Callable[[State], Move | None]


class Played(NamedTuple):
    state: State
    moves: list[Move]
    dealt: list[Card]  # the hands and the draw pile at the start
    standings: list[list[int]]  # the totals after each whole round, but for the last
    turns: int
    idle_turns: int
    broke: set[int]


def play(state: State, choosers: Sequence[Chooser]) -> Played:
    """Takes a table that has not been started."""
    dealt = [card for player in state.players for card in player.hand] + state.pile
    moves: list[Move] = []
    standings = []
    broke = set()
    turns = idle_turns = 0
    last_seat = len(state.players) - 1
    turn_is_new = True
    start(state)
    while state.legal:
        move = choosers[state.actor](state)
        if move is None:
            break
        if turn_is_new and state.legal[-1] is END:
            turn_is_new = False
            turns += 1
            idle_turns += len(state.legal) == 1
        if move == END:
            turn_is_new = True
            player = state.players[state.actor]
            if not player.power + player.reserve:
                broke.add(state.actor)
            if state.actor == last_seat and state.turns_left != 0:
                standings.append(totals(state))
        moves.append(move)
        apply(state, move)
    return Played(state, moves, dealt, standings, turns, idle_turns, broke)


def table_for(setup: Setup, cards: CardSet, number: int) -> tuple[State, list[Chooser]]:
    """Game `number` of a run. The deal and each bot have a random stream of their own."""
    seed = setup.deal_seed(number)
    choosers = [_chooser(name, derive("bot", seed, seat)) for seat, name in enumerate(setup.seated(number))]
    return deal(setup.players, seed, cards, setup.rules), choosers


def play_all(setup: Setup, numbers: Iterable[int]) -> Iterator[Played]:
    cards = setup.cards
    for number in numbers:
        yield play(*table_for(setup, cards, number))


def replayed(setup: Setup, number: int) -> Game:
    """One game of a run again, as a `Game` that can be saved and stepped through."""
    game = Game(setup.players, setup.deal_seed(number), setup.cards, setup.rules)
    for move in play(*table_for(setup, setup.cards, number)).moves:
        game.play(move)
    return game


def _chooser(name: str, seed: int) -> Chooser:
    if name == "random":
        # Building a view would take longer than the move itself.
        random = Random(seed).random
        return lambda state: state.legal[int(random() * len(state.legal))]
    choose = make_bot(name, seed).choose
    return lambda state: choose(view_of(state, state.actor))
