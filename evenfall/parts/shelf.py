"""The one shelf for a user's work, in the browser's storage. `docs/your-work.md` has the format."""

import json
import secrets
import time
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError, fault
from ..i18n import LANGUAGES, Phrase
from ..schema import Format
from .browser import Visit, json_object
from .part import Part

if TYPE_CHECKING:
    from .panel import Panel

PREFIX = "shelf."
_MOST_UNTOUCHED = 12
_START_COMPARED = 60  # enough of a stored value to hold its time


@dataclass(frozen=True)
class Head:
    """`name` is in each language, and `title` is the user's own name for it. `page` opens it."""

    time: float = 0
    name: dict[str, str] = field(default_factory=dict)
    title: str = ""
    page: str = ""
    size: int = 0
    extra: dict[str, str] = field(default_factory=dict)


HEAD = Format("evenfall-stored", Head, has_kind=False)


class _FirstRelease(NamedTuple):
    """Where version 0.1 kept one kind of work, and under which name in its JSON."""

    prefix: str
    tab_key: str
    field: str
    page: str


FIRST_RELEASE = {
    "game": _FirstRelease("table.game.", "table", "save", "play"),
    "tree": _FirstRelease("what-if.tree.", "what-if", "tree", "what-if"),
    "lesson": _FirstRelease("learn.first-game", "learn.first-game", "", "learn"),
    "sheet": _FirstRelease("cards.draft", "cards.draft", "", "cards"),
}


@dataclass(frozen=True)
class ShelfEntry:
    """One piece of work. If two tabs changed it side by side, each has left an entry with the same `id`.

    `text` is None until it is fetched. `stored` is the value as the browser gave it.
    """

    key: str
    kind: str
    id: str
    head: Head
    text: str | None
    stored: str = ""
    problem: InputError | None = field(default=None, compare=False)

    def name(self, lang: str) -> str:
        return self.head.title or self.head.name.get(lang) or Phrase("work.unnamed").say(lang)

    @property
    def when(self) -> str:
        """For `<time datetime="…"></time>`, which the page fills in by the visitor's clock and calendar."""
        known = 0 < self.head.time < 2**33
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.head.time)) if known else ""

    def content(self) -> str:
        if self.problem or self.text is None:
            raise self.problem or fault("work.gone")
        return self.text


def read_entry(key: str, stored: str) -> ShelfEntry | None:
    """None for a key that is no entry's."""
    if key.startswith(PREFIX) and key.count(".") == 3:
        _, kind, entry_id, _ = key.split(".")
        head, has_text, text = stored.partition("\n")
        entry = ShelfEntry(key, kind, entry_id, Head(), text if has_text else None, stored)
        try:
            return replace(entry, head=HEAD.loads(head))
        except InputError as error:
            return replace(entry, problem=error)
    kind = next((kind for kind, old in FIRST_RELEASE.items() if key.startswith(old.prefix)), "")
    return _from_first_release(key, kind, stored) if kind else None


def _from_first_release(key: str, kind: str, stored: str) -> ShelfEntry:
    old, data = FIRST_RELEASE[kind], json_object(stored)
    when, text, version = data.get("time"), data.get(old.field), data.get("format")
    head = Head(
        time=when if isinstance(when, float) else 0,
        title=data["name"] if isinstance(data.get("name"), str) else "",
        page=old.page,
        size=len(stored),
        extra={"scenario": str(data["scenario"])} if "scenario" in data else {},
    )
    entry = ShelfEntry(key, kind, "old" + key.rpartition(".")[2], head, stored, stored)
    try:
        HEAD.refuse_newer(version if type(version) is int else 1)
    except InputError as error:
        return replace(entry, problem=error)
    return replace(entry, text=text) if isinstance(text, str) else entry


def entries_in(store: Mapping[str, str]) -> list[ShelfEntry]:
    """The newest first."""
    found = (read_entry(key, stored) for key, stored in store.items())
    return sorted(filter(None, found), key=lambda entry: -entry.head.time)


