"""A search that forgives the ways in which Persian is spelt and typed."""

import re
import unicodedata
from functools import lru_cache

from ..i18n import fold

# The ezafe after a silent heh, in each of its spellings once the text is folded and taken apart.
_EZAFE = re.compile("[هە](?:\u0654|ء| ?ی(?= |$))")
_UNMARKED = re.compile(r"[\W_]")
_ENGLISH_WORD = re.compile("[a-z0-9]+")
_ENGLISH_ENDING = re.compile("(?<=...)(?:ing|(?<!s)s|(?<=e)d)$")


@lru_cache(maxsize=1024)
def search_key(text: str) -> str:
    """Text without case, marks, spaces or the written ezafe, so that all its spellings are one."""
    return _UNMARKED.sub("", _EZAFE.sub("ه", _plain(text))).replace("جابهجا", "جابجا")


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is somewhere in the text."""
    if _plain(query).isascii():
        return _matches_english(query, text)
    # A final ی may be a word's own, as in گروهی, or an ezafe inside words typed with no gap.
    keys = (search_key(text), _UNMARKED.sub("", _plain(text)))
    words = query.split()
    return any(search_key(query) in key for key in keys) or all(
        any(search_key(word) in key for key in keys) for word in words
    )


def _matches_english(query: str, text: str) -> bool:
    """From the start of a word, so that “tie” finds “tied” and “ties”, but not “abilities”."""
    words = _ENGLISH_WORD.findall(_plain(text))
    return all(any(word.startswith(stem) for word in words) for stem in _stems(query))


def _stems(query: str) -> list[str]:
    stems = (_ENGLISH_ENDING.sub("", word) for word in _ENGLISH_WORD.findall(_plain(query)))
    return [stem.removesuffix("e") if len(stem) > 4 else stem for stem in stems]


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return unicodedata.normalize("NFD", fold(text))
