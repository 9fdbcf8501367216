"""Trained weights, what they were trained on, and what they say of a table."""

from functools import lru_cache
from hashlib import blake2b
from math import fsum
from typing import Any

from ...engine import CardSet, Move, Rules, State
from ..table import Table
from . import file
from .file import Schooling
from .network import Network, Weights, as_array, described
from .options import worth_trying
from .outlook import Outlook
from .reading import Layout, Reader, layout_for

ENOUGH_GAMES = 1000  # with a set, before a bot's judgement of it is relied on
_SETS_KEPT = 8


@lru_cache(maxsize=32)
def fingerprint(cards: CardSet) -> str:
    """Of all that bears on play, so that renaming a card changes nothing."""
    mechanics = [_plain((d.type, d.copies, d.cost, d.points, d.ability)) for d in cards.designs if d.copies]
    return blake2b(repr(sorted(map(repr, mechanics))).encode(), digest_size=8).hexdigest()


def _plain(part: Any) -> object:
    """Fields at their defaults are left out, so that adding one leaves stored fingerprints true."""
    if hasattr(part, "_fields"):
        fields = sorted(part._asdict().items() - part._field_defaults.items())
        return {name: _plain(value) for name, value in fields}
    return [*map(_plain, part)] if isinstance(part, tuple) else part


def pile_size(cards: CardSet, players: int, rules: Rules) -> int:
    rest = len(cards.deck) - players * rules.starting_cards
    return rest if rules.pile_per_player is None else min(rest, players * rules.pile_per_player)


class Brain:
    def __init__(self, weights: Weights, trained_on: list[Schooling]) -> None:
        self.weights, self.trained_on = weights.on_the_grid(), trained_on
        self._networks: dict[CardSet, tuple[Network, Layout]] = {}

    def __reduce__(self) -> tuple[type["Brain"], tuple[Weights, list[Schooling]]]:
        return Brain, (self.weights, self.trained_on)

    def dumps(self) -> str:
        return file.dumps(self.weights, self.trained_on)

    def has_met(self, cards: CardSet, players: int, rules: Rules) -> bool:
        """Whether it was trained on this game at all, with any length of pile."""
        return bool(self._piles_met(cards, players, rules))

    def knows(self, cards: CardSet, players: int, rules: Rules) -> bool:
        """A longer pile will do, since a long game passes through every shorter one."""
        mark, needed = fingerprint(cards), pile_size(cards, players, rules)
        games = sum([each.games for each in self.trained_on if each.fingerprint == mark])
        return games >= ENOUGH_GAMES and any(
            pile is None or pile * players >= needed for pile in self._piles_met(cards, players, rules)
        )

    def _piles_met(self, cards: CardSet, players: int, rules: Rules) -> list[Any]:
        game, any_pile = (fingerprint(cards), players), {"pile_per_player": None}
        alike = [each.rules for each in self.trained_on if (each.fingerprint, each.players) == game]
        asked = rules.changes() | any_pile
        return [each.get("pile_per_player") for each in alike if each | any_pile == asked]

    def ready_for(self, cards: CardSet) -> tuple[Network, Layout]:
        ready = self._networks.get(cards)
        if ready is None:
            network = Network(self.weights.matrices, described(cards, self.weights.traits))
            ready = network, layout_for(cards)
            self._networks = {**dict([*self._networks.items()][1 - _SETS_KEPT :]), cards: ready}
        return ready

    def options(self, table: Table) -> tuple[Move, ...]:
        return worth_trying(self.ready_for(table.cards)[1], table)

    def leads_after(self, state: State, moves: tuple[Move, ...]) -> list[float]:
        """By move, the lead that the player to move can expect to end with, in the set's unit."""
        network, layout = self.ready_for(state.cards)
        rows, sure = bytearray(), list[float]()
        Reader(layout, state, state.actor).after(moves, rows, sure)
        leads: list[float] = network.judge(rows, sure).tolist()
        return leads

    def outlook(self, state: State) -> Outlook:
        """Each seat's lead is as that seat judges it."""
        network, layout = self.ready_for(state.cards)
        rows, seats = bytearray(), len(state.players)
        sure = [Reader(layout, state, seat).write(state, rows) for seat in range(seats)]
        done = network.run(as_array(rows, seats))
        return Outlook(sure, done.leads.tolist(), fsum(network.doubts(done).tolist()) / seats, state.round)

    def appraise(self, state: State) -> tuple[float, ...]:
        """Each seat's chance to win, for someone who sees every hand. It is best at the start of a turn."""
        return self.outlook(state).chances()
