"""From rows of text to checked designs, and back."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from ..engine import Ability, CardSet, Design
from ..engine.ability import FREE, TYPES
from ..errors import InputError, excerpt, fault, suggestion
from ..i18n import Phrase, clean, fold
from .language import number, parse_ability, parse_cost
from .notation import ability_notation, cost_notation

COLUMNS = (
    "id", "type", "copies", "name_en", "name_fa", "cost", "points", "ability",
    "emblem", "flavour_en", "flavour_fa", "text_en", "text_fa",
)  # fmt: skip
MOST_COPIES, MOST_POINTS, MOST_CARDS, LONGEST_CELL = 1000, 9999, 10_000, 2000

Row = dict[str, str]
_Value = TypeVar("_Value")


def cards_from_rows(rows: Iterable[tuple[int, Row]]) -> CardSet:
    """Takes each row with its number in the sheet."""
    designs, faults, cards = [], [], 0
    first_rows: dict[str, int] = {}
    for row_number, row in rows:
        reader = _RowReader(row_number, row)
        design = reader.design()
        if design.id and first_rows.setdefault(design.id, row_number) != row_number:
            reader.complain("id", Phrase("sheet.id_twice", id=design.id, first=first_rows[design.id]))
        designs.append(design)
        faults += reader.faults
        cards += design.copies
        if cards > MOST_CARDS:
            raise InputError(*faults, Phrase("sheet.too_many_cards", row=row_number, most=MOST_CARDS))
    if faults:
        raise InputError(*faults)
    if not designs:
        raise fault("sheet.empty")
    return CardSet(designs)


def row_of(design: Design) -> Row:
    cells = design._asdict() | {
        "cost": cost_notation(design.cost),
        "ability": ability_notation(design.ability),
    }
    return {column: str(cells[column]) for column in COLUMNS}


class _RowReader:
    """Reads every cell of a row, collecting the faults instead of stopping at the first."""

    def __init__(self, row_number: int, row: Row) -> None:
        self._number = row_number
        self._row = row
        self.faults: list[Phrase] = []

    def design(self) -> Design:
        name_en, name_fa = self._text("name_en"), self._text("name_fa")
        card_id = self._cell("id", lambda text: _card_id(text, name_en or name_fa), "")
        card_type = self._cell("type", _card_type, None)
        design = Design(
            id=card_id,
            type=card_type or "unit",
            name_en=name_en or name_fa or card_id,
            name_fa=name_fa or name_en or card_id,
            copies=self._cell("copies", lambda text: number(text or "1", 0, MOST_COPIES), 1),
            cost=self._cell("cost", parse_cost, FREE),
            points=self._cell("points", lambda text: number(text or "0", -MOST_POINTS, MOST_POINTS), 0),
            ability=self._cell("ability", lambda text: parse_ability(text, card_type), Ability()),
            emblem=fold(self._text("emblem")),
            flavour_en=self._text("flavour_en"),
            flavour_fa=self._text("flavour_fa"),
            text_en=self._text("text_en"),
            text_fa=self._text("text_fa"),
        )
        if "overflow" in self._row:
            self.complain("ability", Phrase("sheet.overflow", text=excerpt(self._row["overflow"].strip())))
        return design

    def complain(self, column: str, problem: Phrase) -> None:
        self.faults.append(Phrase("sheet.cell", row=self._number, column=column, problem=problem))

    def _text(self, column: str) -> str:
        return self._cell(column, clean, "")

    def _cell(self, column: str, read: Callable[[str], _Value], stand_in: _Value) -> _Value:
        text = self._row.get(column, "").strip()
        try:
            if len(text) > LONGEST_CELL:
                raise fault("sheet.cell_too_long", most=LONGEST_CELL)
            return read(text)
        except InputError as error:
            for problem in error.faults:
                self.complain(column, problem)
            return stand_in


def _card_id(text: str, name: str) -> str:
    if text:
        if not re.fullmatch(r"[\w-]+", clean(text)):
            raise fault("sheet.bad_id", id=excerpt(text))
        return clean(text)
    made = "-".join(re.findall(r"\w+", re.sub("['’]", "", fold(name))))
    if not made:
        raise fault("sheet.no_id")
    return made


def _card_type(text: str) -> str:
    if fold(text) not in TYPES:
        raise fault("sheet.bad_type", word=excerpt(text), hint=suggestion(fold(text), TYPES))
    return fold(text)
