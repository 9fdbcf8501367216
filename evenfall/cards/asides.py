"""Tells totals and notes from the cards that they stand among."""

import re
from collections import Counter
from collections.abc import Collection

from .columns import NAMING, columns_named
from .entries import Row
from .keywords import card_type
from .language import clause_kind
from .language.amounts import is_number
from .spelling import Glossary, plain

_TOTALS = Glossary({
    "total": "total|totals|sum|subtotal|grand total|count|average|averages|avg|mean|median"
    "|جمع|جمع کل|مجموع|تعداد|تعداد کل|میانگین|معدل",
})  # fmt: skip
# What may follow or precede "total" and still make no card's name.
_COUNTED = Glossary({
    "counted": "cards|all|deck|decks|set|game|box|base|tab|sheet|pile|overall|grand|sub|number|no|size"
    "|in|of|the|this|per|for|to|print|so|far|کارت|کارت‌ها|کل|کل کارت‌ها|همه|ها|های|ی|در|دسته|بازی|پایه|مجموعه",
})  # fmt: skip
_QUALIFIED = re.compile(
    r"((sub|grand )?totals?|جمع|مجموع) (in|for|of|per|with(out)?|(in|ex)cl\w*|کل|با|بدون|برای)\b"
)
_MANY_COPIES = 10
_NUMERIC = ("copies", "cost", "points")


class Asides:
    """Judges the rows of one table in order, since a total is known by the rows above it."""

    def __init__(self) -> None:
        self._sums: Counter[str] = Counter()
        self._cards = self._last_row = 0

    def judge(self, cells: Row, row: int, summed: Collection[str], is_last: bool) -> str:
        """The row is a "total", a "note", a "card", or a "doubtful" card that may be a total.

        `summed` names its cells whose formulas add up the column above.
        """
        numbers = {
            column: int(text)
            for column in _NUMERIC
            if (text := plain(cells.get(column, "")[:12])).isdecimal()
        }
        verdict = "note" if _is_note(cells) else self._as_total(cells, row, bool(summed), numbers, is_last)
        if verdict in ("card", "doubtful"):
            self._sums.update(numbers)
            self._cards, self._last_row = self._cards + 1, row
        return verdict

    def _as_total(
        self, cells: Row, row: int, has_formula: bool, numbers: dict[str, int], is_last: bool
    ) -> str:
        if clause_kind(cells.get("ability", "")):
            return "card"
        adding_up = {column for column, number in numbers.items() if 0 < number == self._sums[column]}
        filled = {column: cell for column, cell in cells.items() if cell}
        words = [cell for cell in filled.values() if not is_number(cell)]
        names = [cell for column, cell in filled.items() if column in NAMING and cell in words]
        label = (names or words or [""])[0][:80]
        if card_type(cells.get("type", "")):
            return "doubtful" if has_formula or ("copies" in adding_up and _is_total(label)) else "card"
        if has_formula or _is_total(label) or (not words and set(filled) <= {"copies", "points"}):
            return "total"
        # Small numbers add up by chance, so sums alone must be many, and stand where a total would.
        apart, says_total = 0 < self._last_row < row - 1, any(map(_TOTALS.get, _words(label)))
        counts_cards = "copies" in adding_up and self._cards > 1 and (apart or is_last)
        signs = says_total + apart + (len(adding_up) > 1) + (self._sums["copies"] >= _MANY_COPIES)
        if counts_cards and len(adding_up) == len(numbers) and is_last and signs > 1:
            return "total"
        return "doubtful" if says_total or counts_cards else "card"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", plain(text))


def _is_total(label: str) -> bool:
    """Such as "Total", "Average cost" or "Total in deck (base game)", but not "Total War"."""
    words = _words(re.sub(r"\(.*\)|[:=].*| [-–—] .*", "", label))
    return bool(_TOTALS.get(label) or _QUALIFIED.match(plain(label))) or (
        any(map(_TOTALS.get, words))
        and all(_TOTALS.get(w) or _COUNTED.get(w) or card_type(w) or columns_named([w]) for w in words)
    )


def _is_note(cells: Row) -> bool:
    """A lone sentence, or a row that `#` puts aside. What may be a half-written card is neither."""
    if cells.get("id", "").startswith(("#", "//")) and not re.fullmatch(r"#\d+|#\S+[!?A]", cells["id"]):
        return True
    filled = {column: cell for column, cell in cells.items() if cell}
    if len(filled) > 1 or not set(filled) <= {*NAMING, "type"} or card_type(cells.get("type", "")):
        return False
    (text,) = filled.values()
    split_wrongly = any(map(card_type, re.split("[,;\t،؛|]", text[:200])[1:]))
    return not split_wrongly and (text.startswith(("#", "//", "```")) or len(text.split()) > 3)
