"""A view as numbers, and as text."""

from collections.abc import Iterable
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..engine import Card, CardSet, View
from ..engine.ability import PLAIN_TRIGGERS
from ..engine.state import ENDING, MAIN, OVER, PREPARATION, REACTION
from ..engine.verbs import STEPS

Vector = NDArray[np.float32]

_PHASES = (PREPARATION, MAIN, REACTION, ENDING, OVER)
_TRIGGERS = tuple(PLAIN_TRIGGERS)
_CHOICES = (
    "pay_cards",
    "hand_limit",
    "discard",
    "station",
    "place",
    "remove",
    "remove_here",
    "move",
    "recall",
    "ready",
)
_OTHER_CHOICES = tuple(op for op, verb in STEPS.items() if verb.target and op not in _CHOICES)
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
            "triggers": ((len(_TRIGGERS), seats), _FLAG),
        }
        self._is_plain = cards.is_plain
        if not self._is_plain:
            layout |= {
                "points": ((seats, 3), _SIGNED),
                "spells": ((seats,), _COUNT),
                "leader_exhausted": ((seats,), _FLAG),
                "counters": ((len(cards),), _COUNT),
                "used": ((len(cards),), _FLAG),
                "frozen": ((len(cards),), _FLAG),
                "boons": ((seats, len(cards)), _COUNT),
                "sides": ((sites, seats), _COUNT),
                "clocks": ((sites, 3), _COUNT),
                "known_pile": ((deck,), _COUNT),
                "known_hands": ((seats, deck), _FLAG),
                "known_locations": ((sites, locations), _FLAG),
                "other_choice": ((len(_OTHER_CHOICES),), _COUNT),
                "here": ((sites,), _FLAG),
                "spell": ((deck,), _FLAG),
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
        if not self._is_plain:
            self._marks(parts, view, order)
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
            name, ops = ("choice", _CHOICES) if view.step.op in _CHOICES else ("other_choice", _OTHER_CHOICES)
            parts[name][ops.index(view.step.op)] = view.left
            if view.step.source:
                parts["source"][self._place_in_set[view.step.source.id]] = 1
        for trigger, only_for in view.triggers:
            met = [only_for in (None, seat) for seat in order]
            parts["triggers"][_TRIGGERS.index(trigger)][met] = 1

    def _marks(self, parts: dict[str, Vector], view: View, order: list[int]) -> None:
        for row, seat in enumerate(order):
            player = view.players[seat]
            parts["points"][row], parts["spells"][row] = player.points, player.spells
            parts["leader_exhausted"][row] = player.is_exhausted(player.leader)
        for place, card in enumerate(view.cards):
            parts["counters"][place], parts["used"][place] = (
                view.counters(card),
                bool(view.marks.used & card.bit),
            )
            parts["frozen"][place] = bool(view.marks.frozen & card.bit)
        for boon in view.marks.boons:
            parts["boons"][order.index(boon.seat), self._place_in_set[boon.card.id]] += 1
        for site in range(len(view.locations)):
            pile, turns = view.clock(site) or (None, None)
            parts["sides"][site] = [view.sides(site)[seat] for seat in order]
            parts["clocks"][site] = view.is_closed(site), 0 if pile is None else pile + 1, turns or 0
        for zone, place, card in view.known:
            if zone == "pile":
                parts["known_pile"][self._place[card.id]] = place + 1
            else:
                self._mark(
                    parts["known_hands"][order.index(place)]
                    if zone == "hand"
                    else parts["known_locations"][place],
                    [card],
                )
        if view.progress.frame.here is not None:
            parts["here"][view.progress.frame.here] = 1
        self._mark(parts["spell"], [view.spell] if view.spell else [])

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
    if not view.cards.is_plain:
        gained = [
            (player.points, player.spells, player.is_exhausted(player.leader)) for player in view.players
        ]
        lines += [f"points, Spells, Leader exhausted: {gained}", str(view.marks), f"known: {known(view)}"]
        lines.append(f"resolving: {view.spell}, {view.progress.frame}, {view.progress.memory}")
    if view.seat is not None:
        lines.append(f"hand of seat {view.seat}: {ids(view.hand)}")
    return "\n".join(line.rstrip() for line in lines)


def known(view: View) -> str:
    return " ".join([f"{card.id}@{zone}{place}" for zone, place, card in view.known])


def ids(cards: Iterable[Card]) -> str:
    return " ".join([card.id for card in cards])
