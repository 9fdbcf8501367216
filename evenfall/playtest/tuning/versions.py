"""Chooses which versions of a card to try next, from all that has been measured of the others.

Each measurement is rough, so a Gaussian process pools them: one for the card's worth, and one for how often
it is played. A version is promising if it is likely to be fair and still played, and is a small change.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ...engine import Design
from .numbers import Number, can_be_written, turned
from .outcomes import Estimate

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

# A card that nobody plays has no effect, but that does not make it fair.
NEGLECTED, _WELL_PLAYED = 0.05, 0.2
# Worth is fitted on a scale that is straight up to about this, and flattens beyond.
_KNEE = 0.06
# A change that is larger by 1, such as one more number, must be e^_THRIFT times as likely to do.
_THRIFT = 1.2
_MOST_PAIRED, _PAIRED_VALUES, _STEPS_TOGETHER = 8, 6, 10

# A value for each of the card's numbers.
Values = tuple[int, ...]


class Choice(NamedTuple):
    design: Design
    chance: float
    guess: Estimate


class Versions:
    def __init__(self, design: Design, numbers: Sequence[Number], as_it_is: Estimate) -> None:
        self.design, self.as_it_is, self._numbers = design, as_it_is, numbers
        played = as_it_is.played
        is_neglected = played is not None and played < NEGLECTED
        self.way = 1 if is_neglected and as_it_is.verdict != "strong" else -1 if as_it_is.value > 0 else 1
        self._least_played = _WELL_PLAYED if is_neglected else min(_WELL_PLAYED, (played or 0) / 2)
        self._start = tuple(number.value for number in numbers)
        self._values = {design: self._start}
        self._seen = [(self._start, as_it_is, as_it_is.error)]
        self._reach = [[v for v in number.others() if self._may(number, v)] for number in numbers]
        self._candidates = [values for values in dict.fromkeys(self._all()) if values != self._start]

    def __bool__(self) -> bool:
        return bool(self._candidates)

    def _may(self, number: Number, value: int) -> bool:
        is_the_way = number.sense * (value - number.value) * self.way >= 0
        return is_the_way and can_be_written(turned(self.design, [(number, value)]))

    def _all(self) -> Iterator[Values]:
        """Each number alone, any two, and all that have a sense together, with and without the cost."""
        for place, values in enumerate(self._reach):
            yield from (self._with({place: value}) for value in values)
        some = [values[:: -(-len(values) // _PAIRED_VALUES) or 1] for values in self._reach[:_MOST_PAIRED]]
        for one, other in combinations(range(len(some)), 2):
            yield from (self._with({one: a, other: b}) for a, b in product(some[one], some[other]))
        for step, but in product(range(1, _STEPS_TOGETHER + 1), ("", "cost")):
            yield self._together(step / _STEPS_TOGETHER, but)

    def _with(self, changes: dict[int, int]) -> Values:
        return tuple(changes.get(place, value) for place, value in enumerate(self._start))

    def _together(self, share: float, but: str = "") -> Values:
        return tuple(
            [number.value, *values][round(share * len(values)) * (number.sense != 0 and number.column != but)]
            for number, values in zip(self._numbers, self._reach, strict=True)
        )

    def _design(self, values: Values) -> Design:
        design = turned(self.design, zip(self._numbers, values, strict=True))
        self._values[design] = values
        return design

    def utmost(self) -> Design | None:
        """With every number as far as it goes. There is none if some number might work either way."""
        design = self._design(self._together(1))
        return design if all(number.sense for number in self._numbers) and can_be_written(design) else None

    def size(self, design: Design) -> float:
        steps = self._places([self._values[design]])[0]
        return float((steps != 0).sum() + abs(steps).sum())

    def is_played(self, estimate: Estimate) -> bool:
        return estimate.played is None or estimate.played >= self._least_played

    def note(self, design: Design, estimate: Estimate, doubt: float = 0) -> None:
        """`doubt` is a further error, of games that were not quite the real thing."""
        self._seen.append((self._values[design], estimate, (estimate.error**2 + doubt**2) ** 0.5))

    def promising(self, within: float, most: int) -> list[Choice]:
        """The best for a worth `within` that of typical. Each changes other numbers than those before it."""
        import numpy
        from scipy.special import ndtr

        places = self._places(self._candidates)
        mean, spread = self._worth(places)
        edge = _KNEE * numpy.arcsinh(within / _KNEE)
        chances = ndtr((edge - mean) / spread) - ndtr((-edge - mean) / spread)
        if self.as_it_is.played is not None:
            played, doubt = self._played(places)
            chances *= ndtr((played - self._least_played) / doubt)
        sizes = (places != 0).sum(axis=1) + abs(places).sum(axis=1)
        chosen: list[Choice] = []
        changed: list[Array] = []
        for best in numpy.argsort(-chances * numpy.exp(-_THRIFT * sizes), kind="stable"):
            if len(chosen) == most or (chosen and chances[best] < chosen[0].chance / 20):
                break
            own = places[best] != 0
            if not any(own[earlier].all() for earlier in changed):
                design = self._design(self._candidates[best])
                if can_be_written(design):
                    ends = _KNEE * numpy.sinh((mean[best] + numpy.array([0, -2, 2]) * spread[best]) / _KNEE)
                    chosen.append(Choice(design, float(chances[best]), Estimate(*ends.clip(-1, 1).tolist())))
                    changed.append(own)
        return chosen

    def _places(self, versions: Sequence[Values]) -> Array:
        import numpy

        return numpy.array([list(map(Number.distance, self._numbers, values)) for values in versions])

    def _worth(self, places: Array) -> tuple[Array, Array]:
        import numpy

        values, errors = numpy.array([(estimate.value, error) for _, estimate, error in self._seen]).T
        flattened = _KNEE * numpy.arcsinh(values / _KNEE)
        # A Leader is there all game, so each of its numbers counts for more.
        scale = max(abs(flattened[0]), 0.04) * (2 if self.design.type == "leader" else 1)
        nearest = numpy.maximum(0, abs(values) - errors)
        return self._fitted(flattened, errors / numpy.hypot(1, nearest / _KNEE), scale, places)

    def _played(self, places: Array) -> tuple[Array, Array]:
        import numpy

        shares = [(e.played or 0, 0.03 if e.played is not None else 1) for _, e, _ in self._seen]
        values, errors = numpy.array(shares).T
        return self._fitted(values, errors, 0.3, places)

    def _fitted(self, values: Array, errors: Array, scale: float, places: Array) -> tuple[Array, Array]:
        """The mean and spread at `places`. How much each number matters is fitted too."""
        import numpy

        seen = self._places([values for values, _, _ in self._seen])
        senses = numpy.array([number.sense for number in self._numbers])
        values, errors, start = (values - values[0]) / scale, errors / scale, values[0]

        def prior(strengths: Array) -> tuple[Array, Array]:
            known = _covariance(seen[:, None], seen[None], strengths) + numpy.diag(errors**2 + 1e-6)
            return known, values - seen @ (0.7 * senses * strengths)

        def surprise(strengths: Array) -> float:
            known, rest = prior(strengths)
            misfit = rest @ numpy.linalg.solve(known, rest) + numpy.linalg.slogdet(known)[1]
            return float(misfit + (numpy.log(strengths) ** 2).sum())

        strengths = numpy.ones(len(senses))
        for place in numpy.flatnonzero(seen.any(axis=0)):
            tries = [numpy.where(numpy.arange(len(senses)) == place, 2.0**n, strengths) for n in range(-2, 4)]
            strengths = min(tries, key=surprise)
        known, rest = prior(strengths)
        between = _covariance(places[:, None], seen[None], strengths)
        weights = numpy.linalg.solve(known, between.T).T
        mean = places @ (0.7 * senses * strengths) + weights @ rest
        variance = _covariance(places, places, strengths) - (weights * between).sum(axis=1)
        return start + scale * mean, scale * numpy.sqrt(numpy.maximum(variance, 1e-6))


def _covariance(one: Array, other: Array, strengths: Array) -> Array:
    """A level; for each number a slope, and a random walk to bend it; and a little for their interplay."""
    import numpy

    shared = numpy.minimum(abs(one), abs(other)) * (one * other > 0)
    alone = (strengths**2 * (0.25 * one * other + 0.1 * shared)).sum(axis=-1)
    mixed = ((one != 0).sum(axis=-1) > 1) & ((other != 0).sum(axis=-1) > 1)
    total: Array = 1 + alone + 0.1 * mixed * numpy.exp(-abs(one - other).sum(axis=-1) / 2)
    return total
