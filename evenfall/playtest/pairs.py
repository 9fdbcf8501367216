"""Which designs help each other.

A player's Leader and first ten cards are random, however the game goes. Their final lead in points is
fitted by each design's own worth, and a pair is asked whether it adds to that. Points are used since
they add up: in win rate, any two strong cards would seem to help each other.
"""

from typing import Any

import numpy
from scipy import sparse, special

from .figures import Pair, pair_of
from .intervals import ALPHA, discoveries
from .setups import Setup
from .trials import ROW_LENGTH

_FEWEST_MEETINGS = 30
# The fit takes memory by the square of the designs; past this, pairs meet too seldom to judge anyway.
MOST_DESIGNS = 2000
_PAIRS_AT_ONCE = 50  # each takes a copy of two columns, of a row for each player


def helpful_pairs(setup: Setup, packed: bytes) -> list[Pair]:
    rows = numpy.frombuffer(packed, dtype=numpy.int64).reshape(-1, ROW_LENGTH)
    if not len(rows) or len(setup.designs) > MOST_DESIGNS:
        return []
    held = _counts(rows[:, 3:], len(setup.designs))
    present = (held > 0).astype(float)
    ones, others = sparse.triu((present.T @ present) >= _FEWEST_MEETINGS, k=1).tocsr().nonzero()
    if not len(ones):
        return []
    known = sparse.hstack([held, *(_counts(rows[:, [column]], setup.players) for column in (0, 1))]).tocsc()
    fit = _Fit(known, rows[:, 2] / (setup.players - 1))
    parts = [slice(first, first + _PAIRS_AT_ONCE) for first in range(0, len(ones), _PAIRS_AT_ONCE)]
    gains, errors = numpy.hstack([fit.added_by(held[:, ones[p]].multiply(held[:, others[p]])) for p in parts])

    # Two-sided, so that pairs that hinder each other count among the tests too.
    real = discoveries((2 * special.ndtr(-abs(gains) / errors)).tolist())
    reaches = special.ndtri(1 - ALPHA / 2) * errors
    pairs = []
    for one, other, gain, reach, is_real in zip(ones, others, gains.tolist(), reaches, real, strict=True):
        if is_real and gain > 0:
            value, low, high = (round(float(x), 6) for x in (gain, gain - reach, gain + reach))
            pairs.append(pair_of(setup.designs[one], setup.designs[other], value, low, high))
    return sorted(pairs, key=lambda pair: -pair.figure.value)


class _Fit:
    """Least squares on the known columns, to which any one further column can be added cheaply."""

    def __init__(self, known: Any, leads: Any) -> None:
        self._known = known
        self._inverse = numpy.linalg.pinv((known.T @ known).toarray(), rcond=1e-10, hermitian=True)
        self._left_over = leads - known @ (self._inverse @ (known.T @ leads))
        freedom = max(1, len(leads) - known.shape[1])
        self._noise = sparse.diags(self._left_over**2 * len(leads) / freedom)
        self._known_noise = (known.T @ self._noise @ known).toarray()

    def added_by(self, columns: Any) -> Any:
        """Each column's coefficient, over its error, which lets some hands be more erratic than others."""
        columns = columns.tocsc()
        overlap = (self._known.T @ columns).toarray()
        explained = self._inverse @ overlap
        squares = columns.multiply(columns)
        novelty = squares.sum(axis=0) - (overlap * explained).sum(axis=0)
        noisy_overlap = (self._known.T @ self._noise @ columns).toarray()
        noise = squares.T @ self._noise.diagonal()
        noise += ((self._known_noise @ explained - 2 * noisy_overlap) * explained).sum(axis=0)
        testable = (novelty > 1) & (noise > 1e-9)
        novelty = numpy.where(testable, novelty, 1)
        gains = numpy.where(testable, columns.T @ self._left_over / novelty, 0)
        return numpy.array([gains, numpy.where(testable, numpy.sqrt(abs(noise)) / novelty, 1)])


def _counts(places: Any, width: int) -> Any:
    """A row for each player that counts the numbers in their row of `places`; -1 is none."""
    row, column = numpy.nonzero(places >= 0)
    return sparse.csc_array((numpy.ones(len(row)), (row, places[row, column])), shape=(len(places), width))
