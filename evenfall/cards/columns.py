"""Which column is which, under the many names that designers give them."""

import re
from collections.abc import Iterable
from itertools import islice

from ..i18n import Phrase
from .grid import Line, letter
from .language import clause_kind
from .spelling import Glossary, is_persian, key, plain

COLUMNS = (
    "id", "type", "copies", "name_en", "name_fa", "cost", "points", "ability",
    "emblem", "flavour_en", "flavour_fa", "text_en", "text_fa",
)  # fmt: skip
# Read into the ability, so a clean sheet has no such column.
ACTIVATION_COST = "activation_cost"
NAMING = {"id", "name", "name_en", "name_fa"}

_BILINGUAL = {
    "name": "name|card name|نام|نام کارت|اسم|اسم کارت",
    "flavour": "flavour|flavor|flavour text|flavor text|متن داستانی|داستان",
    "text": "text|card text|rules text|متن|متن کارت",
}
_LANGUAGES = {"en": ("en", "eng", "english", "انگلیسی"), "fa": ("fa", "persian", "farsi", "فارسی")}
_FIRM = Glossary({
    "id": "id|card id|identifier|شناسه|شناسه‌ی کارت",
    "type": "type|card type|نوع|نوع کارت",
    "copies": "copies|qty|quantity|count|number of copies|no. of copies|تعداد|تعداد کارت|تعداد نسخه",
    "cost": "cost|costs|play cost|هزینه",
    ACTIVATION_COST: "activation cost|activate cost|هزینه‌ی فعال‌سازی",
    "points": "points|point|pts|vp|vps|victory points|victory point|امتیاز|امتیازها|امتیاز پیروزی",
    "ability": "ability|abilities|effect|effects|card effect|توانایی|توانایی‌ها|اثر|اثرها|قابلیت",
    "emblem": "emblem|نشان",
    **_BILINGUAL,
    **{
        f"{base}_{lang}": "|".join(
            form for word in words.split("|") for tag in tags for form in (f"{word} {tag}", f"{tag} {word}")
        )
        for base, words in _BILINGUAL.items()
        for lang, tags in _LANGUAGES.items()
    },
})  # fmt: skip
# Words that may mean something else, so they count only where no firm name claims the column.
_LOOSE = Glossary({
    "id": "key|slug|code|کد",
    "type": "kind|category|class|دسته|گونه",
    "copies": "amount|copy|نسخه‌ها",
    "name": "card|title|کارت|عنوان",
    "name_en": "english|انگلیسی",
    "name_fa": "persian|farsi|فارسی",
    "cost": "price|fee|power cost|cost (power)|cost in power|هزینه (قدرت)|قیمت|بها",
    "points": "score",
    "emblem": "icon|نماد",
})  # fmt: skip
_MAYBE_ABILITY = Glossary({"ability": f"{_BILINGUAL['text']}|rules|rule|description|شرح|توضیح|توضیحات"})
_MENTIONS_COST = re.compile(r"(?<![a-z])cost(?![a-z])|هزینه")
_WORTH_MENDING = [
    (column, word, key(word))
    for column in ("id", "type", "copies", "cost", "points", "ability", ACTIVATION_COST)
    for word in _FIRM.spellings[column]
    if len(key(word)) > 3
]

_CELLS_SEARCHED = 200


def columns_named(cells: Iterable[str]) -> set[str]:
    """Only the first filled cells are looked at, which keeps a wide sheet with no header quick to refuse."""
    searched = islice(filter(None, cells), _CELLS_SEARCHED)
    return {column for cell in searched if (column := _FIRM.get(cell) or _LOOSE.get(cell))}


def firm_position(header: Line, column: str) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if _FIRM.get(cell) == column), None)


def assign(header: Line, body: list[Line]) -> tuple[dict[str, int], list[tuple[int, Phrase]]]:
    """Each column's position, and the problems of the header's cells."""
    positions: dict[str, int] = {}
    problems: list[tuple[int, Phrase]] = []
    firm = {at: column for at, cell in enumerate(header.cells) if (column := _FIRM.get(cell))}
    if "ability" not in firm.values():
        for at, cell in enumerate(header.cells):
            if _MAYBE_ABILITY.get(cell) and _holds_abilities(at, body):
                firm[at] = "ability"
    # "Name" is the English one beside "Name (fa)", so columns that state their language go first.
    for at, column in sorted(firm.items(), key=lambda item: item[1] in _BILINGUAL):
        choices = _choices(column, at, body)
        free = next((choice for choice in choices if choice not in positions), None)
        repeated = [
            first for first in positions.values() if key(header.cells[first]) == key(header.cells[at])
        ]
        if free and not repeated:
            positions[free] = at
        elif repeated or column not in _BILINGUAL:
            first = repeated[0] if repeated else positions[column]
            problems.append(
                (at, Phrase("sheet.column_twice", letter=letter(first), name=header.cells[first]))
            )
    for at, cell in enumerate(header.cells):
        if at not in firm and (column := _LOOSE.get(cell) or _before_remark(cell)):
            positions.setdefault(_choices(column, at, body)[0], at)
    for at, cell in enumerate(header.cells):
        if at in firm or at in positions.values():
            continue
        # To ignore one of these would change the cards, so a warning is not enough.
        if _FIRM.get(re.sub(r"\d+", "", cell[:80])) == "ability" and _holds_abilities(at, body):
            problems.append((at, Phrase("sheet.column_numbered")))
        elif word := _misspelt(cell, positions):
            problems.append(
                (at, Phrase("sheet.column_misspelt", hint=Phrase("input.did_you_mean", word=word)))
            )
        elif "cost" not in firm.values() and _MENTIONS_COST.search(plain(cell[:80])):
            problems.append((at, Phrase("sheet.column_of_costs")))
        elif cell and "ability" not in positions and _holds_abilities(at, body):
            problems.append((at, Phrase("sheet.column_of_abilities")))
    return positions, problems


def _before_remark(cell: str) -> str | None:
    """The column of a header such as "Qty (in the deck)". A remark on a cost may change its currency."""
    column = _FIRM.get(cell.partition("(")[0]) if cell.endswith(")") else None
    return column if column in ("type", "copies", "points", "ability") else None


def _holds_abilities(at: int, body: list[Line]) -> bool:
    return any(":" in line.cell(at) and clause_kind(line.cell(at)) for line in body)


def _choices(column: str, at: int, body: list[Line]) -> list[str]:
    """A column that states no language has the one that most of it is written in, if that is free."""
    if column not in _BILINGUAL:
        return [column]
    scripts = [is_persian(line.cell(at)) for line in body if line.cell(at)]
    order = ("fa", "en") if 2 * sum(scripts) > len(scripts) else ("en", "fa")
    return [f"{column}_{lang}" for lang in order]


def _misspelt(cell: str, positions: dict[str, int]) -> str | None:
    """The missing column that a header is a slip away from."""
    written = key(cell)
    for column, word, letters in _WORTH_MENDING if len(written) > 3 else ():
        close = column not in positions and abs(len(written) - len(letters)) < 2
        if close and _one_slip_apart(written, letters):
            return word
    return None


def _one_slip_apart(first: str, second: str) -> bool:
    """One letter added, dropped or changed, or two swapped."""
    while first and first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    swapped = first[1::-1] + first[2:]
    return second in (first[1:], swapped) or second[1:] in (first, first[1:])
