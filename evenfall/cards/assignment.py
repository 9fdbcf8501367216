"""Decides what each column of one table means: by a correction, by its header, or by a guess."""

import re
from collections.abc import Mapping
from functools import cached_property

from ..i18n import Phrase
from .account import Column
from .columns import (
    BILINGUAL,
    FIRM,
    MAYBE_ABILITY,
    MEANINGS,
    NAMING,
    columns_named,
    holds_abilities,
    looks_like_type,
    loose_meaning,
    misspelt,
)
from .grid import Line, letter
from .keywords import card_type
from .language.amounts import is_number
from .spelling import is_persian, key, plain, tidy

_MENTIONS_COST = re.compile(r"(?<![a-z])cost(?![a-z])|هزینه")
_CELLS_TRIED = 200


class Assignment:
    """`positions` says where each of our columns is, and `columns` what became of each of the table's.

    `is_typed` says that the tab's name or a heading gives the cards a type.
    """

    def __init__(
        self, header: Line, body: list[Line], width: int, is_typed: bool, corrected: Mapping[str, str]
    ) -> None:
        self._header, self._body, self.is_typed = header, body, is_typed
        self.positions: dict[str, int] = {}
        self.problems: dict[int, Phrase] = {}
        self._why: dict[int, str] = {}
        self._labels = self._labelled(width)
        for at, label in self._labels.items():
            if label in corrected:
                self._why[at] = "corrected"
                if corrected[label] in MEANINGS:
                    self._take(corrected[label], at, "corrected")
        apart = self._set_side_tables_aside()
        self._take_firm_names()
        self._guess()
        self._refuse_near_misses()
        self._why |= {
            at: "apart" for at in self.positions.values() if at in apart and self._why[at] == "named"
        }
        meanings = {at: column for column, at in self.positions.items()}
        self.columns = {
            at: Column(letter(at), label, meanings.get(at, ""), self._why.get(at, "unknown"))
            for at, label in self._labels.items()
        }

    def own_columns(self) -> dict[int, str]:
        """The designer's own columns, under names that will not be taken for ours in an export."""
        return {
            at: f"{label} [{letter}]" if columns_named([label]) else label
            for at, (letter, label, meaning, _) in self.columns.items()
            if not meaning
        }

    def _labelled(self, width: int) -> dict[int, str]:
        """Each column that holds anything, under a label that no other has."""
        labels: dict[str, int] = {}
        for at in range(width):
            name = tidy(self._header.cell(at))
            if name or any(line.cell(at) for line in self._body):
                labels[name if name and name not in labels else f"{name} [{letter(at)}]".strip()] = at
        return {at: label for label, at in labels.items()}

    def _undecided(self) -> list[tuple[int, str]]:
        return [(at, self._header.cell(at)) for at in self._labels if at not in self._why]

    def _cells(self, at: int) -> list[str]:
        return [cell for line in self._body if (cell := line.cell(at))]

    def _sample(self, at: int) -> list[str]:
        return list(dict.fromkeys(self._cells(at)))[:_CELLS_TRIED]

    def _take(self, column: str, at: int, why: str) -> None:
        """A column that states no language has the one that most of it is written in, if that is free."""
        choices = [column]
        if column in BILINGUAL:
            scripts = list(map(is_persian, self._cells(at)))
            choices = [
                f"{column}_{lang}"
                for lang in (("fa", "en") if 2 * sum(scripts) > len(scripts) else ("en", "fa"))
            ]
        tried = choices if why == "named" else choices[:1]
        free = next((choice for choice in tried if choice not in self.positions), None)
        name = key(self._header.cell(at))
        twins = [first for first in self.positions.values() if key(self._header.cell(first)) == name]
        if free and (why != "named" or not twins):
            self.positions[free], self._why[at] = at, why
        elif why != "guessed" and (twins or column not in BILINGUAL):
            first = twins[0] if twins else self.positions[column]
            # A correction wins over a header.
            if why == "corrected" or self._why[first] != "corrected":
                self._refuse(at, "sheet.column_twice", letter=letter(first), name=self._header.cell(first))

    def _refuse(self, at: int, problem: str, **values: object) -> None:
        self.problems[at], self._why[at] = Phrase(problem, **values), "faulty"

    def _take_firm_names(self) -> None:
        firm = {at: column for at, cell in self._undecided() if (column := FIRM.get(cell))}
        if "ability" not in {*firm.values(), *self.positions}:
            for at, cell in self._undecided():
                if MAYBE_ABILITY.get(cell) and holds_abilities(at, self._body):
                    firm[at] = "ability"
        # "Name" is the English one beside "Name (fa)", so columns that state their language go first.
        for at, column in sorted(firm.items(), key=lambda item: item[1] in BILINGUAL):
            if column == "type" and not self._fits(column, at):
                self._why[at] = "unfit"
                continue
            self._take(column, at, "named")
            if self._why.get(at) == "named" and FIRM.get(self._header.cell(at)) != column:
                self._why[at] = "guessed"

    def _guess(self) -> None:
        for at, cell in self._undecided():
            if not FIRM.get(cell) and (column := loose_meaning(cell)) and column not in self.positions:
                if self._fits(column, at):
                    self._take(column, at, "guessed")
                else:
                    self._why[at] = "unfit"

    def _fits(self, column: str, at: int) -> bool:
        """False if the cells are plainly something else, and the cards can do without them."""
        cells = self._sample(at)
        if not cells:
            return True
        if column == "type":
            has_other = self.is_typed or self._has_types
            return not has_other or any(map(card_type, cells)) or any(map(looks_like_type, cells[:10]))
        if column == "name":
            return not NAMING & self.positions.keys() or not all(
                is_number(cell.lstrip("#")) for cell in cells
            )
        return column not in ("copies", "points") or any(re.search(r"\d", cell) for cell in cells)

    @cached_property
    def _has_types(self) -> bool:
        columns = (at for at, cell in enumerate(self._header.cells) if "type" in columns_named([cell]))
        return any(any(map(card_type, self._sample(at))) for at in columns)

    def _refuse_near_misses(self) -> None:
        """To ignore one of these would change the cards, so a warning is not enough."""
        has_cost = "cost" in self.positions and self._why[self.positions["cost"]] != "guessed"
        for at, cell in self._undecided():
            if FIRM.get(cell):
                continue
            if FIRM.get(re.sub(r"\d+", "", cell[:80])) == "ability" and holds_abilities(at, self._body):
                self._refuse(at, "sheet.column_numbered")
            elif word := misspelt(cell, self.positions):
                self._refuse(at, "sheet.column_misspelt", hint=Phrase("input.did_you_mean", word=word))
            elif not has_cost and _MENTIONS_COST.search(plain(cell[:80])):
                self._refuse(at, "sheet.column_of_costs")
            elif cell and "ability" not in self.positions and holds_abilities(at, self._body):
                self._refuse(at, "sheet.column_of_abilities")

    def _set_side_tables_aside(self) -> set[int]:
        """Ignores a tally beside the cards. Gives the other columns that stand apart from the names."""
        blocks: list[list[int]] = []
        for at in self._labels:
            if not blocks or blocks[-1][-1] < at - 1 or self._counts_types(at):
                blocks.append([])
            blocks[-1].append(at)
        if len(blocks) < 2:
            return set()
        named = [columns_named(map(self._header.cell, block)) for block in blocks]
        main = max(range(len(blocks)), key=lambda index: (bool(named[index] & NAMING), len(named[index])))
        apart: set[int] = set()
        for block, columns in zip(blocks, named, strict=True):
            if block is blocks[main] or not columns:
                continue
            if self._is_tally(block, blocks[main], bool(columns & named[main] & NAMING), named[main]):
                self._why |= {at: "beside" for at in block if at not in self._why}
            elif block[0] - 1 not in blocks[main]:
                apart.update(block)
        return apart

    def _counts_types(self, at: int) -> bool:
        return "copies" in columns_named([self._header.cell(at + 1)]) and self._lists_types(at)

    def _lists_types(self, at: int) -> bool:
        """Whether a column that is none of ours names several types, each once."""
        types = list(filter(None, map(card_type, self._cells(at)[:_CELLS_TRIED])))
        return len(set(types)) == len(types) > 1 and not columns_named([self._header.cell(at)])

    def _is_tally(self, block: list[int], cards: list[int], has_names: bool, taken: set[str]) -> bool:
        """A tally has labels of its own, and a number beside each."""
        if has_names or len(block) < 2 or any(holds_abilities(at, self._body) for at in block):
            return False
        if any(map(self._lists_types, block)):
            return True
        if first := columns_named([self._header.cell(block[0])]):
            return first <= taken
        rows = [self._rows([at]) for at in block if at == block[0] or columns_named([self._header.cell(at)])]
        return all(filled == rows[0] for filled in rows) and rows[0] != self._rows(cards)

    def _rows(self, columns: list[int]) -> set[int]:
        return {line.number for line in self._body if any(map(line.cell, columns))}
