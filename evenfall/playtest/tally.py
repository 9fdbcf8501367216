"""Running totals of many games.

Every figure is a ratio of two sums over games. Only whole numbers are added, so the totals are the
same however the games are split among workers, and they take no more room as games are added.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from operator import add, mul
from typing import Any, NamedTuple

# A group, such as "seat", and a name in it.
Key = tuple[str, str]
# For each figure, one game's numerator and denominator; or two such pairs, for paired games.
Readings = Mapping[Key, tuple[int, ...]]


class Sums(NamedTuple):
    games: int
    totals: tuple[int, ...]
    products: tuple[int, ...]  # of each two columns, in the order of `combinations_with_replacement`

    def plus(self, other: "Sums") -> "Sums":
        return Sums(
            self.games + other.games,
            tuple(map(add, self.totals, other.totals)),
            tuple(map(add, self.products, other.products)),
        )


class Tally(NamedTuple):
    games: int
    sums: dict[Key, Sums]
    extremes: dict[str, tuple[int, int]]  # the highest value, and minus the first game to reach it
    rows: tuple[bytes, ...] = ()  # packed rows for the study of pairs
    players: tuple[tuple[Any, ...], ...] = ()  # a row for each player of each game, if asked for

    def plus(self, other: "Tally") -> "Tally":
        sums, extremes = dict(self.sums), dict(self.extremes)
        for key, more in other.sums.items():
            sums[key] = sums[key].plus(more) if key in sums else more
        for name, record in other.extremes.items():
            extremes[name] = max(record, extremes.get(name, record))
        return Tally(
            self.games + other.games, sums, extremes, self.rows + other.rows, self.players + other.players
        )

    def group(self, group: str) -> dict[str, Sums]:
        return {key[1]: self.sums[key] for key in sorted(self.sums) if key[0] == group}


EMPTY = Tally(0, {}, {})


def summed(games: Iterable[Readings]) -> dict[Key, Sums]:
    rows = defaultdict(list)
    for readings in games:
        for key, reading in readings.items():
            rows[key].append(reading)
    return {key: _sums(values) for key, values in rows.items()}


def paired(before: Readings, after: Readings) -> Readings:
    return {key: before.get(key, (0, 0)) + after.get(key, (0, 0)) for key in {*before, *after}}


def _sums(rows: list[tuple[int, ...]]) -> Sums:
    columns = list(zip(*rows, strict=True))
    products = [sum(map(mul, one, other)) for one, other in combinations_with_replacement(columns, 2)]
    return Sums(len(rows), tuple(map(sum, columns)), tuple(products))
