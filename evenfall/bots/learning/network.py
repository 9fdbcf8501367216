"""The small network that judges tables: how far ahead a seat will end, and how wrong that may be.

Each design's traits become a short code, and the codes of the cards in a zone are added up. One layer reads
each open location, and two read the whole table. The last of them gives a price for each input, and the
judgement is the sum of the inputs at those prices, plus a share of each location's stake.

Weights in play are whole multiples of `GRID`, so every sum is exact, and the same on every machine.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine import CardSet
from .inputs import DESIGN, ONE, SITE_INPUTS, STAKE, TABLE_INPUTS, ZONES
from .traits import traits_of, unit_of

Array: TypeAlias = NDArray[np.floating]
Matrices: TypeAlias = dict[str, Array]

GRID, LARGEST = 2.0**-12, 8
CARD_LAYER, CODE, FIRST, SITE, SECOND = 48, 16, 64, 32, 48
TABLE = len(TABLE_INPUTS)
# Adding this and taking it away again rounds to a multiple of 2 ** -12.
_ROUNDING = 1.5 * 2.0**40


def _numbered(count: int) -> list[str]:
    return [str(number) for number in range(count)]


def shapes(traits: Sequence[str]) -> dict[str, tuple[Sequence[str], int]]:
    """Each matrix with the names of its rows, and its number of columns."""
    inputs = [*TABLE_INPUTS, *(f"{zone} {number}" for zone in ZONES for number in range(CODE))]
    return {
        "traits": (traits, CARD_LAYER),
        "code": (_numbered(CARD_LAYER), CODE),
        "first": (inputs, FIRST + SITE),
        "site": (SITE_INPUTS[STAKE:], SITE),
        "location": (_numbered(CARD_LAYER), SITE),
        "second": (_numbered(FIRST + SITE), SECOND),
        "prices": (inputs, SECOND),
        "stake": (_numbered(SITE), 1),
        "doubt": (_numbered(SECOND), 1),
    }


class Weights(NamedTuple):
    traits: tuple[str, ...]
    matrices: Matrices

    def on_the_grid(self) -> "Weights":
        whole = {name: np.rint(matrix.astype(np.float64) / GRID) for name, matrix in self.matrices.items()}
        return Weights(
            self.traits, {name: (each * GRID).clip(-LARGEST, LARGEST) for name, each in whole.items()}
        )


def described(cards: CardSet, traits: Sequence[str]) -> Array:
    """A row for each design. A trait that the network has never met counts for nothing."""
    unit, columns = unit_of(cards), {name: column for column, name in enumerate(traits)}
    table = np.zeros((len(cards.designs), len(traits)))
    for row, design in enumerate(cards.designs):
        for name, amount in traits_of(design, unit).items():
            if name in columns:
                table[row, columns[name]] = amount
    return table


class Pass(NamedTuple):
    """All that the layers held for a batch of rows. Learning needs it to work backwards."""

    counts: Array
    inputs: Array
    designs: NDArray[np.integer]
    site_inputs: Array
    sites: Array
    first: Array
    second: Array
    prices: Array
    leads: Array


class Network:
    """Weights made ready for one card set. It is exact with 64-bit weights, and quicker with 32."""

    def __init__(self, matrices: Mapping[str, Array], designs: Array) -> None:
        self.matrices = matrices
        self._type = matrices["code"].dtype
        self.cards = self._rounded(np.maximum(designs.astype(self._type) @ matrices["traits"], 0))
        self._codes = self._rounded(self.cards @ matrices["code"])
        # A site with no open location has design 0, which shuts its layer.
        shut = np.full((1, SITE), -(2.0**20), self._type)
        self._locations = np.concatenate([shut, self.cards @ matrices["location"]])
        self._first_site = TABLE + len(ZONES) * len(designs)
        self._prices = np.ascontiguousarray(matrices["prices"].T)

    def _rounded(self, values: Array) -> Array:
        if self._type == np.float64:
            values += _ROUNDING
            values -= _ROUNDING
        return values

    def run(self, rows: NDArray[np.uint8]) -> Pass:
        matrices, size = self.matrices, len(rows)
        values = rows * self._type.type(1 / ONE)
        counts = values[:, TABLE : self._first_site].reshape(size * len(ZONES), -1)
        inputs = np.concatenate([values[:, :TABLE], (counts @ self._codes).reshape(size, -1)], axis=1)
        first = inputs @ matrices["first"]

        by_site = rows[:, self._first_site :].reshape(size, -1, len(SITE_INPUTS))
        designs = by_site[:, :, DESIGN : DESIGN + 2].view("<u2")[:, :, 0]
        site_inputs = values[:, self._first_site :].reshape(-1, len(SITE_INPUTS))[:, STAKE:]
        sites = self._locations[designs]
        sites += (site_inputs @ matrices["site"]).reshape(sites.shape)
        sites += first[:, None, FIRST:]
        np.maximum(sites, 0, out=sites)

        first[:, FIRST:] = sites.sum(axis=1)
        np.maximum(first, 0, out=first)
        second = self._rounded(np.maximum(first @ matrices["second"], 0))
        prices = second @ self._prices
        shares = (sites.reshape(-1, SITE) @ matrices["stake"])[:, 0] * site_inputs[:, 0]
        leads = np.einsum("ij,ij->i", inputs, prices) + shares.reshape(size, -1).sum(axis=1)
        return Pass(counts, inputs, designs, site_inputs, sites, first, second, prices, leads)

    def judge(self, rows: bytearray, sure_leads: list[float]) -> Array:
        """The lead that each row's seat will end with, in the set's unit."""
        return self.run(as_array(rows, len(sure_leads))).leads + sure_leads

    def doubts(self, done: Pass) -> Array:
        """By how much each lead usually turns out wrong."""
        return (done.second @ self.matrices["doubt"])[:, 0]


def as_array(rows: bytearray | bytes, count: int) -> NDArray[np.uint8]:
    return np.frombuffer(rows, np.uint8).reshape(count, -1)
