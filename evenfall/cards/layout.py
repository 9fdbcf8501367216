"""Reads the cards out of a file's tabs, and keeps an account of what it took each part for."""

from dataclasses import dataclass, field

from ..errors import excerpt
from ..i18n import Phrase
from .account import LEAVE_OUT, Column, Correction, Corrections, Header, TabAccount
from .asides import Asides
from .assignment import Assignment
from .columns import NAMING, columns_named, holds_abilities, looks_like_type, type_hint
from .entries import OVERFLOW, Entry, RowPlace, Sheet
from .grid import Line, Tab, letter
from .keywords import TYPES, card_type
from .language import is_part_of_ability
from .spelling import tidy
from .tables import CardTable, find_tables, skipped, type_in

_LISTED = 20
_CELLS_SEARCHED = 5000


@dataclass
class _Mentions:
    """A sheet's column warnings so far: each is given once, and only so many cells are searched."""

    made: set[Column] = field(default_factory=set)
    searches_left: int = _CELLS_SEARCHED

    def warning(self, column: Column, at: int, table: CardTable) -> Phrase | None:
        if column.why == "unknown" and (stray := self._stray_ability(table, at)):
            return stray
        mention = column._replace(letter="")
        if column.why in ("named", "corrected", "faulty") or mention in self.made:
            return None
        self.made.add(mention)
        return Phrase(f"sheet.warning.column.{column.why}", meaning=column.meaning_phrase())

    def _stray_ability(self, table: CardTable, at: int) -> Phrase | None:
        """The first cell of the column that the engine could have run."""
        for line, _ in table.body if self.searches_left else ():
            if self.searches_left and (cell := line.cell(at)) and not cell.isdecimal():
                self.searches_left -= 1
                if is_part_of_ability(cell):
                    return Phrase("sheet.warning.stray_ability", row=line.number, text=excerpt(tidy(cell)))
        return None


def find_cards(tabs: list[Tab], corrections: Corrections | None = None) -> Sheet:
    mentions = _Mentions()
    readings = [
        _TabReading(tab, (corrections or {}).get(tab.name, Correction()), mentions)
        for tab in tabs
        if tab.lines
    ]
    # With nothing else to read, the faults of a doubtful tab are what the designer needs to hear.
    has_cards = any(not reading.left_out for reading in readings)
    account: list[TabAccount] = []
    sheet = Sheet([], [], [], account)
    for reading in readings:
        left_out = reading.left_out if has_cards or reading.left_out in ("hidden", "corrected") else ""
        account.append(reading.account._replace(left_out=left_out))
        if not left_out:
            sheet.entries.extend(reading.entries)
            sheet.faults.extend(reading.faults)
            sheet.warnings.extend(reading.warnings)
        elif left_out != "corrected":
            sheet.warnings.append(Phrase(f"sheet.warning.tab.{left_out}", tab=reading.account.name))
    return sheet


