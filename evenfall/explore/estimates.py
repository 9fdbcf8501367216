"""Shares and paired differences, with 95% intervals."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from ..wilson import wilson


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        """For a difference: it is more than noise."""
        return self.low > 0 or self.high < 0

    def __repr__(self) -> str:
        return f"{self.value:.0%} ({self.low:.0%} to {self.high:.0%})"


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def share(values: Sequence[float]) -> Estimate:
    """A shared win is a fraction of one, for which the interval is a little too wide."""
    value = fsum(values) / len(values)
    return Estimate(value, *wilson(value, len(values)))


def difference(gains: Sequence[float], among: int = 1) -> Estimate:
    """The mean of paired gains. The interval is widened if it was picked from `among` several (Bonferroni).

    One more gain and loss count towards the spread, or a few futures that agree would prove anything.
    """
    count = len(gains)
    value = fsum(gains) / count
    reach = _z(among) * sqrt(fsum([(gain - value) ** 2 for gain in gains]) + 2) / count
    return Estimate(value, value - reach, value + reach)


def _z(tests: int) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests))


def around(value: float, error: float, count: int, least: float = 0) -> Estimate:
    """From a standard error that rests on only `count` futures, by the first terms of Student's t."""
    z, freedom = _z(1), count - 1
    reach = error * z * (1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2))
    return Estimate(value, max(least, value - reach), min(1, value + reach))
