"""From totals to estimates with 95% intervals. A deal is the unit: nothing within one is independent.

SciPy is imported late, as workers load this package and never need it.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from ..wilson import wilson
from .tally import Sums

ALPHA = 0.05
_POWER = 0.8


class Measurement(NamedTuple):
    value: float
    error: float  # the standard error
    games: int

    @property
    def reach(self) -> float:
        from scipy import special

        return (
            self.error * float(special.stdtrit(self.games - 1, 1 - ALPHA / 2)) if self.games > 1 else math.inf
        )

    @property
    def interval(self) -> tuple[float, float]:
        return self.value - self.reach, self.value + self.reach

    def p_value(self, expected: float = 0) -> float:
        from scipy import special

        if self.games < 2 or self.value == expected:
            return 1.0
        if not self.error:
            return 0.0
        return 2 * float(special.stdtr(self.games - 1, -abs(self.value - expected) / self.error))

    def within(self, margin: float) -> bool:
        return abs(self.value) + self.reach < margin

    def doubted(self, surprise: float) -> "Measurement":
        """As if two more games had each moved the value by `surprise`, one up and one down.

        A few games that happen to agree would otherwise prove anything (Bonett and Price's adjustment).
        """
        return self._replace(error=math.sqrt(self.error**2 + 2 * surprise**2))


def ratio(sums: Sums, side: int = 0) -> Measurement:
    """One side's numerator over its denominator, with the delta method's error."""
    value, weights = _linearised(sums, side)
    return Measurement(float(value), _error(sums, weights), sums.games)


def difference(sums: Sums) -> Measurement:
    """After less before, on paired games."""
    (before, lost), (after, gained) = _linearised(sums, 0), _linearised(sums, 1)
    weights = [plus - minus for plus, minus in zip(gained, lost, strict=True)]
    return Measurement(float(after - before), _error(sums, weights), sums.games)


def share_interval(share: Measurement) -> tuple[float, float]:
    """Wilson's interval, on the number of coin tosses that would be as precise as these games."""
    value = share.value
    tosses = value * (1 - value) / share.error**2 if share.error and share.games > 1 else share.games
    if share.games < 30:
        tosses = min(tosses, share.games)
    return wilson(value, tosses)


def discoveries(p_values: Sequence[float]) -> list[bool]:
    """Which findings survive Benjamini and Hochberg's control of false discoveries."""
    from scipy import stats

    return [bool(p <= ALPHA) for p in stats.false_discovery_control(p_values)] if len(p_values) else []


def games_to_settle(estimate: Measurement, margin: float, games: int, tests: int) -> int:
    """How many games in all would give a verdict four times in five, if the estimate is the truth."""
    from scipy import special

    size, power = abs(estimate.value), special.ndtri(_POWER)
    error_to_differ = size / (special.ndtri(1 - ALPHA / 2 / tests) + power)
    error_to_match = (margin - size) / (special.ndtri(1 - ALPHA / 2) + special.ndtri((1 + _POWER) / 2))
    needed = max(1.2 * games, 30, games * (estimate.error / max(error_to_differ, error_to_match)) ** 2)
    step: int = 10 ** (int(math.log10(needed)) - 1)
    return math.ceil(float(needed) / step) * step


def _linearised(sums: Sums, side: int) -> tuple[Fraction, list[Fraction]]:
    """A ratio, and the weights that turn one game's readings into its pull on that ratio."""
    top, bottom = sums.totals[2 * side : 2 * side + 2]
    weights = [Fraction(0)] * len(sums.totals)
    if not bottom:
        return Fraction(0), weights
    weights[2 * side : 2 * side + 2] = Fraction(1, bottom), Fraction(-top, bottom**2)
    return Fraction(top, bottom), weights


def _error(sums: Sums, weights: list[Fraction]) -> float:
    places = combinations_with_replacement(range(len(weights)), 2)
    squares = sum(
        weights[one] * weights[other] * product * (1 if one == other else 2)
        for (one, other), product in zip(places, sums.products, strict=True)
    )
    # Sums that were weighed and rounded can give a little less than zero.
    return math.sqrt(max(0, squares) * sums.games / max(1, sums.games - 1))
