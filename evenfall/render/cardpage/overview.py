"""The whole set: its faults, its cost curve, and the cards that pass the filter."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from ...cards import row_of
from ...cards.checking import Finding
from ...cards.spelling import key
from ...engine import Design
from ...engine.ability import TYPES
from ...i18n import LANGUAGES
from ...text import clauses
from ..cards import card_face
from ..markup import render

MARKS = ("faulty", "changed", "prose")
# The last step of the cost curve holds everything dearer too.
DEAREST = 8
_AT_ONCE = 120


class Tile(NamedTuple):
    entry: int
    design: Design
    marks: list[str]


@dataclass(frozen=True)
class Filter:
    """An empty choice lets every card through."""

    search: str = ""
    type: str = ""
    cost: str = ""
    mark: str = ""
    most: int = _AT_ONCE

    @classmethod
    def from_form(cls, fields: Mapping[str, str]) -> "Filter":
        search, card_type, cost, mark = (fields.get(name, "") for name in ("search", "type", "cost", "mark"))
        return cls(search, card_type, cost, mark)

    def with_more(self) -> "Filter":
        return replace(self, most=self.most + _AT_ONCE)

    def passes(self, tile: Tile) -> bool:
        design = tile.design
        return (
            self.type in ("", design.type)
            and self.cost in ("", "" if design.type == "leader" else str(_step(design)))
            and self.mark in ("", *tile.marks)
            and all(key(word) in _searchable(design) for word in self.search.split())
        )


def overview_html(
    lang: str,
    designs: Sequence[Design],
    faults: Sequence[Finding],
    chosen: Filter,
    unchanged: Collection[Design],
    **values: Any,
) -> Markup:
    faulty, same = {fault.entry for fault in faults}, set(unchanged)
    tiles = []
    for index, design in enumerate(designs):
        applies = (index in faulty, design not in same, bool(design.text(lang)))
        tiles.append(Tile(index, design, [mark for mark, yes in zip(MARKS, applies, strict=True) if yes]))
    curve = cost_curve(designs)
    return render(
        "cardpage/overview.html.j2",
        lang,
        faults=faults,
        chosen=chosen,
        tiles=list(filter(chosen.passes, tiles)),
        face=lambda design: card_face(design, lang),
        cards=sum(design.copies for design in designs),
        designs=len(designs),
        changed=sum("changed" in tile.marks for tile in tiles),
        curve=curve,
        tallest=max(1, *(max(counts) for counts in curve.values())),
        dearest=DEAREST,
        types=TYPES,
        marks=MARKS,
        **values,
    )


def cost_curve(designs: Sequence[Design]) -> dict[str, list[int]]:
    """For each type that is paid for, how many cards cost each amount of power."""
    counts = Counter[tuple[str, int]]()
    for design in designs:
        counts[design.type, _step(design)] += design.copies
    return {kind: [counts[kind, step] for step in range(DEAREST + 1)] for kind in TYPES if kind != "leader"}


def _step(design: Design) -> int:
    return min(design.cost.power, DEAREST)


@lru_cache(maxsize=4096)
def _searchable(design: Design) -> str:
    row = row_of(design)
    cells = [row[column] for column in ("id", "name_en", "name_fa", "ability", "text_en", "text_fa")]
    return " ".join(map(key, cells + [clause.say(lang) for clause in clauses(design) for lang in LANGUAGES]))
