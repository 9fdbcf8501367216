"""Learning: moves the weights towards what came of the tables in a batch, by Adam."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine import CardSet
from .inputs import ZONES
from .network import CODE, FIRST, SITE, TABLE, Array, Matrices, Network, Weights, shapes
from .traits import traits_of, unit_of

_DOUBT_WEIGHT = 0.05
_LARGEST_ERROR = 1.0
_DECAY = 0.01
_STEPS_AVERAGED = 200


class Lessons(NamedTuple):
    """Rows, with the lead that each should have been given, and how far its game ended from that."""

    rows: NDArray[np.uint8]
    leads: Array
    surprises: Array


class Memory:
    """The latest lessons from one kind of game, up to so many bytes. `designs` describes its cards."""

    def __init__(self, designs: Array, most_bytes: int) -> None:
        self.designs, self._most_bytes = designs.astype(np.float32), most_bytes
        self._kept: Lessons | None = None
        self.size = self._next = 0

    def add(self, lessons: Lessons) -> None:
        room = 1 + self._most_bytes // lessons.rows.shape[1]
        if self._kept is None:
            self._kept = Lessons._make(np.empty_like(part, shape=(room, *part.shape[1:])) for part in lessons)
        places = (self._next + np.arange(len(lessons.rows))) % room
        for kept, part in zip(self._kept, lessons, strict=True):
            kept[places] = part
        self._next, self.size = int(places[-1]) + 1, min(room, self.size + len(places))

    def some(self, count: int, random: np.random.Generator) -> Lessons:
        """Recent ones are likelier, since they were judged by better weights."""
        assert self._kept is not None
        ages = random.integers(self.size, size=(2, count)).min(axis=0)
        return Lessons._make(part[self._next - 1 - ages] for part in self._kept)


def untrained(seed: int) -> Weights:
    random = np.random.default_rng(seed)
    matrices: Matrices = {}
    for name, (rows, columns) in shapes(()).items():
        spread = 0.01 if name in ("prices", "stake", "doubt") else max(1, len(rows)) ** -0.5
        matrices[name] = random.normal(0, spread, (len(rows), columns))
    return Weights((), matrices)


def knowing(weights: Weights, sets: Iterable[CardSet], seed: int) -> Weights:
    """With a row for each trait of these cards that the network has not met."""
    met = {name for cards in sets for design in cards.designs for name in traits_of(design, unit_of(cards))}
    new, old = sorted(met - set(weights.traits)), weights.matrices["traits"]
    rows = np.random.default_rng(seed).normal(0, 0.02 if len(old) else 0.2, (len(new), old.shape[1]))
    return Weights((*weights.traits, *new), weights.matrices | {"traits": np.concatenate([old, rows])})


def gradients(matrices: Matrices, designs: Array, lessons: Lessons) -> Matrices:
    """Of the mean squared error, with large errors capped."""
    network, size = Network(matrices, designs), len(lessons.rows)
    done = network.run(lessons.rows)
    error = (done.leads - lessons.leads).clip(-_LARGEST_ERROR, _LARGEST_ERROR)[:, None] / size
    doubt_error = (network.doubts(done) - lessons.surprises)[:, None] * (_DOUBT_WEIGHT / size)

    at_prices = done.inputs * error
    at_second = (at_prices @ matrices["prices"] + doubt_error * matrices["doubt"].T) * (done.second > 0)
    at_first = (at_second @ matrices["second"].T) * (done.first > 0)
    at_shares = (done.site_inputs[:, 0].reshape(size, -1) * error)[:, :, None]
    at_sites = (at_first[:, None, FIRST:] + at_shares * matrices["stake"][:, 0]) * (done.sites > 0)
    at_first[:, FIRST:] = at_sites.sum(axis=1)
    at_sites = at_sites.reshape(-1, SITE)
    at_zones = at_first @ matrices["first"][TABLE:].T + done.prices[:, TABLE:] * error
    at_codes = done.counts.T @ at_zones.reshape(size * len(ZONES), CODE)
    present, which = np.unique(done.designs.ravel(), return_inverse=True)
    at_locations = np.zeros((len(designs) + 1, SITE), at_sites.dtype)
    at_locations[present] = np.eye(len(present), dtype=at_sites.dtype)[which].T @ at_sites
    at_cards = at_codes @ matrices["code"].T + at_locations[1:] @ matrices["location"].T
    return {
        "traits": designs.T @ (at_cards * (network.cards > 0)),
        "code": network.cards.T @ at_codes,
        "first": done.inputs.T @ at_first,
        "site": done.site_inputs.T @ at_sites,
        "location": network.cards.T @ at_locations[1:],
        "second": done.first.T @ at_second,
        "prices": at_prices.T @ done.second,
        "stake": done.sites.reshape(-1, SITE).T @ at_shares.reshape(-1, 1),
        "doubt": done.second.T @ doubt_error,
    }


class Learner:
    """`weights` is an average over the last steps, which plays better than any one of them."""

    def __init__(self, start: Weights) -> None:
        self._start, self._steps = start, 0
        self._now = np.concatenate([matrix.ravel() for matrix in start.matrices.values()]).astype(np.float32)
        self._average, self._drift, self._noise = self._now.copy(), self._now * 0, self._now * 0

    @property
    def weights(self) -> Weights:
        return Weights(self._start.traits, self._as_matrices(self._average.copy()))

    def _as_matrices(self, flat: Array) -> Matrices:
        old = self._start.matrices
        parts = np.split(flat, np.cumsum([matrix.size for matrix in old.values()])[:-1])
        return {name: part.reshape(old[name].shape) for name, part in zip(old, parts, strict=True)}

    def learn(self, designs: Array, lessons: Lessons, rate: float) -> None:
        found = gradients(self._as_matrices(self._now), designs, lessons)
        slope = np.concatenate([found[name].ravel() for name in self._start.matrices])
        self._steps += 1
        self._drift += 0.1 * (slope - self._drift)
        # The floor keeps a weight that is never used from decaying into numbers that are slow to work with.
        self._noise += max(0.001, 1 / self._steps) * (slope * slope + 1e-12 - self._noise)
        self._drift[np.abs(self._drift) < 1e-20] = 0
        rate *= min(1, self._steps / 100)
        self._now -= rate * (self._drift / np.sqrt(self._noise) + _DECAY * self._now)
        self._average += (self._now - self._average) / min(_STEPS_AVERAGED, self._steps)
