"""The set's cost curve, and the cards that pass the filter."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from ...cards import row_of
from ...cards.checking import SheetFinding
from ...cards.draft import RowKey, key_of
from ...cards.spelling import key
from ...engine import Design
from ...engine.ability import TYPES
from ...i18n import LANGUAGES
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.part import Part
from ...render import card_face, render
from ...text import clauses

MARKS = ("faulty", "changed", "prose")
# The last step of the cost curve holds everything dearer too.
DEAREST = 8
_AT_ONCE = 120


class Tile(NamedTuple):
    entry: int
    design: Design
    marks: list[str]


@dataclass(frozen=True)
class TileFilter:
    """An empty choice lets every card through."""

    search: str = ""
    type: str = ""
    cost: str = ""
    mark: str = ""
    most: int = _AT_ONCE

    @classmethod
    def from_form(cls, fields: Mapping[str, str]) -> "TileFilter":
        search, card_type, cost, mark = (fields.get(name, "") for name in ("search", "type", "cost", "mark"))
        return cls(search, card_type, cost, mark)

    def with_more(self) -> "TileFilter":
        return replace(self, most=self.most + _AT_ONCE)

    def passes(self, tile: Tile) -> bool:
        design = tile.design
        return (
            self.type in ("", design.type)
            and self.cost in ("", "" if design.type == "leader" else str(_step(design)))
            and self.mark in ("", *tile.marks)
            and all(key(word) in _searchable(design) for word in self.search.split())
        )


class Browsing(Part):
    def __init__(self, panel: Panel, current: CurrentSet) -> None:
        super().__init__(panel)
        self._current = current
        self.reset()

    def reset(self) -> None:
        self.filter = TileFilter()
        self.last_edited: int | None = None

    def return_to(self, row: RowKey | None) -> None:
        rows = list(map(key_of, self._current.draft.entries))
        self.last_edited = rows.index(row) if row in rows else None
        self.panel.browser.scroll_to(f"card-{self.last_edited}")

    def html(self, uses: Markup) -> Markup:
        """`uses` stands beside the cost curve."""
        draft, values = self._current.draft, {"uses": uses, "last_edited": self.last_edited}
        return overview_html(
            self.panel.lang, draft.designs, draft.checked.faults, self.filter, draft.unedited, **values
        )

    def do_filter(self, click: Click) -> None:
        self.filter, self.last_edited = TileFilter.from_form(click.fields), None

    def do_more(self, click: Click) -> None:
        self.filter = self.filter.with_more()


def overview_html(
    lang: str,
    designs: Sequence[Design],
    faults: Sequence[SheetFinding],
    chosen: TileFilter,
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
        str(Path(__file__).with_name("browsing.html.j2")),
        lang,
        chosen=chosen,
        tiles=list(filter(chosen.passes, tiles)),
        face=lambda design: card_face(design, lang),
        last_edited=values.get("last_edited"),
        uses=values.get("uses", ""),
        curve=curve,
        tallest=max(1, *(max(counts) for counts in curve.values())),
        dearest=DEAREST,
        types=TYPES,
        marks=MARKS,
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
