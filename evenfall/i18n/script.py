"""Digits, letters and text direction in the two scripts."""

import re
import unicodedata

ISOLATE_START, ISOLATE_END = "\u2068", "\u2069"

_PERSIAN_DIGITS = str.maketrans("0123456789.,%", "۰۱۲۳۴۵۶۷۸۹٫٬٪")
_BIDI_MARKS = dict.fromkeys([0x200E, 0x200F, 0x061C, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_PERSIAN_LETTERS = str.maketrans("يىك", "ییک")
_FOLDED = {
    **_BIDI_MARKS,
    **_PERSIAN_LETTERS,
    **dict.fromkeys([0x0640, *range(0x064B, 0x0653)]),
    **str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫−–—،؛\u200c", "01234567890123456789.---,; "),
}
_FOREIGN = {"en": re.compile("[\u0590-\u08ff\ufb1d-\ufefc]"), "fa": re.compile("[^\u0600-\u06ff\u200c ]")}


def digits(number: object, lang: str) -> str:
    return str(number).translate(_PERSIAN_DIGITS) if lang == "fa" else str(number)


def clean(text: str) -> str:
    """One line of a user's text as it is shown: trimmed, with Persian ی and ک."""
    return " ".join(text.translate(_BIDI_MARKS).translate(_PERSIAN_LETTERS).split())


def fold(text: str) -> str:
    """Text as it is compared: one case, one set of digits and letters, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_FOLDED).casefold().split())


def isolate(text: str, lang: str) -> str:
    """Keep a name in another script from reordering the sentence around it."""
    text = text.translate(_BIDI_MARKS)
    return f"{ISOLATE_START}{text}{ISOLATE_END}" if _FOREIGN[lang].search(text) else text
