"""A search that ranks its finds, and forgives word forms, slips and the ways in which Persian is typed."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import snowballstemmer

from ..i18n import fold

_Found = TypeVar("_Found")
# The ezafe after a silent heh, in each of its spellings once the text is folded and taken apart.
_EZAFE = re.compile("[هە](?:\u0654|ء|ی(?= |$))")
_SHORTEST_PART = 3
_KEYWORD, _TITLE, _TEXT = 4, 3, 1


class SearchEntry(NamedTuple):
    """`keywords` are what people might type to find it, where its own words differ."""

    titles: Sequence[str]
    text: str
    keywords: Sequence[str] = ()


@cache
def search_words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("search.toml").read_text(encoding="utf-8"))


class Index(Generic[_Found]):
    def __init__(self, entries: Mapping[_Found, SearchEntry]) -> None:
        self._weights: dict[str, dict[_Found, int]] = {}
        self._names: dict[_Found, list[set[str]]] = {}
        self._letters: dict[_Found, str] = {}
        for item, (titles, text, keywords) in entries.items():
            for weight, texts in ((_TEXT, [text]), (_TITLE, titles), (_KEYWORD, keywords)):
                for stem in _stems(" ".join(texts)):
                    self._weights.setdefault(stem, {})[item] = weight
            self._names[item] = [set(_stems(name)) for name in (*keywords, *titles)]
            self._letters[item] = "".join(_words(" ".join([*titles, text])))

    def find(self, query: str, loosely: bool = False) -> list[_Found]:
        """Best first. Loosely, a word may be misspelt, and need not be found."""
        stems = list(dict.fromkeys(_stems(query)))
        matches = [self._matches(stem, loosely) for stem in stems]
        # Persian words are typed joined, apart or with a half space.
        letters = "" if query.isascii() else "".join(_words(query))

        def score(item: _Found) -> float:
            found = [match for match in matches if item in match]
            if len(found) < len(stems) and not loosely:
                return float(len(letters) > _SHORTEST_PART and letters in self._letters[item])
            rarity = sum(match[item] * log(1 + len(self._names) / len(match)) for match in found)
            is_its_name = bool(found) and set(stems) in self._names[item]
            return rarity + 100 * is_its_name + 10 * len(found)

        scores = {item: score(item) for item in self._names}
        return sorted(filter(scores.__getitem__, scores), key=lambda item: -scores[item])

    def _matches(self, stem: str, loosely: bool) -> dict[_Found, int]:
        if stem in self._weights:
            return self._weights[stem]
        # The visitor may still be typing.
        words = [*self._weights, *_same_as()] if loosely or len(stem) >= _SHORTEST_PART else []
        similar = [_same_as().get(word, word) for word in words if word.startswith(stem)]
        if loosely and not similar and len(stem) > _SHORTEST_PART:
            similar = difflib.get_close_matches(stem, self._weights, 1, 0.78)
        return {item: weight for known in similar for item, weight in self._weights.get(known, {}).items()}


def _words(text: str) -> list[str]:
    """Without case, vowel marks or the written ezafe."""
    plain = _EZAFE.sub("ه", unicodedata.normalize("NFD", fold(text))).replace("\u0653", "")
    return re.findall(r"[^\W_]+", re.sub("جا ?به ?جا", "جابجا", plain))


def _stems(text: str) -> list[str]:
    words = _words(text)
    return [_same_as().get(stem, stem) for stem in map(_stem, _telling(words))]


def _telling(words: list[str]) -> Iterable[str]:
    return [word for word in words if word not in _ignored()] or words


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english" if word.isascii() else "persian").stemWord(word))


@cache
def _ignored() -> frozenset[str]:
    return frozenset(_words(search_words()["ignored"]))


@cache
def _same_as() -> dict[str, str]:
    groups = [list(map(_stem, _words(group))) for group in search_words()["same"]]
    return {stem: group[0] for group in groups for stem in group}
