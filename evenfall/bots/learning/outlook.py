"""What the network expects of a table, and how that becomes each seat's chance to win."""

from math import exp, fsum, sqrt
from typing import NamedTuple

_LEAST_DOUBT = 0.15


class Trust(NamedTuple):
    """How far a lead holds when others play. `benchmarks/calibration.py --fit` finds these."""

    scale: float = 0.54
    foreseen: float = 0.75  # the share of the network's part that comes true
    by_round: float = 0.33  # a lead that took many rounds to build lasts better
    by_doubt: float = 0.71


FITTED = Trust()


class Outlook(NamedTuple):
    """A seat's lead is what it has `banked`, plus what the network has `foreseen` for it.

    `doubt` is by how much such leads usually turn out wrong.
    """

    banked: list[float]
    foreseen: list[float]
    doubt: float
    round: int

    def leads(self, share: float = 1.0) -> list[float]:
        return [sure + share * more for sure, more in zip(self.banked, self.foreseen, strict=True)]

    def chances(self, trust: Trust = FITTED) -> tuple[float, ...]:
        leads = self.leads(trust.foreseen)
        firmness = self.round**trust.by_round / max(_LEAST_DOUBT, self.doubt) ** trust.by_doubt
        scale = trust.scale * sqrt(1 - 1 / len(leads)) * firmness
        odds = [exp(scale * (lead - max(leads))) for lead in leads]
        # Rounded, since the last digit of `exp` differs between machines.
        return tuple([round(each / fsum(odds), 9) for each in odds])
