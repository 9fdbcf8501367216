"""Our columns, and the many names that designers give them."""

from collections.abc import Iterable, Mapping
from itertools import islice

from ..i18n import Phrase
from .grid import Line
from .keywords import TYPES
from .language import clause_kind
from .spelling import Glossary, is_persian, key, tidy

COLUMNS = (
    "id", "type", "copies", "name_en", "name_fa", "cost", "points", "ability",
    "emblem", "flavour_en", "flavour_fa", "text_en", "text_fa",
)  # fmt: skip
# Read into the ability, so a clean sheet has no such column.
ACTIVATION_COST = "activation_cost"
MEANINGS = (*COLUMNS, ACTIVATION_COST)
NAMING = {"id", "name", "name_en", "name_fa"}

BILINGUAL = {
    "name": "name|card name|نام|نام کارت|اسم|اسم کارت",
    "flavour": "flavour|flavor|flavour text|flavor text|متن داستانی|داستان",
    "text": "text|card text|rules text|متن|متن کارت",
}
_LANGUAGES = {"en": ("en", "eng", "english", "انگلیسی"), "fa": ("fa", "persian", "farsi", "فارسی")}
FIRM = Glossary({
    "id": "id|card id|identifier|شناسه|شناسه‌ی کارت",
    "type": "type|card type|نوع|نوع کارت",
    "copies": "copies|qty|quantity|count|number of copies|no. of copies|تعداد|تعداد کارت|تعداد نسخه",
    "cost": "cost|costs|play cost|هزینه",
    ACTIVATION_COST: "activation cost|activate cost|هزینه‌ی فعال‌سازی",
    "points": "points|point|pts|vp|vps|victory points|victory point|امتیاز|امتیازها|امتیاز پیروزی",
    "ability": "ability|abilities|effect|effects|card effect|توانایی|توانایی‌ها|اثر|اثرها|قابلیت",
    "emblem": "emblem|نشان",
    **BILINGUAL,
    **{
        f"{base}_{lang}": "|".join(
            form for word in words.split("|") for tag in tags for form in (f"{word} {tag}", f"{tag} {word}")
        )
        for base, words in BILINGUAL.items()
        for lang, tags in _LANGUAGES.items()
    },
})  # fmt: skip
# Words that may mean something else. They count, with a warning, where no firm name claims the column.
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
MAYBE_ABILITY = Glossary({"ability": f"{BILINGUAL['text']}|rules|rule|description|شرح|توضیح|توضیحات"})
_WORTH_MENDING = [
    (column, word, key(word))
    for column in ("id", "type", "copies", "cost", "points", "ability", ACTIVATION_COST)
    for word in FIRM.spellings[column]
    if len(key(word)) > 3
]
# Not read as types, but offered when a card has one.
_TYPES_OF_OTHER_GAMES = Glossary({
    "unit": "creature|character|minion|ally|troop|monster|سرباز|نیرو|موجود|شخصیت",
    "structure": "building|buildings|artifact|ساختمان|سازه|بنا",
    "spell": "action|actions|event|events|instant|sorcery|trick|tactic|جادو|افسون|رویداد",
    "location": "place|region|area|land|territory|zone|site|مکان|سرزمین|ناحیه|قلمرو",
    "leader": "hero|commander|lord|general|فرمانده|قهرمان|سردار",
})  # fmt: skip

_SLIP = 0.75  # how alike "unti" and "unit" are
_CELLS_SEARCHED = 200


def columns_named(cells: Iterable[str], corrected: Mapping[str, str] | None = None) -> set[str]:
    """Only the first filled cells are looked at, which keeps a wide sheet with no header quick to refuse."""
    searched = islice(filter(None, cells), _CELLS_SEARCHED)
    return {
        column
        for cell in searched
        if (column := (corrected and corrected.get(tidy(cell))) or FIRM.get(cell) or _LOOSE.get(cell))
    }


def firm_position(header: Line, column: str) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if FIRM.get(cell) == column), None)


def loose_meaning(cell: str) -> str | None:
    """Also for a header such as "Qty (in the deck)", unless it is a cost: its remark may be a currency."""
    remarked = FIRM.get(cell.partition("(")[0]) if cell.endswith(")") else None
    return _LOOSE.get(cell) or (remarked if remarked in ("type", "copies", "points", "ability") else None)


def holds_abilities(at: int, body: list[Line]) -> bool:
    return any(":" in line.cell(at) and clause_kind(line.cell(at)) for line in body)


def looks_like_type(text: str) -> bool:
    """Whether it is a type, or a slip of the hand away from one."""
    return TYPES.nearest(text, _SLIP) is not None


def type_hint(text: str) -> Phrase:
    """Words that merely look alike are not offered: an "action" is no "location"."""
    persian, kin = is_persian(text), _TYPES_OF_OTHER_GAMES.get(text)
    if word := TYPES.taught(kin, persian) if kin else TYPES.nearest(text, _SLIP):
        return Phrase("input.did_you_mean", word=word)
    return Phrase("input.choose_from", words=[TYPES.taught(kind, persian) for kind in TYPES.spellings])


def misspelt(cell: str, positions: dict[str, int]) -> str | None:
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
