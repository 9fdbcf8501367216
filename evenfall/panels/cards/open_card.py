"""One card while it is being edited."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...cards.columns import ACTIVATION_COST, COLUMNS
from ...cards.draft import Edit, key_of
from ...cards.entries import ADDED, OVERFLOW, Entry, Row
from ...cards.language import CLAUSES, ability_notation, cost_notation, last_clause, words
from ...cards.language.examples import Example
from ...cards.rows import RowReading
from ...cards.spelling import is_persian
from ...i18n import digits
from ...schema import Data, Format, check


@dataclass
class OpenCard:
    """`entry` is as typed, and `original` as the editor found it. `sheet` is the id of its sheet."""

    entry: Entry
    original: Entry | None = None
    sheet: str = ""
    focus: str = ""

    def fill(self, fields: Mapping[str, str]) -> None:
        """Take the form's values. The id comes as `card-id`, and other columns as `other-0` and on."""
        typed = {name.removeprefix("card-"): text.replace("\r\n", "\n") for name, text in fields.items()}
        cells = {column: typed[column] for column in (*COLUMNS, ACTIVATION_COST) if column in typed}
        own = enumerate(self.entry.others.items())
        others = {name: typed.get(f"other-{number}", text) for number, (name, text) in own}
        self.entry = self.entry._replace(cells=self.entry.cells | cells, others=others)

    def translate_keywords(self) -> None:
        design = RowReading(self.entry.cells).design
        cost, ability = (
            cost_notation(design.cost, persian=True),
            ability_notation(design.ability, persian=True),
        )
        self.fill({"cost": digits(cost, "fa"), "ability": ability})

    def insert(self, example: Example, lang: str) -> None:
        """Add an example from the help to the ability, in the script that the ability is written in."""
        ability = re.sub(r"[\s;؛,،]+$", "", self.entry.cells.get("ability", ""))
        persian = is_persian(ability) if ability else lang == "fa"
        comma, semicolon = ("، ", "؛ ") if persian else (", ", "; ")
        text, last = example.written(persian), last_clause(ability)
        if example.has_head:
            addition = semicolon + text
        elif last and last not in ("score", "cost") and (last == "always") == (example.part == "modifier"):
            addition = comma + text
        else:
            card_type = RowReading(self.entry.cells).design.type
            first_allowed = next(kind for kind in ("play", "upkeep") if card_type in CLAUSES[kind])
            kind = "always" if example.part == "modifier" else first_allowed
            addition = f"{semicolon}{words.CLAUSES.taught(kind, persian)}: {text}"
        self.fill({"ability": (ability + addition).removeprefix(semicolon)})

    def edit(self) -> Edit:
        """Only the cells that were changed here, so that another tab's edits to the rest stand."""
        cells, _, others = self.original or Entry({}, ADDED)
        typed = self.entry.cells | {OVERFLOW: ""}
        return Edit(key_of(self.entry), _changed(cells, typed), _changed(others, self.entry.others))


def _changed(old: Mapping[str, str], new: Mapping[str, str]) -> Row:
    return {name: text for name, text in new.items() if text != old.get(name, "")}


def _from_first_format(data: Data) -> Data:
    cells, place, others = map(check(data.get("entry"), Data).get, Entry._fields)
    is_added = place == [ADDED.row, "", {}]
    return {"entry": [cells, [ADDED.row, str(data.get("index")), {}] if is_added else place, others]}


OPEN_CARD = Format("evenfall-stored", OpenCard, version=2, has_kind=False, upgrades={1: _from_first_format})
