"""Axes. Places are percentages, so that a chart fills any width while its text keeps its size."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ...i18n import digits
from ...playtest.figures import Figure
from ...playtest.measures import SHARE


class Scale(NamedTuple):
    low: float
    high: float
    step: float
    start: float = 0
    end: float = 100

    @classmethod
    def around(cls, values: Iterable[float], start: float = 0, end: float = 100, steps: int = 4) -> "Scale":
        """The narrowest scale with round ends that holds these values."""
        finite = [value for value in values if math.isfinite(value)] or [0]
        low, high = min(finite), max(finite)
        rough = (high - low) / steps or 0.01
        power = 10 ** math.floor(math.log10(rough))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return cls(first * step, max(last, first + 1) * step, step, start, end)

    def at(self, value: float) -> float:
        part = (max(self.low, min(self.high, value)) - self.low) / (self.high - self.low)
        return round(self.start + part * (self.end - self.start), 2)

    def ticks(self, like: Figure, lang: str) -> list[tuple[float, str]]:
        values = [self.low + n * self.step for n in range(round((self.high - self.low) / self.step) + 1)]
        return [(self.at(value), _tick(value, like, lang)) for value in values]


def reach_of(figures: Iterable[Figure], reference: float | None = None) -> list[float]:
    """All that a chart of these figures has to show."""
    values = [] if reference is None else [reference]
    for figure in figures:
        values += [figure.low, figure.value, figure.high]
        values += [-figure.margin, figure.margin] if figure.margin else []
    return values


def _tick(value: float, like: Figure, lang: str) -> str:
    shown = round(value * (100 if like.unit == SHARE else 1), 6) + 0.0
    sign = "−" if shown < 0 else "+" * (like.signed and shown > 0)
    return digits(f"{sign}{abs(shown):g}{'%' * (like.unit == SHARE and not like.signed)}", lang)
