"""Games kept in the browser: each tab's own, for a reload, and the last few, to carry on with."""

import json
import secrets
import time
from typing import NamedTuple

from ...match import Match
from ..browser import Browser, Visit

FORMAT = 1
TAB_KEY, KEPT_PREFIX = "table", "table.game."
MOST_KEPT = 6


class Shelved(NamedTuple):
    """`save` is a saved game, or whatever was found if the entry is damaged."""

    key: str
    save: str
    address: str = ""
    time: float = 0


class Shelf:
    def __init__(self, visit: Visit) -> None:
        self._address = "&".join(
            f"{name}={value}" for name, value in sorted(visit.address.items()) if name != "lang"
        )
        kept = [_read(key, text) for key, text in visit.kept.items() if key.startswith(KEPT_PREFIX)]
        self.games = sorted(kept, key=lambda entry: -entry.time)
        own = _read("", visit.tab[TAB_KEY]) if TAB_KEY in visit.tab else None
        # A link to another deal opens that deal; the tab's earlier game stays among `games`.
        self.own = own if own and own.address == self._address else None
        self._key = ""

    def start(self, key: str = "") -> None:
        """Use a new place from now on, or the one named."""
        self._key = key or KEPT_PREFIX + secrets.token_hex(4)

    def put(self, match: Match, browser: Browser) -> None:
        entry = Shelved(self._key, match.to_save(), self._address, time.time())
        text = json.dumps({"format": FORMAT} | entry._asdict(), ensure_ascii=False)
        self.games = [entry, *(game for game in self.games if game.key != entry.key)]
        for old in self.games[MOST_KEPT:]:
            self.remove(old.key, browser)
        browser.keep(TAB_KEY, text, tab=True)
        browser.keep(entry.key, text)

    def find(self, key: str) -> Shelved:
        return next(game for game in self.games if game.key == key)

    def remove(self, key: str, browser: Browser) -> None:
        self.games = [game for game in self.games if game.key != key]
        browser.keep(key, None)


def _read(key: str, text: str) -> Shelved:
    try:
        data = json.loads(text)
        return Shelved(key or str(data["key"]), str(data["save"]), str(data["address"]), float(data["time"]))
    except (ValueError, TypeError, KeyError, RecursionError):
        return Shelved(key, text)
