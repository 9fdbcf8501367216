"""A view as numbers, and as text."""

from collections.abc import Iterable
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..engine import Card, CardSet, View
from ..engine.ability import TRIGGERS
from ..engine.legality import OPTIONS
from ..engine.state import ENDING, MAIN, OVER, PREPARATION, REACTION

Vector = NDArray[np.float32]

_PHASES = (PREPARATION, MAIN, REACTION, ENDING, OVER)
_CHOICES = tuple(OPTIONS)
_MOST = 2**24  # a float32 holds every whole number up to here
_FLAG, _COUNT, _SIGNED = (0, 1), (0, _MOST), (-_MOST, _MOST)


class Observations:
    """A flat vector of named parts. Seats are counted from the observer, who comes first."""

    def __init__(self, cards: CardSet, seats: int, sites: int) -> None:
        groups = (cards.deck, cards.leaders, cards.locations)
        self._place = {card.id: place for group in groups for place, card in enumerate(group)}
        self._place_in_set = {card.id: place for place, card in enumerate(cards)}
        deck, leaders, locations = map(len, groups)
        layout: dict[str, tuple[tuple[int, ...], tuple[int, int]]] = {
            "seat": ((seats,), _FLAG),
            "hand": ((deck,), _FLAG),
            "discards": ((deck,), _FLAG),
            "leaders": ((seats, leaders), _FLAG),
            "in_play": ((seats, deck), _FLAG),
            "exhausted": ((deck,), _FLAG),
            "readied": ((deck,), _FLAG),
            "stationed": ((sites, deck), _FLAG),
            "locations": ((sites, locations), _FLAG),
            "tokens": ((sites, seats), _COUNT),
            "players": ((seats, 3), _COUNT),
            "scores": ((seats,), _SIGNED),
            "progress": ((6,), _COUNT),
            "turn": ((seats,), _FLAG),
            "to_move": ((seats,), _FLAG),
            "phase": ((len(_PHASES),), _FLAG),
            "choice": ((len(_CHOICES),), _COUNT),
            "source": ((len(cards),), _FLAG),
            "triggers": ((len(TRIGGERS), seats), _FLAG),
        }
        self._shapes = {name: shape for name, (shape, _) in layout.items()}
        sizes = [prod(shape) for shape in self._shapes.values()]
        bounds = np.array([bounds for _, bounds in layout.values()], np.float32)
        self.low: Vector = np.repeat(bounds[:, 0], sizes)
        self.high: Vector = np.repeat(bounds[:, 1], sizes)

    def parts(self, vector: Vector) -> dict[str, Vector]:
        """They share the vector's memory."""
        parts, start = {}, 0
        for name, shape in self._shapes.items():
            parts[name] = vector[start : (start := start + prod(shape))].reshape(shape)
        return parts

    def vector(self, view: View) -> Vector:
        assert view.seat is not None
        vector = np.zeros_like(self.low)
        parts = self.parts(vector)
        order = [(view.seat + after) % len(view.players) for after in range(len(view.players))]
        parts["seat"][view.seat] = 1
        self._mark(parts["hand"], view.hand)
        self._mark(parts["discards"], view.discards)
        self._players(parts, view, order)
        for site, location in enumerate(view.locations):
            self._mark(parts["locations"][site], [location] if location else [])
            parts["tokens"][site] = [view.tokens[site][seat] for seat in order]
        self._moment(parts, view, order)
        return np.clip(vector, self.low, self.high)

    def _players(self, parts: dict[str, Vector], view: View, order: list[int]) -> None:
        scores = view.scores()
        for row, seat in enumerate(order):
            player = view.players[seat]
            self._mark(parts["leaders"][row], [player.leader])
            self._mark(parts["in_play"][row], player.in_play)
            self._mark(parts["exhausted"], filter(player.is_exhausted, player.in_play))
            self._mark(parts["readied"], [card for card in player.in_play if view.readied & card.bit])
            for unit, site in player.stations:
                self._mark(parts["stationed"][site], [unit])
            parts["players"][row] = player.power, player.reserve, player.hand_size
            parts["scores"][row] = scores[seat].total

    def _moment(self, parts: dict[str, Vector], view: View, order: list[int]) -> None:
        parts["progress"][:] = (
            view.round, view.pile_size, view.turns_left is not None, view.turns_left or 0,
            view.placements, view.reshuffled,
        )  # fmt: skip
        parts["turn"][order.index(view.turn)] = 1
        parts["to_move"][order.index(view.actor)] = not view.is_over
        parts["phase"][_PHASES.index(view.phase)] = 1
        if view.step:
            parts["choice"][_CHOICES.index(view.step.op)] = view.left
            if view.step.source:
                parts["source"][self._place_in_set[view.step.source.id]] = 1
        for trigger, only_for in view.triggers:
            met = [only_for in (None, seat) for seat in order]
            parts["triggers"][TRIGGERS.index(trigger)][met] = 1

    def _mark(self, flags: Vector, cards: Iterable[Card]) -> None:
        for card in cards:
            flags[self._place[card.id]] = 1


def describe(view: View) -> str:
    """The table in the ids of the move notation. `*` is exhausted, `+` readied this turn, `@` stationed."""
    row = [location.id if location else "?" for location in view.locations]
    lines = [
        f"round {view.round}, turn {view.turn}, {view.phase}, to move {view.to_move}",
        f"pile {view.pile_size}, turns left {view.turns_left}, "
        f"placements {view.placements}, reshuffled {view.reshuffled}",
        f"discards: {ids(view.discards)}",
        "locations: " + " ".join(f"{name}{list(held)}" for name, held in zip(row, view.tokens, strict=True)),
    ]
    for seat, player in enumerate(view.players):
        posts = {unit.id: f"@{row[site]}" for unit, site in player.stations}
        in_play = [
            card.id
            + posts.get(card.id, "")
            + "*" * player.is_exhausted(card)
            + "+" * bool(view.readied & card.bit)
            for card in player.in_play
        ]
        lines.append(
            f"seat {seat}: {player.leader.id}, power {player.power}, reserve {player.reserve}, "
            f"hand {player.hand_size}, in play: {' '.join(in_play)}"
        )
    if view.step:
        source = view.step.source.id if view.step.source else "-"
        later = " ".join(step.op for step in reversed(view.stack))
        lines.append(f"choice: {view.step.op} {view.left} for {source}, then: {later}")
    if view.triggers:
        lines.append(f"triggers: {list(view.triggers)}")
    if view.seat is not None:
        lines.append(f"hand of seat {view.seat}: {ids(view.hand)}")
    return "\n".join(line.rstrip() for line in lines)


def ids(cards: Iterable[Card]) -> str:
    return " ".join([card.id for card in cards])