class _TabReading:
    """`left_out` says why the tab seems to hold no cards, unlike one that holds faulty ones."""

    def __init__(self, tab: Tab, correction: Correction, mentions: _Mentions) -> None:
        self._tab, self._corrected, self._mentions = tab, correction.columns, mentions
        self._type = correction.use if correction.use in TYPES.spellings else type_in(tab.name)
        self.entries: list[Entry] = []
        self.faults: list[Phrase] = []
        self.warnings: list[Phrase] = []
        self.account = TabAccount(tab.name, self._type or "", [], [])
        if correction.use == LEAVE_OUT or (tab.hidden and not correction.use):
            self.left_out = "corrected" if correction.use else "hidden"
            return
        tables, passed = find_tables(tab, self._type, self._corrected)
        self.account.skipped.extend(passed)
        for table in tables:
            self._read(table)
        if not tables:
            self._refuse_for_no_header()
        rows = {entry.place.row for entry in self.entries}
        for key, marked in (("set_aside", tab.set_aside), ("struck", tab.partly_struck)):
            if found := sorted(rows & marked):
                listed = [*found[:_LISTED], *["…"] * (len(found) > _LISTED)]
                self.warnings.append(Phrase(f"sheet.warning.{key}", tab=tab.name, rows=listed))
        self.left_out = "" if correction.use else self._why_no_cards(tables)

    def _why_no_cards(self, tables: list[CardTable]) -> str:
        if self.entries:
            return self._doubt_types(tables)
        if any(sum(bool(column.meaning) for column in header.columns) > 2 for header in self.account.headers):
            return ""
        if tables:
            return "no_type" if self.faults and not self._type else "no_table"
        wide = [line for line in self._tab.lines if sum(map(bool, line.cells)) > 2]
        meant = (wide and self._type) or any(len(columns_named(line.cells)) > 2 for line in wide)
        return "" if meant else "no_table"

    def _doubt_types(self, tables: list[CardTable]) -> str:
        """A list of icons or keywords may have names and types too, but no abilities."""
        types = [entry.cells["type"] for entry in self.entries]
        typed = sum(card_type(text) is not None for text in types)
        if 2 * typed >= len(types):
            return ""
        for table in tables:
            lines = table.lines()
            if any(holds_abilities(at, lines) for at in range(len(table.header.cells))):
                return ""
        if not typed and not any(map(looks_like_type, types[:_LISTED])):
            return "no_types"
        if self._tab.name:
            self.warnings.append(Phrase("sheet.warning.few_types", tab=self._tab.name))
        return ""

    def _refuse_for_no_header(self) -> None:
        """The likeliest header goes into the account, where its columns can be corrected."""
        lines = self._tab.lines[:_LISTED]
        header = max(lines, key=lambda line: (len(columns_named(line.cells)), sum(map(bool, line.cells))))
        self._assign(CardTable(header))
        named = columns_named(header.cells, self._corrected)
        if not named:
            self._refuse(header, "sheet.no_header")
        elif not named & NAMING:
            self._refuse(header, "sheet.column_missing", column=Phrase("sheet.column.name"))
        elif self._type:
            self._refuse(header, "sheet.one_column")
        else:
            self._refuse_for_no_type(header)

    def _refuse_for_no_type(self, header: Line) -> None:
        key = "sheet.tab_has_no_type" if self._tab.name else "sheet.column_missing"
        self._refuse(header, key, column=Phrase("sheet.column.type"))

    def _refuse(self, header: Line, key: str, **values: Phrase) -> None:
        found = [excerpt(tidy(cell)) for cell in header.cells if cell][:_LISTED]
        self.faults.append(
            RowPlace(header.number, self._tab.name).about("", Phrase(key, found=found, **values))
        )

    def _assign(self, table: CardTable) -> Assignment:
        is_typed = bool(self._type) or any(implied for _, implied in table.body)
        # In a text file, what lies past the header has spilt out of a cell.
        lines = [table.header, *(table.lines() if self._tab.name else [])]
        width = max(len(line.cells) for line in lines)
        assignment = Assignment(table.header, table.lines(), width, is_typed, self._corrected)
        self.account.headers.append(Header(table.header.number, list(assignment.columns.values())))
        return assignment

    def _read(self, table: CardTable) -> None:
        header, assignment = table.header, self._assign(table)

        def about_header(at: int, problem: Phrase) -> Phrase:
            label = (letter(at), tidy(header.cell(at)))
            return RowPlace(header.number, self._tab.name, {"header": label}).about("header", problem)

        self.faults += [about_header(at, problem) for at, problem in assignment.problems.items()]
        if "type" not in assignment.positions and not assignment.is_typed:
            self._refuse_for_no_type(header)
            return
        for at, column in assignment.columns.items():
            if warning := self._mentions.warning(column, at, table):
                self.warnings.append(about_header(at, warning))
        self._read_rows(table, assignment.positions, assignment.own_columns())

    def _read_rows(self, table: CardTable, positions: dict[str, int], own: dict[int, str]) -> None:
        tab, header, asides = self._tab, table.header, Asides()
        labels = {column: (letter(at), tidy(header.cell(at))) for column, at in positions.items()}
        for line, implied in table.body:
            cells = {column: line.cell(at) for column, at in positions.items()}
            place = RowPlace(line.number, tab.name, labels)
            if not any(cells.values()):
                self.account.skipped.append(skipped(line, "unread"))
                continue
            summed = [column for column, at in positions.items() if (line.number, at) in tab.sums]
            verdict = asides.judge(cells, line.number, summed, is_last=line is table.body[-1][0])
            if verdict != "card":
                row = skipped(line, verdict)
                key = "sheet.warning.maybe_total" if verdict == "doubtful" else "sheet.warning.row"
                self.warnings.append(place.about("", Phrase(key, text=row.text)))
                if verdict != "doubtful":
                    self.account.skipped.append(row)
                    continue
            filled = [cell for cell in line.cells if cell]
            if implied and len(filled) == 1 and any(cells.get(column) for column in NAMING):
                # As a heading that we do not know, it would give the cards under it the wrong type.
                if "type" not in positions and not self._type:
                    word = excerpt(tidy(filled[0]))
                    self.faults.append(
                        place.about("", Phrase("sheet.heading", word=word, hint=type_hint(word)))
                    )
                    continue
                implied = None
            cells["type"] = cells.get("type") or implied or ""
            if overflow := _overflow(line, header, positions, typed_by_hand=not tab.name):
                cells[OVERFLOW] = overflow
            self.entries.append(Entry(cells, place, {name: line.cell(at) for at, name in own.items()}))


def _overflow(line: Line, header: Line, positions: dict[str, int], typed_by_hand: bool) -> str:
    """What a comma without quotation marks pushed out of its cell."""
    too_long = typed_by_hand and len(line.cells) > len(header.cells)
    if "ability" in positions:
        after = positions["ability"] + 1
        if line.cell(after) and (too_long or not header.cell(after)) and is_part_of_ability(line.cell(after)):
            return line.cell(after)
    return next(filter(None, line.cells[len(header.cells) :]), "") if too_long else ""
