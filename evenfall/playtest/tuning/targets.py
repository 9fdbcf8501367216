"""What a whole set should reach, and how far it is from that."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

from ...errors import excerpt, fault, suggestion
from ...i18n import fold
from ..intervals import ALPHA, Measurement
from ..setups import Setup
from ..simulation import level
from ..tally import Key, Tally
from .outcomes import Estimate, Standing

# These are shares: how far from fair a win rate may be, either way. The lengths have no default.
DEFAULTS = {"seats": 0.04, "leaders": 0.04, "cards": 0.08, "last_mover": 0.12}
LENGTHS = ("rounds", "minutes")
NAMES = (*DEFAULTS, *LENGTHS)
MET, MISSED, UNSURE = "met", "missed", "unsure"

Limit = float | tuple[float, float] | None
# The least and the most for each target.
Targets = dict[str, tuple[float, float]]


def checked_targets(given: Mapping[str, Limit] | None) -> Targets:
    if not isinstance(given, Mapping | None):
        raise fault("tune.fault.target_form", text=excerpt(given))
    targets = {}
    for name, limit in {**DEFAULTS, **(given or {})}.items():
        if name not in NAMES:
            raise fault("tune.fault.target", text=excerpt(name), hint=suggestion(str(name), NAMES))
        if limit is None:
            continue
        ends = list(limit) if name in LENGTHS and isinstance(limit, tuple | list) else [0, limit]
        are_numbers = len(ends) == 2 and all(isinstance(e, Real) and not isinstance(e, bool) for e in ends)
        if not are_numbers or not 0 <= ends[0] < ends[1] <= (9999 if name in LENGTHS else 1):  # type: ignore[operator]
            raise fault(
                f"tune.fault.{'length' if name in LENGTHS else 'share'}", name=name, text=excerpt(limit)
            )
        least, most = map(float, ends)  # type: ignore[arg-type]
        targets[name] = (least, most) if name in LENGTHS else (-most, most)
    if not targets:
        raise fault("tune.fault.no_targets")
    return targets


def typed_limit(name: str, text: str) -> Limit:
    """As people write it: points of win rate, a length as `30` or `20..30`, or `none`."""
    if name not in NAMES:
        raise fault("tune.fault.target", text=excerpt(name), hint=suggestion(name, NAMES))
    written = fold(text.replace("٫", ".")).replace(" ", "")
    if written in ("", "none"):
        return None
    found = re.fullmatch(r"(?:(\d{1,4}(?:\.\d+)?)(?:\.\.|-))?(\d{1,4}(?:\.\d+)?)", written)
    least, most = (float(found[1] or 0), float(found[2])) if found else (0, 0)
    if name in LENGTHS and least < most:
        return least, most
    if name in LENGTHS or not found or found[1] or not 0 < most <= 100:
        raise fault(f"tune.fault.{'length' if name in LENGTHS else 'points'}", name=name, text=excerpt(text))
    return most / 100


def written_limit(name: str, targets: Targets) -> str:
    if name not in targets:
        return "none"
    least, most = targets[name]
    return f"{least:g}..{most:g}" if name in LENGTHS else f"{100 * most:g}"


def keys_of(name: str, setup: Setup) -> list[Key]:
    """The figures of `simulate` that a target is about. `cards` has none."""
    leaders = [design.id for design in setup.designs if design.type == "leader" and design.copies]
    return {
        "seats": [("seat", str(seat)) for seat in range(setup.players)],
        "leaders": [("leader", leader) for leader in leaders],
        "cards": [],
        "last_mover": [("metric", "last_mover_edge")],
    }.get(name, [("metric", name)])


class Survey(NamedTuple):
    """One version of a set, measured. `figures` has, for each target, those of its seats or designs."""

    targets: Targets
    worths: dict[str, Estimate]
    figures: dict[str, dict[str, Estimate]]

    @classmethod
    def of(cls, setup: Setup, targets: Targets, tally: Tally, worths: dict[str, Estimate]) -> "Survey":
        figures = {
            name: {key[1]: _level(key, setup, tally) for key in keys_of(name, setup)} for name in targets
        }
        if "cards" in targets:
            figures["cards"] = {d.id: worths[d.id] for d in setup.designs if d.copies and d.type != "leader"}
        return cls(targets, worths, figures)

    def excess(self, name: str, estimate: Estimate) -> float:
        least, most = self.targets[name]
        return max(least - estimate.value, estimate.value - most)

    def is_off(self, name: str, estimate: Estimate, errors: float = 1) -> bool:
        """Past the limit by more than its error, and by more than the luckiest of so many would be."""
        if self.excess(name, estimate) <= errors * estimate.error:
            return False
        p_value = Measurement(estimate.value, estimate.error, 1000).p_value()
        return name in LENGTHS or p_value < ALPHA / sum(map(len, self.figures.values()))

    def verdict(self, name: str) -> str:
        figures = self.figures[name].values()
        if any(self.is_off(name, estimate) for estimate in figures):
            return MISSED
        least, most = self.targets[name]
        is_met = all(self.excess(name, e) <= 0 and e.high - e.low < most - least for e in figures)
        return MET if is_met else UNSURE

    def having(self, verdict: str) -> set[str]:
        return {name for name in self.targets if self.verdict(name) == verdict}

    def standings(self) -> dict[str, Standing]:
        standings = {}
        for name, figures in self.figures.items():
            # Of two seats, each is as far out as the other. The one that wins is named.
            ranks = {
                key: (self.is_off(name, e), round(self.excess(name, e), 9), e.value)
                for key, e in figures.items()
            }
            worst = max(ranks, key=ranks.__getitem__)
            estimate = figures[worst]._replace(verdict=self.verdict(name), games_needed=None)
            standings[name] = Standing(worst, estimate)
        return standings


def _level(key: Key, setup: Setup, tally: Tally) -> Estimate:
    if key not in tally.sums:
        return Estimate(0, -9999, 9999) if key[1] in LENGTHS else Estimate()
    value, low, high, *_ = Estimate.of(level(key, tally.sums[key], setup))
    fair = 0 if key[0] == "metric" else 1 / setup.players
    return Estimate(value - fair, low - fair, high - fair)
