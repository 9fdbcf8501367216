"""Plays games of the network against itself, side by side, and turns them into lessons by TD(λ)."""

from collections.abc import Generator
from random import Random
from typing import Final

import numpy as np

from ...engine import State, apply, totals
from .lessons import Lessons
from .network import Network, as_array
from .options import worth_trying
from .reading import Layout, Reader

_TRACE: Final = 0.8  # λ
_WHIM: Final = 0.06  # how much chance may add to a move's lead, so that close moves all get tried
_SLIPS: Final = 0.015  # the share of moves that are made at random


class _Note:
    """A table that a seat met. `lead` is the judgement of it, and `best` that of the best on offer."""

    def __init__(self, row: bytearray, sure: float, lead: float, best: float) -> None:
        self.row, self.sure, self.lead, self.best = row, sure, lead, best


class _Game:
    def __init__(self, state: State) -> None:
        self.state, self.turn = state, -1
        self.notes: list[list[_Note]] = [[] for _ in state.players]
        self.options: list[State] = []
        self.onlookers: list[int] = []


def self_play(
    network: Network, layout: Layout, tables: list[State], seed: int
) -> Generator[None, None, Lessons]:
    """All tables have as many sites. Each step makes one move in every game."""
    games, random, width = [_Game(state) for state in tables], Random(seed), layout.width(tables[0])
    while going := [game for game in games if game.state.legal]:
        _move_on(going, network, layout, width, random)
        yield None
    return _lessons(games, layout)


def _move_on(games: list[_Game], network: Network, layout: Layout, width: int, random: Random) -> None:
    rows = bytearray()
    sure: list[float] = []
    for game in games:
        state = game.state
        # Every seat judges the start of a turn, so that the network can tell anyone's chances.
        game.onlookers = [] if game.turn == state.turn else list(range(len(state.players)))
        game.turn = state.turn
        for seat in game.onlookers:
            sure.append(Reader(layout, state, seat).write(state, rows))
        moves = worth_trying(layout, state)
        while len(moves) == 1 and moves[0].verb == "activate":
            apply(state, moves[0])
            moves = worth_trying(layout, state)
        game.options = Reader(layout, state, state.actor).after(moves, rows, sure)
    leads: list[float] = network.judge(rows, sure).tolist()
    first = 0
    for game in games:
        for seat in game.onlookers:
            row = rows[first * width : (first + 1) * width]
            game.notes[seat].append(_Note(row, sure[first], leads[first], leads[first]))
            first += 1
        offered = leads[first : first + len(game.options)]
        option = _pick(offered, random)
        chosen = first + option
        row = rows[chosen * width : (chosen + 1) * width]
        game.notes[game.state.actor].append(_Note(row, sure[chosen], leads[chosen], max(offered)))
        game.state = game.options[option]
        first += len(offered)


def _pick(leads: list[float], random: Random) -> int:
    if random.random() < _SLIPS:
        return int(random.random() * len(leads))
    whims = [lead + _WHIM * random.random() for lead in leads]
    return whims.index(max(whims))


def _lessons(games: list[_Game], layout: Layout) -> Lessons:
    """Each table is taught the lead that the best next move was given, and some of what came after."""
    rows = bytearray()
    leads: list[float] = []
    surprises: list[float] = []
    for game in games:
        points = totals(game.state)
        for seat, notes in enumerate(game.notes):
            final = target = (points[seat] * len(points) - sum(points)) / (len(points) - 1) / layout.unit
            for note in reversed(notes):
                rows.extend(note.row)
                leads.append(target - note.sure)
                surprises.append(abs(final - note.lead))
                target = note.best + _TRACE * (target - note.lead)
    return Lessons(as_array(rows, len(leads)), np.array(leads, np.float32), np.array(surprises, np.float32))
