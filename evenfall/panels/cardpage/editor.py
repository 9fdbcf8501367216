"""One card while it is being edited."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...cards import keywords
from ...cards.columns import ACTIVATION_COST, COLUMNS
from ...cards.doubts import doubts_about
from ...cards.entries import Entry
from ...cards.language import CLAUSES, last_clause
from ...cards.notation import ability_notation, cost_notation
from ...cards.rows import RowReading
from ...cards.spelling import is_persian
from ...engine import Design
from ...i18n import Phrase, digits
from ...render.cardpage.help import Example
from .draft import Draft


class Preview(NamedTuple):
    """The card as far as it can be read, and what to say under each field."""

    design: Design
    faults: list[tuple[str, Phrase]]
    doubts: list[tuple[str, Phrase]]


@dataclass
class Editor:
    """`index` is the entry's place in the draft, past the end for a new card. `focus` is a column."""

    index: int
    entry: Entry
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

    def preview(self, draft: Draft) -> Preview:
        reading = RowReading(self.entry.cells)
        design, faults = reading.design, reading.problems
        for index, other in enumerate(draft.designs):
            if index != self.index and design.id and other.id.casefold() == design.id.casefold():
                first = draft.entries[index].place.phrase()
                faults.append(("id", Phrase("sheet.id_twice", id=design.id, first=first)))
                break
        return Preview(design, faults, [] if faults else doubts_about(design, self.entry.cells))

    def insert(self, example: Example, lang: str) -> None:
        """Add an example from the help to the ability, in the script that the ability is written in."""
        ability = re.sub(r"[\s;؛,،]+$", "", self.entry.cells.get("ability", ""))
        persian = is_persian(ability) if ability else lang == "fa"
        comma, semicolon = ("، ", "؛ ") if persian else (", ", "; ")
        text, last = example.written(persian), last_clause(ability)
        if example.part == "clause":
            addition = semicolon + text
        elif last and last != "score" and (last == "always") == (example.part == "modifier"):
            addition = comma + text
        else:
            card_type = RowReading(self.entry.cells).design.type
            first_allowed = next(kind for kind, types in CLAUSES.items() if card_type in types)
            kind = "always" if example.part == "modifier" else first_allowed
            addition = f"{semicolon}{keywords.CLAUSES.taught(kind, persian)}: {text}"
        self.fill({"ability": (ability + addition).removeprefix(semicolon)})
