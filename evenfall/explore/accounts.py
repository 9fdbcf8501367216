"""How much of a result came of luck, and how much of whose choices."""

from collections.abc import Sequence
from itertools import permutations
from math import exp, fsum, log, sqrt
from statistics import fmean
from typing import NamedTuple

from .estimates import Estimate, around

# Odds are taken of a chance drawn in by this much from 0 and 1, or one certainty would outweigh all else.
_MARGIN = 0.05
LUCK, OWN_PLAY, RIVALS_PLAY = CAUSES = range(3)


class Account(NamedTuple):
    """What moved one seat's chance, from an even share to its last value. Each lies between -1 and 1."""

    deal: Estimate
    luck: Estimate
    own_play: Estimate
    rivals_play: Estimate


def account(rows: Sequence[Sequence[float]], causes: Sequence[int], even: float) -> Account:
    """A row has one future's chances from the deal on, and `causes` says what made each step between them.

    The intervals are the jackknife's: they come from leaving out each row in turn.
    """
    count, sums = len(rows), [fsum(column) for column in zip(*rows, strict=True)]
    values = _parts([each / count for each in sums], causes, even)
    if count == 1:
        return Account(*(Estimate(value, -1, 1) for value in values))
    without = [
        _parts([(each - own) / (count - 1) for each, own in zip(sums, row, strict=True)], causes, even)
        for row in rows
    ]
    estimates = []
    for value, others in zip(values, zip(*without, strict=True), strict=True):
        middle = fmean(others)
        error = sqrt(fsum([(other - middle) ** 2 for other in others]) * (count - 1) / count)
        estimates.append(around(value, error, count, least=-1))
    return Account(*estimates)


def _parts(chances: Sequence[float], causes: Sequence[int], even: float) -> list[float]:
    """Plain sums of the steps pass 100 points in a game that swings. So they are summed as log odds, and
    a cause gets what it adds to the chance, on average over the orders in which the three can come (Shapley).
    """
    levels, pushes = [_log_odds(chance) for chance in chances], [0.0] * len(CAUSES)
    for cause, before, after in zip(causes, levels, levels[1:], strict=False):
        pushes[cause] += after - before
    orders, shares = list(permutations(CAUSES)), [0.0] * len(CAUSES)
    for order in orders:
        level = levels[0]
        for cause in order:
            shares[cause] += _chance(level + pushes[cause]) - _chance(level)
            level += pushes[cause]
    return [round(part, 9) for part in (chances[0] - even, *(share / len(orders) for share in shares))]


def _log_odds(chance: float) -> float:
    return log((chance + _MARGIN) / (1 - chance + _MARGIN))


def _chance(log_odds: float) -> float:
    odds = exp(max(-20, min(20, log_odds)))
    return max(0, min(1, (1 + 2 * _MARGIN) * odds / (1 + odds) - _MARGIN))