def new_key(kind: str, entry_id: str = "") -> str:
    """Ids sort by age. The last part is one page's own, so no two tabs ever write to the same key."""
    entry_id = entry_id or f"{int(time.time() * 1000):x}{secrets.token_hex(2)}"
    return f"{PREFIX}{kind}.{entry_id}.{secrets.token_hex(3)}"


class Slot(Part):
    """The one piece of work of a kind that a page has open. A page with several gives each a `name`.

    `own` is what this tab had open at this address, or else what the address names with `shelf=`.
    `place` is a small dict of the page's own that comes back with it.
    """

    def __init__(self, panel: "Panel", kind: str, name: str = "", page: str = "") -> None:
        """`page` opens the work from a list, if the panel is not a whole page."""
        super().__init__(panel)
        self.kind, self._page = kind, page or panel.page or ""
        self.own: ShelfEntry | None = None
        self.place: dict[str, Any] = {}
        self._name = f"at.{panel.page or 'cell'}.{name or kind}?"
        self._visit, self._address = Visit(), ""
        self._entries: list[ShelfEntry] = []
        self._awaited: tuple[str, Callable[[ShelfEntry], None]] | None = None
        self._key, self._sent = new_key(kind), ""
        self._replaces: list[ShelfEntry] = []
        self._is_lasting = False
        old = FIRST_RELEASE.get(kind)
        self.stored = (  # type: ignore[misc]
            f"{PREFIX}{kind}.*",
            f"{self._name}*",
            *([old.tab_key, f"{old.prefix}*"] if old else []),
        )

    @property
    def id(self) -> str:
        """Of the open work. It stays the same from one visit to the next."""
        return self._key.split(".")[2]

    @property
    def entries(self) -> list[ShelfEntry]:
        """All lasting work of this kind, the newest first."""
        return list(self._entries)

    def opened(self, visit: Visit) -> None:
        pairs = sorted(f"{name}={value}" for name, value in visit.address.items() if name != "lang")
        self._address = "&".join(pairs)
        self._look(visit)
        pointer = json_object(visit.tab.get(self._name + self._address))
        if isinstance(pointer.get("place"), dict):
            self.place = pointer["place"]
        untouched = [entry for entry in entries_in(visit.tab) if entry.key.startswith(PREFIX)]
        wanted = str(pointer.get("key") or visit.address.get("shelf", ""))
        self.own = _found(wanted, self._entries + untouched) if wanted else self._own_of_first_release(visit)
        if self.own and self.own.kind != self.kind:
            self.own = None
        if self.own:
            self._carry_on(self.own)

    def _own_of_first_release(self, visit: Visit) -> ShelfEntry | None:
        old = FIRST_RELEASE.get(self.kind)
        stored = visit.tab.get(old.tab_key, "") if old else ""
        if not stored or json_object(stored).get("address", self._address) != self._address:
            return None
        entry = _from_first_release(secrets.token_hex(4), self.kind, stored)
        return next((kept for kept in self._entries if kept.text == entry.text), entry)

    def update(self) -> None:
        if self.panel.visit is not self._visit:
            self._look(self.panel.visit)
            if awaited := self._awaited:
                self._awaited = None
                entry = _found(awaited[0], self._entries)
                if entry is None or entry.text is None:
                    raise fault("work.gone")
                awaited[1](entry)

    def _look(self, visit: Visit) -> None:
        # The page may be a new one, which has nothing to patch.
        self._visit, self._sent = visit, ""
        self._entries = [entry for entry in entries_in(visit.kept) if entry.kind == self.kind]

    def fetch(self, key: str, then: Callable[[ShelfEntry], None]) -> None:
        """Call `then` with an entry and its text: at once if the browser has sent that, or else soon."""
        entry = _found(key, self._entries)
        if entry is None:
            raise fault("work.gone")
        if entry.text is None:
            self._awaited = key, then
            self.panel.browser.requests.append({"do": "look", "id": entry.id})
        else:
            then(entry)

    def start(self, carrying_on: ShelfEntry | None = None, new_id: str = "") -> None:
        """From now on `put` writes new work, or carries that entry on."""
        if carrying_on is None or carrying_on.id != self.id:
            self.place = {}
        self._carry_on(carrying_on, new_id)
        self._point()

    def _carry_on(self, entry: ShelfEntry | None, new_id: str = "") -> None:
        if entry is None or entry.key != self._key:
            self._key, self._sent = new_key(self.kind, entry.id if entry else new_id), ""
            self._replaces = [entry] if entry else []
        self.own, self._is_lasting = entry, entry in self._entries

    def absorb(self, entry: ShelfEntry) -> None:
        """The next `put` holds all that this entry does, and replaces it."""
        self._replaces.append(entry)

    def put(self, text: str, name: Phrase | str, lasting: bool = True, **extra: str) -> None:
        """Until work has once been put as `lasting`, only this tab keeps it, and no list shows it."""
        lasting, before = lasting or self._is_lasting, self.own
        is_as_before = before and (text, extra, lasting) == (before.text, before.head.extra, self._is_lasting)
        if is_as_before and before and before.head.name and len(self._replaces) < 2:
            return
        names = {lang: name if isinstance(name, str) else name.say(lang) for lang in LANGUAGES}
        title = next((entry.head.title for entry in self._entries if entry.id == self.id), "")
        head = Head(time.time(), names, title, self._page, len(text), extra)
        line, browser = HEAD.dumps(head), self.panel.browser
        replaced = {entry.key: entry.stored[:_START_COMPARED] for entry in self._replaces}
        request = {"do": "shelve", "key": self._key, "head": line, "tab": not lasting, "replaces": replaced}
        browser.requests.append(request | _patch(self._sent, text))
        self.own = ShelfEntry(self._key, self.kind, self.id, head, text, line)
        if lasting:
            gone = {self._key, *replaced}
            self._entries = [self.own, *(entry for entry in self._entries if entry.key not in gone)]
        else:
            browser.prune(f"{PREFIX}{self.kind}.*", _MOST_UNTOUCHED, tab=True)
        is_first = not self._sent
        self._sent, self._replaces, self._is_lasting = text, [], lasting
        if is_first:
            self._point()

    def set_place(self, place: dict[str, Any]) -> None:
        if place != self.place:
            self.place = json.loads(json.dumps(place))
            self._point()

    def _point(self) -> None:
        pointer = {"format": 1, "key": self.own.key if self.own else "", "place": self.place}
        self.panel.browser.keep(self._name + self._address, json.dumps(pointer, ensure_ascii=False), tab=True)
        old = FIRST_RELEASE.get(self.kind)
        if old and self._sent and old.tab_key in self._visit.tab:
            self.panel.browser.keep(old.tab_key, None, tab=True)


def _found(key: str, entries: list[ShelfEntry]) -> ShelfEntry | None:
    """The entry under that key, or the newest that another tab has made of it."""
    named = read_entry(key, "")
    same = [entry for entry in entries if named and (entry.kind, entry.id) == (named.kind, named.id)]
    return next((entry for entry in same if entry.key == key), next(iter(same), None))


def _patch(old: str, new: str) -> dict[str, Any]:
    """Only the changed middle is sent. JavaScript counts a text in UTF-16 units."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    start_units, end_units, was = (
        len(text.encode("utf-16-le")) // 2 for text in (new[:start], old[len(old) - end :], old)
    )
    return {"was": was, "start": start_units, "end": end_units, "middle": new[start : len(new) - end]}


def _shared(first: str, second: str) -> int:
    return bisect_left(
        range(min(len(first), len(second))), True, key=lambda n: first[: n + 1] != second[: n + 1]
    )
