"""The reader's account of how it read a sheet, and a designer's corrections to that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import excerpt
from ..i18n import Phrase

LEAVE_OUT, READ_ANYWAY = "out", "in"
_MOST_LISTED = 60


@dataclass(frozen=True)
class Correction:
    """What a designer has said of one tab.

    `use` is `LEAVE_OUT`, `READ_ANYWAY` or the type of its cards. `columns` maps a column's label to one of
    ours, or to "" to ignore it. Labels are headers, so a correction still holds when columns have moved.
    """

    use: str = ""
    columns: dict[str, str] = field(default_factory=dict)


# By the tab's name, which is empty for a text file.
Corrections = Mapping[str, Correction]


class Column(NamedTuple):
    """`meaning` is one of our columns, or empty. `why` is a key under `sheet.account.why`."""

    letter: str
    label: str
    meaning: str
    why: str

    def meaning_phrase(self) -> Phrase:
        return Phrase(f"sheet.meaning.{self.meaning or 'none'}")

    def phrase(self) -> Phrase:
        return Phrase(f"sheet.account.why.{self.why}", meaning=self.meaning_phrase())


class Skipped(NamedTuple):
    """A row that is no card. `why` is a key under `sheet.account.skipped`."""

    row: int
    text: str
    why: str

    def phrase(self) -> Phrase:
        return Phrase(f"sheet.account.skipped.{self.why}", row=self.row, text=self.text)


class Header(NamedTuple):
    row: int
    columns: list[Column]


class TabAccount(NamedTuple):
    """`type` is the one that the tab gives its cards. `left_out` is a key under `sheet.account.left_out`."""

    name: str
    type: str
    headers: list[Header]
    skipped: list[Skipped]
    left_out: str = ""

    def title(self, copies: Sequence[int]) -> Phrase:
        """`copies` has a number for each design that was read from the tab."""
        name = Phrase("sheet.account.tab" if self.name else "sheet.account.file", tab=excerpt(self.name))
        if self.left_out:
            return Phrase(f"sheet.account.left_out.{self.left_out}", name=name)
        typed = Phrase("sheet.account.typed", type=Phrase(f"type.{self.type}")) if self.type else None
        return Phrase("sheet.account.count", name=name, cards=sum(copies), designs=len(copies), typed=typed)


def account_lines(
    tabs: Sequence[TabAccount], copies: Sequence[tuple[str, int]]
) -> Iterator[tuple[int, Phrase]]:
    """The account as an outline, each line with its depth. `copies` has each design's tab and copies."""
    for tab in tabs:
        yield 0, tab.title([number for name, number in copies if name == tab.name])
        for header in [] if tab.left_out else tab.headers:
            yield 1, Phrase("sheet.account.header", row=header.row)
            for column in header.columns:
                values = {"letter": column.letter, "name": excerpt(column.label), "reading": column.phrase()}
                yield 2, Phrase("sheet.account.column", **values)
        yield from ((1, phrase) for phrase in skipped_phrases(tab))


def skipped_phrases(tab: TabAccount) -> list[Phrase]:
    rows = [] if tab.left_out else sorted(tab.skipped)
    more = [Phrase("sheet.account.more", n=len(rows) - _MOST_LISTED)] if len(rows) > _MOST_LISTED else []
    return [row.phrase() for row in rows[:_MOST_LISTED]] + more
