"""What a search has found, as plain data that can be stored."""

from typing import NamedTuple

from ...cards.rows import row_of
from ...engine import Design
from ..figures import Figure
from ..worth import INCONCLUSIVE


class Estimate(NamedTuple):
    """`played` is the share of the games in which a card was played, of those in which it turned up."""

    value: float = 0
    low: float = -1
    high: float = 1
    verdict: str = INCONCLUSIVE
    games_needed: int | None = None
    played: float | None = None

    @classmethod
    def of(cls, figure: Figure, played: float | None = None) -> "Estimate":
        low, high = max(-9999, figure.low), min(9999, figure.high)
        return cls(figure.value, low, high, figure.verdict or "", figure.games_needed, played)

    @property
    def error(self) -> float:
        return (self.high - self.low) / 3.92

    def times(self, factor: float) -> "Estimate":
        return self._replace(value=self.value * factor, low=self.low * factor, high=self.high * factor)


class Proposal(NamedTuple):
    """`changes` maps a column to its new cell. A `fresh` estimate had no part in choosing them."""

    id: str
    changes: dict[str, str]
    estimate: Estimate
    fresh: bool

    @classmethod
    def of(cls, old: Design, new: Design, estimate: Estimate, fresh: bool) -> "Proposal":
        before = row_of(old)
        changes = {column: text for column, text in row_of(new).items() if text != before[column]}
        return cls(old.id, changes, estimate, fresh)

    @property
    def effect(self) -> float:
        return self.estimate.value

    @property
    def low(self) -> float:
        return self.estimate.low

    @property
    def high(self) -> float:
        return self.estimate.high


class Standing(NamedTuple):
    """How a set stands against a target. `worst` names the seat or design that is farthest out."""

    worst: str
    estimate: Estimate


class Outcome(NamedTuple):
    """`answer` names its sentence in the catalogue. `before` is by design, and the standings by target."""

    answer: str
    before: dict[str, Estimate]
    proposals: tuple[Proposal, ...] = ()
    nearest: Proposal | None = None
    standings: tuple[dict[str, Standing], ...] = ()  # as it is, and then with the proposals made
