"""The numbers on a card that may be changed, and the locks that keep them as they are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...cards.rows import RowReading, row_of
from ...engine import Design
from ...engine.ability import (
    ALL,
    TYPES,
    Condition,
    Cost,
    Effect,
    Filter,
    Lasting,
    Prize,
    Scope,
    Scoring,
)
from ...errors import excerpt, fault, suggestion

COLUMNS = ("cost", "points", "ability")
_MOST_VALUES = 40
# More of these is worse for whoever must do it. This only guides the search: games decide.
_BURDENS = {"lose", "pay", "forfeit", "spend", "discard", "drop", "give", "withdraw", "sacrifice"}
_PRICES = {"unit", "structure", "spell", "card", "location", "activation"}
_TWO_EDGED = {"recall", "return", "mill", "open", "room", "room_each", "closes_pile", "closes_turns"}
_TWO_EDGED |= {"closes_rounds"}
_FOR_WHOM = {"each_opponent": -1, "an_opponent": -1, "each_player": 0, "that_player": 0, "controller": 0}

Path = tuple[int, ...]


class Number(NamedTuple):
    """`path` leads to it through the design. `sense` is 1 if more makes the card stronger, 0 if unknown."""

    path: Path
    value: int
    sense: int
    least: int
    most: int
    weight: float = 1
    is_written: bool = True

    @property
    def column(self) -> str:
        return Design._fields[self.path[0]]

    def distance(self, value: int) -> float:
        """Signed, and nearly a ratio: from 20 to 30 is about as far as from 2 to 3."""
        return self.weight * (math.asinh(value / 2) - math.asinh(self.value / 2))

    def others(self) -> list[int]:
        """The other values to consider, nearest first. A wide range is thinned out."""
        values = set(range(self.least, self.most + 1))
        if len(values) > _MOST_VALUES:
            low, high = math.asinh(self.least / 2), math.asinh(self.most / 2)
            spaced = (low + (high - low) * step / _MOST_VALUES for step in range(_MOST_VALUES + 1))
            values = {round(2 * math.sinh(place)) for place in spaced}
        return sorted(values - {self.value}, key=lambda value: abs(self.distance(value)))


def turned(design: Design, changes: Iterable[tuple[Number, int]]) -> Design:
    for number, value in changes:
        design = _put(design, number.path, value)
    return design


def can_be_written(design: Design) -> bool:
    """Whether a sheet could hold it. An amount that the notation leaves out, for one, cannot change."""
    reading = RowReading(row_of(design))
    return not reading.problems and reading.design == design


def numbers_of(design: Design, locks: frozenset[str] = frozenset()) -> list[Number]:
    if not locks.isdisjoint((design.id, design.type)):
        return []
    numbers = [n for n in _all_numbers(design) if locks.isdisjoint((n.column, f"{design.id}.{n.column}"))]
    if design.type == "location":
        # Its figure is what a token on it decides, and only its points are sure to raise that.
        numbers = [number._replace(sense=int(number.column == "points")) for number in numbers]
    return [n for n in numbers if any(can_be_written(turned(design, [(n, v)])) for v in n.others()[:2])]


def checked_locks(locks: str | Iterable[str], designs: Sequence[Design]) -> frozenset[str]:
    """A lock is a card's id, a type, a column, or an id with a dot and a column."""
    ids = [design.id for design in designs]
    known = [*ids, *TYPES, *COLUMNS, *(f"{name}.{column}" for name in ids for column in COLUMNS)]
    listed = list(locks) if isinstance(locks, Iterable) and not isinstance(locks, str) else [locks]
    for lock in listed:
        if lock not in known:
            hint = suggestion(str(lock), known)
            raise fault("tune.fault.lock", text=excerpt(lock), hint=hint if "word" in hint.values else None)
    return frozenset(listed)


def _put(node: Any, path: Path, value: int) -> Any:
    if not path:
        return value
    parts = list(node)
    parts[path[0]] = _put(parts[path[0]], path[1:], value)
    return tuple.__new__(type(node), parts)


def _all_numbers(design: Design) -> Iterator[Number]:
    ability, place = design.ability, Design._fields.index
    if design.type != "leader":
        yield from _numbers_in(design.cost, (place("cost"),), 1)
    if design.type not in ("leader", "spell"):
        points = design.points
        most = max(3 * points, points + 30, 0)
        yield Number((place("points"),), points, 1, min(0, points), most, is_written=bool(points))
    idle = {"activate_cost": not ability.activate, "react_cost": not ability.react}
    for index, field in enumerate(ability._fields):
        if field == "extra_costs":
            for clause, (_, cost) in enumerate(ability.extra_costs):
                if cost.amount != ALL:
                    yield _amount((place("ability"), index, clause, 1, 1), cost.amount, -1)
        elif not idle.get(field):
            yield from _numbers_in(ability[index], (place("ability"), index), 1)


def _numbers_in(node: object, path: Path, sense: int) -> Iterator[Number]:
    def amount(field: str, its_sense: int) -> Number:
        named: Any = node
        return _amount((*path, named._fields.index(field)), getattr(node, field), its_sense)

    if isinstance(node, Cost):
        yield Number((*path, 0), node.power, -1, 0, node.power + 12, is_written=bool(node.power))
        yield Number((*path, 1), node.cards, -1, 0, node.cards + 3, 2, bool(node.cards))
    elif isinstance(node, Lasting):
        # Its prices are discounts, so more is better throughout.
        yield from (amount(field, sense) for field, value in node._asdict().items() if value)
    elif isinstance(node, Scoring | Prize):
        yield amount("points", sense)
    elif isinstance(node, Effect):
        own = 0 if node.verb in _TWO_EDGED else -sense if node.verb in _BURDENS | _PRICES else sense
        if node.amount != ALL:
            yield amount("amount", own)
        own *= -1 if node.amount < 0 else 1
        if node.per is not None:
            yield amount("every", -own)._replace(is_written=node.every > 1)
        if node.most is not None:
            yield amount("most", own)
    elif isinstance(node, Condition) and node.amount:
        yield amount("amount", 0)
    elif isinstance(node, Filter):
        yield from (amount(field, 0) for field in ("least", "most") if getattr(node, field) is not None)
    elif isinstance(node, Scope):
        sense = 1 if node.kind == "you" else sense * _FOR_WHOM.get(node.kind, 1)
    if isinstance(node, tuple):
        for index, child in enumerate(node):
            yield from _numbers_in(child, (*path, index), sense)


def _amount(path: Path, value: int, sense: int) -> Number:
    """It keeps its sign and never becomes 0, which would be another ability."""
    far = min(999, max(3 * abs(value), abs(value) + 6))
    return Number(path, value, sense, *((-far, -1) if value < 0 else (1, far)))
