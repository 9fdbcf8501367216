"""From one row of text to a checked design, and back."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from ..engine import Ability, Design
from ..engine.ability import FREE
from ..errors import InputError, excerpt, fault
from ..i18n import Phrase, fold
from .columns import ACTIVATION_COST, COLUMNS, type_hint
from .entries import OVERFLOW, Row
from .grid import LONGEST_CELL, UNCALCULATED
from .keywords import TYPES, card_type
from .language import ability_notation, cost_notation, parse_ability, split_cost, with_extra_cost
from .language.amounts import is_blank, number
from .language.words import NOUNS
from .spelling import plain, tidy

MOST_COPIES, MOST_POINTS = 1000, 9999

_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!|CALC!)|Err:5\d\d")
_IN_IDS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩‐‒–—−\u200c", "01234567890123456789------")
_Value = TypeVar("_Value")


def row_of(design: Design) -> Row:
    cells = design._asdict() | {
        "cost": cost_notation(design.cost),
        "ability": ability_notation(design.ability),
    }
    return {column: str(cells[column]) for column in COLUMNS}


class RowReading:
    """Reads every cell of a row. `problems` pairs columns with their faults; `design` has what was sound."""

    def __init__(self, row: Row) -> None:
        self._row = row
        self.problems: list[tuple[str, Phrase]] = []
        name_en, name_fa = self._text("name_en"), self._text("name_fa")
        card_id = self._cell("id", lambda text: _card_id(text, name_en or name_fa), "")
        kind = self._cell("type", _card_type, None)
        copies = self._cell("copies", _copies, 1)
        cost, extra = self._cell("cost", split_cost, split_cost(""))
        points = self._cell("points", _points, 0)
        ability = self._ability(kind)
        if extra:
            ability = self._cell(
                "cost", lambda _: _checked(with_extra_cost(ability, "play", extra), kind), ability
            )
        self.design = Design(
            id=card_id,
            type=kind or "unit",
            name_en=name_en or name_fa or card_id,
            name_fa=name_fa or name_en or card_id,
            copies=copies,
            cost=cost,
            points=points,
            ability=ability,
            emblem=self._text("emblem").lower(),
            flavour_en=self._text("flavour_en"),
            flavour_fa=self._text("flavour_fa"),
            text_en=self._text("text_en"),
            text_fa=self._text("text_fa"),
        )
        if OVERFLOW in row:
            self.problems.append(("", Phrase("sheet.overflow", text=excerpt(row[OVERFLOW]))))
        # Written out cleanly a cell may grow, and a save must be able to read it back.
        for column, text in row_of(self.design).items():
            if len(text) > LONGEST_CELL:
                self.problems.append((column, Phrase("sheet.cell_too_long", most=LONGEST_CELL)))

    def _ability(self, kind: str | None) -> Ability:
        ability = self._cell("ability", lambda text: parse_ability(text, kind), None)
        if ability is None:
            return Ability()
        return self._cell(
            ACTIVATION_COST, lambda text: _checked(_with_activation_cost(ability, text), kind), ability
        )

    def _text(self, column: str) -> str:
        return self._cell(column, tidy, "")

    def _cell(self, column: str, read: Callable[[str], _Value], stand_in: _Value) -> _Value:
        text = self._row.get(column, "").strip()
        try:
            if len(text) > LONGEST_CELL:
                raise fault("sheet.cell_too_long", most=LONGEST_CELL)
            if tidy(text) == UNCALCULATED:
                raise fault("sheet.uncalculated")
            if _SPREADSHEET_ERROR.fullmatch(tidy(text)):
                raise fault("sheet.formula_error", text=text)
            return read(text)
        except InputError as error:
            self.problems += [(column, problem) for problem in error.faults]
            return stand_in


def _card_id(text: str, name: str) -> str:
    written = tidy(unicodedata.normalize("NFKC", text)).translate(_IN_IDS)
    if re.fullmatch(r"[\w-]+", written):
        return written
    made = "-".join(re.findall(r"\w+", re.sub("['’]", "", fold(written or name))))
    if written:
        hint = Phrase("input.did_you_mean", word=excerpt(made)) if made else None
        raise fault("sheet.bad_id", id=excerpt(written), hint=hint)
    if not made:
        raise fault("sheet.no_id")
    return tidy(unicodedata.normalize("NFKC", made))


def _card_type(text: str) -> str:
    kind = card_type(text)
    if not text:
        raise fault("sheet.no_type", types=[Phrase(f"type.{name}") for name in TYPES.spellings])
    if kind is None:
        raise fault("sheet.bad_type", word=excerpt(text), hint=type_hint(text))
    return kind


def _copies(text: str) -> int:
    times = re.fullmatch(r"[x×] ?(\d+)|(\d+) ?[x×]", plain(text))
    return number(times[1] or times[2] if times else tidy(text) or "1", 0, MOST_COPIES)


def _points(text: str) -> int:
    labelled = re.fullmatch(r"([-+]?\d+) ?(\D+)", plain(text))
    bare = labelled[1] if labelled and NOUNS.get(labelled[2]) == "point" else text
    return 0 if is_blank(text) else number(bare, -MOST_POINTS, MOST_POINTS)


def _checked(ability: Ability, kind: str | None) -> Ability:
    """An extra cost from another column must suit the card as one in its ability does."""
    return parse_ability(ability_notation(ability), kind) if ability.extra_costs else ability


def _with_activation_cost(ability: Ability, text: str) -> Ability:
    cost, extra = split_cost(text)
    if cost == FREE and not extra:
        return ability
    if not ability.activate and not ability.react:
        raise fault("sheet.nothing_to_activate")
    if extra:
        ability = with_extra_cost(ability, "activate" if ability.activate else "react", extra)
    if cost == FREE:
        return ability
    if (ability.activate_cost if ability.activate else ability.react_cost) not in (FREE, cost):
        raise fault("sheet.two_activation_costs")
    return ability._replace(activate_cost=cost) if ability.activate else ability._replace(react_cost=cost)
