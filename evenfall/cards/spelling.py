"""Undoes what keyboards and word processors do to text, and looks words up however they are spelt."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from ..errors import excerpt
from ..i18n import Phrase, clean, fold

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PLAIN = str.maketrans("‐‒―ۀةآأإ", "---ههااا", "\u0654\u200d")
_PERSIAN = re.compile("[\u0621-\u064a\u067e-\u06d3]")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_EZAFE = "ه\u200cی "


def tidy(text: str) -> str:
    """A user's text as it is kept: one line, with nothing invisible but the joiners."""
    return clean(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def plain(text: str) -> str:
    """Text as it is parsed."""
    return " ".join(fold(_INVISIBLE.sub("", text)).translate(_PLAIN).split())


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Only the letters and digits, so that every way to split a phrase matches."""
    return _NOT_A_LETTER.sub("", plain(text))


def is_persian(text: str) -> bool:
    return _PERSIAN.search(text) is not None


class Glossary:
    """Meanings, each with its spellings joined by `|`. The first in each script is the one we teach."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self.spellings = {meaning: words.split("|") for meaning, words in spellings.items()}
        self.meanings = {
            key(form): meaning
            for meaning, words in self.spellings.items()
            for word in words
            for form in (word, word.replace(_EZAFE, "ه "))
        }

    def get(self, text: str) -> str | None:
        return self.meanings.get(key(text)) if len(text) < 80 else None

    def taught(self, meaning: str, persian: bool) -> str:
        words = self.spellings[meaning]
        return next(filter(is_persian, words), words[0]) if persian else words[0]

    def nearest(self, text: str, cutoff: float = 0.6) -> str | None:
        words = {key(word): word for words in self.spellings.values() for word in words}
        close = get_close_matches(key(excerpt(text)), words, n=1, cutoff=cutoff)
        return words[close[0]] if close else None

    def hint(self, text: str) -> Phrase:
        """Offer the nearest spelling, or else list the choices in the script that `text` is in."""
        if word := self.nearest(text):
            return Phrase("input.did_you_mean", word=word)
        words = {self.taught(meaning, is_persian(text)): None for meaning in self.spellings}
        return Phrase("input.choose_from", words=list(words))
