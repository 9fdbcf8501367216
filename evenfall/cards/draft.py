"""A sheet that a designer is working on: the file as it came, and every edit since.

Since edits are kept apart from the file, they can be undone after a reload, they outlast a correction to
how the file is read, and those of two tabs can be merged.
"""

import re
import secrets
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from ..engine import CardSet, Design
from ..schema import Data, Format, check
from .account import Correction
from .checking import Checked, SheetFinding, cards_from_rows
from .checking import check as check_sheet
from .doubts import warnings
from .entries import ADDED, Entry, Row, RowPlace, Sheet
from .rows import RowReading, row_of
from .sheet import Grid

# A row's tab and number. A card that was added has a number of -1, and a made-up tab.
RowKey = tuple[str, int]


def key_of(entry: Entry) -> RowKey:
    return entry.place.tab, entry.place.row


def new_place() -> RowPlace:
    return ADDED._replace(tab=secrets.token_hex(4))


@dataclass(frozen=True)
class Edit:
    """Changes some cells of a row, or removes it, or corrects how its tab is read."""

    row: RowKey
    cells: Row = field(default_factory=dict)
    others: Row = field(default_factory=dict)
    removes: bool = False
    correction: Correction | None = None
    made: float = 0
    undone: bool = False
    toggled: float = 0


@dataclass(frozen=True)
class Version:
    """Another set to compare with."""

    name: str
    rows: list[Row]

    @classmethod
    def of(cls, name: str, cards: CardSet) -> "Version":
        return cls(
            name, [{c: text for c, text in row_of(design).items() if text} for design in cards.designs]
        )

    @cached_property
    def cards(self) -> CardSet:
        return cards_from_rows(enumerate(self.rows))


@dataclass(frozen=True)
class FirstFormat:
    """Format 1 kept the rows with their edits made, the file's warnings by language, and two earlier sets."""

    entries: list[Entry]
    notes: list[dict[str, str]]
    opened: Version
    previous: dict[str, Any] | None


@dataclass(frozen=True)
class Draft:
    """`name` is the file's. For one of our own sets it is empty, and `ours` says which."""

    name: str
    grid: Grid
    ours: str = ""
    remembered: dict[str, Correction] = field(default_factory=dict)
    previous: Version | None = None
    first_format: FirstFormat | None = None
    edits: tuple[Edit, ...] = ()

    @property
    def standing(self) -> list[Edit]:
        return [edit for edit in self.edits if not edit.undone]

    @property
    def corrections(self) -> dict[str, Correction]:
        return self.remembered | {edit.row[0]: edit.correction for edit in self.standing if edit.correction}

    @cached_property
    def as_opened(self) -> Sheet:
        return (
            Sheet(self.first_format.entries, [], [])
            if self.first_format
            else self.grid.read(self.corrections)
        )

    @cached_property
    def sheet(self) -> Sheet:
        rows = {key_of(entry): entry for entry in self.as_opened.entries}
        for edit in self.standing:
            tab, number = edit.row
            entry = rows.get(edit.row, Entry({}, RowPlace(number, tab)) if number < 0 else None)
            if edit.removes:
                rows.pop(edit.row, None)
            elif entry:
                cells = {column: text for column, text in (entry.cells | edit.cells).items() if text}
                rows[edit.row] = Entry(cells, entry.place, {**entry.others, **edit.others})
        return self.as_opened._replace(entries=list(rows.values()))

    @property
    def entries(self) -> list[Entry]:
        return self.sheet.entries

    @cached_property
    def checked(self) -> Checked:
        return check_sheet(self.sheet)

    @cached_property
    def cards(self) -> CardSet | None:
        return None if self.checked.faults else self.checked.cards()

    @cached_property
    def designs(self) -> list[Design]:
        """One for each entry, even past the limit at which checking stops."""
        designs = self.checked.designs
        return designs + [RowReading(entry.cells).design for entry in self.entries[len(designs) :]]

    @cached_property
    def warnings(self) -> list[SheetFinding]:
        return warnings(self.sheet, self.checked)

    @cached_property
    def unedited(self) -> list[Design]:
        """The designs before the edits, but with their faults mended and under their present ids."""
        if self.first_format and self.first_format.opened.rows:
            return list(self.first_format.opened.cards.designs)
        if not self.standing:
            return self.designs
        now = {
            key_of(entry): (entry, design) for entry, design in zip(self.entries, self.designs, strict=True)
        }
        designs: dict[str, Design] = {}
        for entry in self.as_opened.entries:
            reading = RowReading(entry.cells)
            if key_of(entry) in now:
                edited, design = now[key_of(entry)]
                if mends := {column: edited.cells.get(column, "") for column, _ in reading.problems}:
                    reading = RowReading(entry.cells | mends)
                designs[design.id] = design if reading.problems else reading.design._replace(id=design.id)
            elif not reading.problems:
                designs.setdefault(reading.design.id, reading.design)
        return list(designs.values())

    @cached_property
    def unedited_cards(self) -> CardSet:
        return CardSet(self.unedited)

    def file_name(self, ending: str) -> str:
        return (re.sub(r"[^\w\u200c -]+", "-", PurePath(self.name).stem) or "evenfall-cards") + ending

    def edited(self, edit: Edit) -> "Draft":
        return self._with((*self.edits, replace(edit, made=self._now())))

    @property
    def redoable(self) -> list[Edit]:
        """Those that were undone since the last edit was made."""
        return [edit for edit in self.edits if edit.undone and edit.toggled > self.edits[-1].made]

    def toggled(self, edit: Edit) -> "Draft":
        """With that edit undone, or done again."""
        changed = replace(edit, undone=not edit.undone, toggled=self._now())
        return self._with(tuple(changed if other is edit else other for other in self.edits))

    def merged(self, other: "Draft") -> "Draft":
        """With another tab's edits too."""
        by_time = {
            edit.made: edit for edit in sorted(self.edits + other.edits, key=lambda edit: edit.toggled)
        }
        edits = tuple(by_time[made] for made in sorted(by_time))
        return self if edits == self.edits else self._with(edits)

    def _with(self, edits: tuple[Edit, ...]) -> "Draft":
        draft = replace(self, edits=edits)
        if draft.corrections == self.corrections:
            vars(draft)["as_opened"] = self.as_opened
        return draft

    def _now(self) -> float:
        """Later than all that has happened, even on a coarse clock or one that was set back."""
        return max([time.time(), *(max(edit.made, edit.toggled) + 1e-3 for edit in self.edits)])


def _from_first_format(data: Data) -> Data:
    entries = [
        [row.get("cells"), row.get("place"), row.get("others")]
        for row in check(data.get("entries"), list[Data], "entries")
    ]
    for number, entry in enumerate(entries):
        if entry[1] == [ADDED.row, "", {}]:
            entry[1] = [ADDED.row, str(number), {}]
    first = {"entries": entries, "notes": data.get("notes"), "previous": data.get("previous")}
    first["opened"] = {"name": "", "rows": data.get("opened")}
    return {
        "name": data.get("name"),
        "ours": "" if data.get("name") else "shipped",
        "grid": [[]],
        "first_format": first,
    }


DRAFT = Format("evenfall-sheet", Draft, version=2, has_kind=False, upgrades={1: _from_first_format})
