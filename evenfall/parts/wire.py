"""Sends a page as edits to the one before, since most of it stays the same from click to click."""

import re
from itertools import pairwise
from typing import Any

# `panel.js` cuts a page in the same places.
_BEFORE_TAG = re.compile(r"(?<!^)(?=<[^/])")
_SHORTEST_COPY = 16


class Sent:
    """The latest page that the browser was sent."""

    def __init__(self) -> None:
        self._version = 0
        self._html = ""

    def whole(self, html: str) -> list[Any]:
        self._version += html != self._html
        self._html = html
        return [self._version, html]

    def edits(self, html: str, afresh: bool = False) -> list[Any] | None:
        """The version to start from (0 for none), the new one, and its text as strings and old slices."""
        if html == self._html and not afresh:
            return None
        base, old = self._version, self._html
        version, _ = self.whole(html)
        return [0, version, [html]] if afresh else [base, version, _difference(old, html)]


def _difference(old_html: str, new_html: str) -> list[str | list[int]]:
    old, new = _BEFORE_TAG.split(old_html), _BEFORE_TAG.split(new_html)
    # A piece is looked up with its successor first, as a lone one such as `<span>` stands in many places.
    pairs = {pair: place for place, pair in enumerate(pairwise(old))}
    singles = {piece: place for place, piece in enumerate(old) if len(piece) >= _SHORTEST_COPY}
    edits: list[str | list[int]] = [""]
    for piece, following in zip(new, [*new[1:], ""], strict=True):
        last = edits[-1]
        if isinstance(last, list) and old[last[1] : last[1] + 1] == [piece]:
            last[1] += 1
        elif (place := pairs.get((piece, following), singles.get(piece))) is not None:
            edits.append([place, place + 1])
        elif isinstance(last, str):
            edits[-1] = last + piece
        else:
            edits.append(piece)
    return edits
