"""A search that forgives the ways in which Persian is spelt and typed."""

import re
import unicodedata
from functools import lru_cache

from ..i18n import fold

# The ezafe after a silent heh, in each of its spellings once the text is folded and taken apart.
_EZAFE = re.compile("[هە](?:\u0654|ء| ?ی(?= |$))")
_UNMARKED = re.compile(r"[\W_]")


@lru_cache(maxsize=1024)
def search_key(text: str) -> str:
    """Text without case, marks, spaces or the written ezafe, so that all its spellings are one."""
    return _UNMARKED.sub("", _EZAFE.sub("ه", _plain(text))).replace("جابهجا", "جابجا")


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is somewhere in the text."""
    # A final ی may be a word's own, as in گروهی, or an ezafe inside words typed with no gap.
    keys = (search_key(text), _UNMARKED.sub("", _plain(text)))
    words = query.split()
    return any(search_key(query) in key for key in keys) or all(
        any(search_key(word) in key for key in keys) for word in words
    )


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return unicodedata.normalize("NFD", fold(text))
