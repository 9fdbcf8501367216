"""The figures that reports are made of, and how their numbers are written."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engine import Design
from ..i18n import Phrase, catalogue, digits, say
from .measures import METRICS, NUMBER, SHARE, WIN_RATE, Metric
from .setups import Setup
from .tally import Key

# The unit of a difference between two shares: percentage points.
POINTS = "points"


_MOST_LISTED = 8


class Amount(NamedTuple):
    """A number that is written out once the language is known."""

    value: float
    unit: str
    signed: bool = False

    def name(self, lang: str) -> str:
        size = abs(self.value) * (100 if self.unit in (SHARE, POINTS) else 1)
        places = 1 if self.unit in (SHARE, POINTS) or size >= 10 else 2
        text = "∞" if math.isinf(size) else f"{size:,.{0 if self.unit == 'count' else places}f}"
        sign = "−" if self.value < 0 else "+" * self.signed
        sign *= bool(text.strip("0."))
        return digits(sign + text + "%" * (self.unit == SHARE), lang)


def count(number: int) -> Amount:
    return Amount(number, "count")


def some_of(names: Sequence[object], most: int = _MOST_LISTED) -> list[object]:
    """A list that is short enough for a sentence."""
    return [*names[:most], *[Phrase("lab.find.others", n=len(names) - most)] * (len(names) > most)]


class Figure(NamedTuple):
    """An estimate and its 95% interval. The fields after `high` are for some reports only."""

    name: str
    label: Phrase | Design
    unit: str
    value: float
    low: float
    high: float
    signed: bool = False
    verdict: str | None = None
    margin: float | None = None
    games_needed: int | None = None
    before: float | None = None
    after: float | None = None

    def title(self, lang: str) -> str:
        return self.label.say(lang) if isinstance(self.label, Phrase) else self.label.name(lang)

    def amount(self, value: float) -> Amount:
        """A number on this figure's own scale."""
        return Amount(value, POINTS if self.signed and self.unit == SHARE else self.unit, self.signed)

    def interval(self, lang: str) -> str:
        if math.isinf(self.high):
            return say(lang, "lab.no_range")
        return say(lang, "lab.range", low=self.amount(self.low), high=self.amount(self.high))

    def words(self) -> dict[str, Any]:
        """The values that a sentence about this figure may use."""
        numbers = {name: self.amount(getattr(self, name)) for name in ("value", "low", "high")}
        return {"what": self.label, **numbers}

    def data(self, name: str = "name", value: str = "value") -> dict[str, Any]:
        """As plain JSON, with the first two keys called what the report calls them."""
        fields = {name: self.name, value: self.value, "low": self.low, "high": self.high}
        for extra in ("verdict", "margin", "games_needed", "before", "after"):
            if getattr(self, extra) is not None:
                fields[extra] = getattr(self, extra)
        return {key: _plain(field) for key, field in fields.items()}


class Section(NamedTuple):
    """`key` names its heading in the catalogue. `reference` is the value that would be fair."""

    key: str
    figures: list[Figure]
    reference: float | None = None


class Pair(NamedTuple):
    one: Design
    other: Design
    figure: Figure


def pair_of(one: Design, other: Design, value: float, low: float, high: float) -> Pair:
    label = Phrase("lab.pair", one=one, other=other)
    return Pair(one, other, Figure(f"{one.id}+{other.id}", label, NUMBER, value, low, high, signed=True))


def metric_of(key: Key) -> Metric:
    group, name = key
    return METRICS[name] if group == "metric" else WIN_RATE._replace(section=group)


def label_of(key: Key, setup: Setup) -> Phrase | Design:
    group, name = key
    if group == "metric":
        return Phrase(f"lab.metric.{name}", pace=trimmed(setup.pace))
    if group == "seat":
        return Phrase("lab.seat", number=int(name) + 1)
    if group == "bot":
        return bot_label(name)
    return next(design for design in setup.designs if design.id == name)


def trimmed(number: float) -> float:
    """Without a needless “.0”."""
    return int(number) if number == int(number) else number


def bot_label(name: str) -> Phrase:
    key = f"lab.player.{name}"
    return Phrase(key) if key in catalogue("en") else Phrase("lab.as_is", text=name)


def _plain(value: object) -> object:
    if not isinstance(value, float):
        return value
    return round(value, 9) + 0.0 if math.isfinite(value) else None
