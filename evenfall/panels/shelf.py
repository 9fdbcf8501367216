"""Games and trees kept in the browser: each tab's own, for a reload, and the last few, to carry on with."""

import json
import secrets
import time
from typing import NamedTuple

from ..errors import excerpt, fault
from .browser import Browser, Visit, json_object

FORMAT = 1


class Store(NamedTuple):
    """Where one kind of file is kept, and the name that it has in an entry."""

    tab_key: str
    prefix: str
    field: str
    most: int


GAMES = Store("table", "table.game.", "save", 6)
TREES = Store("what-if", "what-if.tree.", "tree", 5)


class Shelved(NamedTuple):
    """`text` is the file, or whatever was found if the entry cannot be read."""

    key: str
    text: str
    address: str = ""
    time: float = 0
    scenario: str = ""
    format: int = FORMAT

    def content(self) -> str:
        if self.format > FORMAT:
            raise fault("site.newer", format=excerpt(self.format), known=FORMAT)
        return self.text


class Shelf:
    def __init__(self, store: Store, visit: Visit) -> None:
        self._store = store
        self._address = "&".join(
            f"{name}={value}" for name, value in sorted(visit.address.items()) if name != "lang"
        )
        kept = [self._read(key, text) for key, text in visit.kept.items() if key.startswith(store.prefix)]
        self.entries = sorted(kept, key=lambda entry: -entry.time)
        own = self._read("", visit.tab[store.tab_key]) if store.tab_key in visit.tab else None
        # A link to something else opens that; what the tab had before stays among `entries`.
        self.own = own if own and own.address == self._address else None
        self.start()

    def start(self, carrying_on: Shelved | None = None) -> None:
        """Write to a new place from now on, since another tab may be using any old one.

        What is carried on moves to that place, so that reloads leave no copies behind.
        """
        self._key = self._store.prefix + secrets.token_hex(4)
        self._moving = [entry.key for entry in self.entries if carrying_on and entry.text == carrying_on.text]

    def put(self, content: str, browser: Browser, scenario: str = "", lasting: bool = True) -> None:
        """What is not `lasting` is kept for a reload only, and pushes nothing else out."""
        entry = Shelved(self._key, content, self._address, time.time(), scenario)
        data = {"format": FORMAT, self._store.field: content, "address": entry.address, "time": entry.time}
        text = json.dumps(data | ({"scenario": scenario} if scenario else {}), ensure_ascii=False)
        browser.keep(self._store.tab_key, text, tab=True)
        if lasting or self._moving:
            others = [old for old in self.entries if old.key != entry.key]
            staying = [old for old in others if old.key not in self._moving][: self._store.most - 1]
            for old in others:
                if old not in staying:
                    browser.keep(old.key, None)
            self.entries, self._moving = [entry, *staying], []
            browser.keep(entry.key, text)

    def find(self, key: str) -> Shelved | None:
        """None for a click on an outdated list."""
        return next((entry for entry in self.entries if entry.key == key), None)

    def _read(self, key: str, text: str) -> Shelved:
        data = json_object(text)
        version, content = data.get("format"), data.get(self._store.field)
        try:
            entry = Shelved(key, text, str(data.get("address", "")), float(data.get("time", 0)))
        except (ValueError, TypeError, OverflowError):
            entry = Shelved(key, text)
        if type(version) is int and version > FORMAT:
            return entry._replace(format=version)
        if version == FORMAT and isinstance(content, str):
            return entry._replace(text=content, scenario=str(data.get("scenario", "")))
        return entry
