"""Trained weights, what they were trained on, and what they say of a table."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from math import exp, fsum, sqrt

from ...engine import CardSet, Move, Rules, State
from ..table import Table
from . import file
from .file import Schooling
from .network import Network, Weights, as_array, described
from .options import worth_trying
from .reading import Layout, Reader, layout_for

# How much a lead of one usual error raises the odds. `benchmarks/calibration.py --fit` finds it.
SHARPNESS = 1.0
_LEAST_DOUBT = 0.15
_SETS_KEPT = 8


@lru_cache(maxsize=32)
def fingerprint(cards: CardSet) -> str:
    """Of all that bears on play, so that renaming a card changes nothing."""
    mechanics = [(d.type, d.copies, d.cost, d.points, d.ability) for d in cards.designs if d.copies]
    return blake2b(repr(sorted(map(repr, mechanics))).encode(), digest_size=8).hexdigest()


class Brain:
    def __init__(self, weights: Weights, trained_on: list[Schooling]) -> None:
        self.weights, self.trained_on = weights.on_the_grid(), trained_on
        self._networks: dict[CardSet, tuple[Network, Layout]] = {}

    def __reduce__(self) -> tuple[type["Brain"], tuple[Weights, list[Schooling]]]:
        return Brain, (self.weights, self.trained_on)

    def dumps(self) -> str:
        return file.dumps(self.weights, self.trained_on)

    def knows(self, cards: CardSet, players: int, rules: Rules) -> bool:
        """The length of the pile may differ: a long game passes through every shorter one."""
        game, any_pile = (fingerprint(cards), players), {"pile_per_player": None}
        alike = [each.rules for each in self.trained_on if (each.fingerprint, each.players) == game]
        return rules.changes() | any_pile in [each | any_pile for each in alike]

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

    def outlook(self, state: State) -> tuple[list[float], float]:
        """Each seat's lead as that seat judges it, and by how much those usually turn out wrong."""
        network, layout = self.ready_for(state.cards)
        rows, seats = bytearray(), len(state.players)
        sure = [Reader(layout, state, seat).write(state, rows) for seat in range(seats)]
        done = network.run(as_array(rows, seats))
        return (done.leads + sure).tolist(), fsum(network.doubts(done).tolist()) / seats

    def appraise(self, state: State) -> tuple[float, ...]:
        """Each seat's chance to win, for someone who sees every hand. It is best at the start of a turn."""
        return chances_from(*self.outlook(state))


def chances_from(leads: Sequence[float], doubt: float, sharpness: float = SHARPNESS) -> tuple[float, ...]:
    scale = sharpness * sqrt(1 - 1 / len(leads)) / max(_LEAST_DOUBT, doubt)
    odds = [exp(scale * (lead - max(leads))) for lead in leads]
    # Rounded, since the last digit of `exp` differs between machines.
    return tuple([round(each / fsum(odds), 9) for each in odds])
