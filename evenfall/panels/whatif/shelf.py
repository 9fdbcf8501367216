"""Trees kept in the browser: each tab's own with the reader's place in it, and the last few."""

import json
import secrets
import time
from typing import Any, NamedTuple

from ...errors import fault
from ..browser import Browser, Visit

FORMAT = 1
TAB_KEY, PLACE_KEY, KEPT_PREFIX = "what-if", "what-if.place", "what-if.tree."
MOST_KEPT = 5


class Kept(NamedTuple):
    """`tree` is a tree's file, or whatever was found if the entry cannot be read."""

    key: str
    tree: str
    address: str = ""
    time: float = 0
    scenario: str = ""
    format: int = FORMAT

    def content(self) -> str:
        if self.format > FORMAT:
            raise fault("whatif.fault.newer", format=self.format, known=FORMAT)
        return self.tree


class TreeShelf:
    def __init__(self, visit: Visit) -> None:
        self._address = "&".join(
            f"{key}={value}" for key, value in sorted(visit.address.items()) if key != "lang"
        )
        kept = [_read(key, text) for key, text in visit.kept.items() if key.startswith(KEPT_PREFIX)]
        self.trees = sorted(kept, key=lambda entry: -entry.time)
        own = _read("", visit.tab[TAB_KEY]) if TAB_KEY in visit.tab else None
        # A link to something else opens that; the tab's earlier tree stays among `trees`.
        self.own = own if own and own.address == self._address else None
        self.place = _object(visit.tab.get(PLACE_KEY, ""))
        self._key = ""

    def start(self, key: str = "") -> None:
        self._key = key or KEPT_PREFIX + secrets.token_hex(4)

    def put(self, tree: str, scenario: str, lasting: bool, browser: Browser) -> None:
        """A tree that the reader has not changed is kept for a reload only, and pushes no other out."""
        entry = Kept(self._key, tree, self._address, time.time(), scenario)
        text = json.dumps(entry._asdict(), ensure_ascii=False)
        browser.keep(TAB_KEY, text, tab=True)
        if lasting:
            self.trees = [entry, *(kept for kept in self.trees if kept.key != entry.key)]
            for old in self.trees[MOST_KEPT:]:
                self.remove(old.key, browser)
            browser.keep(entry.key, text)

    def mark(self, place: dict[str, Any], browser: Browser) -> None:
        browser.keep(PLACE_KEY, json.dumps({"format": FORMAT} | place), tab=True)

    def find(self, key: str) -> Kept:
        return next((kept for kept in self.trees if kept.key == key), Kept(key, ""))

    def remove(self, key: str, browser: Browser) -> None:
        self.trees = [kept for kept in self.trees if kept.key != key]
        browser.keep(key, None)


def _object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _read(key: str, text: str) -> Kept:
    data = _object(text)
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        return Kept(key, text, format=version)
    try:
        texts = {name: str(data[name]) for name in ("tree", "address", "scenario")}
        return Kept(key or str(data["key"]), time=float(data["time"]), format=FORMAT, **texts)
    except (ValueError, TypeError, KeyError, OverflowError):
        return Kept(key, text)
