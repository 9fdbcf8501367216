"""Writes a tuned design back into its designer's row, in the designer's own words where that can be done."""

import re
from collections.abc import Iterator

from ...cards.columns import ACTIVATION_COST
from ...cards.entries import Row
from ...cards.language import ability_notation, cost_notation
from ...cards.rows import RowReading
from ...cards.spelling import is_persian
from ...engine import Design
from ...i18n import digits
from .numbers import COLUMNS, numbers_of, turned


def changed_cells(cells: Row, tuned: Design) -> Row:
    """The cells to replace, so that the row has the cost, points and ability of `tuned`."""
    design, new = RowReading(cells).design, dict(cells)
    theirs = {number.path: number.value for number in numbers_of(tuned)}
    steps = [(n, theirs[n.path]) for n in numbers_of(design) if theirs.get(n.path, n.value) != n.value]
    goals = [turned(design, steps[: done + 1]) for done in range(len(steps))]
    values = [*(value for _, value in steps), 0]
    whole = design._replace(cost=tuned.cost, points=tuned.points, ability=tuned.ability)
    for goal, value in zip([*goals, whole], values, strict=True):
        new = next(row for row in _rewritings(new, goal, value) if RowReading(row).design == goal)
    return {column: text for column, text in new.items() if text != cells.get(column, "")}


def _rewritings(cells: Row, goal: Design, value: int) -> Iterator[Row]:
    """Gentlest first: nothing, one number, one cell, and at last all of them."""
    yield cells
    for column in (*COLUMNS, ACTIVATION_COST):
        text = cells.get(column, "")
        for found in re.finditer(r"\d+", text) if value else ():
            written = digits(str(abs(value)), "en" if found[0].isascii() else "fa")
            yield cells | {column: text[: found.start()] + written + text[found.end() :]}
    persian = is_persian(cells.get("cost", "") + cells.get("ability", ""))
    for script in (persian, False):
        clean = {
            "cost": digits(cost_notation(goal.cost, script), "fa" if script else "en"),
            "points": str(goal.points),
            "ability": ability_notation(goal.ability, script),
        }
        yield from (cells | {column: text} for column, text in clean.items())
        yield cells | clean | {ACTIVATION_COST: ""}
