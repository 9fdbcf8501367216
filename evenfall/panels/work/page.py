"""Lists the shelf's entries, and renames, deletes and brings in work."""

from dataclasses import dataclass, replace
from functools import partial
from zlib import crc32

from markupsafe import Markup

from ...errors import excerpt, fault
from ...i18n import Phrase, catalogue, clean
from ...parts.browser import Click, Visit
from ...parts.panel import Dialog, Notice, Panel
from ...parts.shelf import HEAD, PREFIX, ShelfEntry, entries_in, new_key, read_entry
from ...schema import Format

# A browser keeps about five million characters, and a file may take several bytes for each.
_MOST_BYTES = 30_000_000
_LONGEST_TITLE = 80
# Choices rather than work: where both addresses have one, this one's stays without a word.
_SETTINGS = ("lang", "table.speed", "cards.current", "cards.print")


@dataclass
class _Work:
    items: dict[str, str]


WORK = Format("evenfall-work", _Work)


class MyWork(Panel):
    page = "work"
    styles = ("work.css",)
    stored = ("*",)

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self.settings = self.settings | {"most_bytes": _MOST_BYTES}
        self._seen = Visit()
        self._kept: dict[str, str] = {}

    def update(self) -> None:
        if self.visit is not self._seen:
            self._seen, self._kept = self.visit, dict(self.visit.kept)

    def summary(self) -> str:
        return f"{len(entries_in(self._kept))} entries"

    def body(self) -> Markup:
        groups: dict[str, list[ShelfEntry]] = {}
        for entry in entries_in(self._kept):
            groups.setdefault(
                entry.kind if f"work.kind.{entry.kind}" in catalogue("en") else "unknown", []
            ).append(entry)
        finished = sum(key.startswith("learn.done.") for key in self._kept)
        return self.render("work.html.j2", groups=groups, finished=finished)

    def _entry(self, key: str) -> ShelfEntry:
        entry = read_entry(key, self._kept[key]) if key in self._kept else None
        if entry is None:
            raise fault("work.gone")
        return entry

    def _keep(self, key: str, text: str | None) -> None:
        self.browser.keep(key, text)
        self._kept.pop(key, None)
        if text is not None:
            self._kept[key] = text

    def do_ask_name(self, click: Click) -> None:
        body = partial(self.render, "rename.html.j2", entry=self._entry(click.arg), longest=_LONGEST_TITLE)
        self.dialog = Dialog(Phrase("work.rename"), body)

    def do_rename(self, click: Click) -> None:
        entry, title = self._entry(click.arg), clean(click.fields.get("title", ""))[:_LONGEST_TITLE]
        if entry.problem:
            raise entry.problem
        head = HEAD.dumps(replace(entry.head, title=title))
        if entry.key.startswith(PREFIX):
            self.browser.requests.append({"do": "retitle", "key": entry.key, "title": title})
            self._kept[entry.key] = head
        else:
            self._keep(new_key(entry.kind, entry.id), f"{head}\n{entry.content()}")
            self._keep(entry.key, None)
        self.dialog = None

    def do_ask_delete(self, click: Click) -> None:
        entry = self._entry(click.arg)
        question = Phrase("work.delete_question", name=entry)
        self.confirm(Phrase("work.delete"), question, Phrase("work.delete"), act="delete", arg=entry.key)

    def do_delete(self, click: Click) -> None:
        self._keep(self._entry(click.arg).key, None)
        self.dialog = None

    def do_bring(self, click: Click) -> None:
        """Adds to what is here, and replaces only an older state of the very same entry."""
        added, clashes = 0, []
        for key, text in WORK.loads(click.files[0].content).items.items():
            theirs, ours = read_entry(key, text), read_entry(key, self._kept.get(key, ""))
            if key not in self._kept or (theirs and ours and theirs.head.time > ours.head.time):
                self._keep(key, text)
                added += theirs is not None
            elif text == self._kept[key] or key in _SETTINGS or key.startswith(PREFIX):
                continue
            elif theirs and not theirs.problem:
                # The first release's keys are the same at every address.
                spare = f"{PREFIX}{theirs.kind}.{crc32(text.encode()):x}.brought"
                added += spare not in self._kept
                self._keep(spare, f"{HEAD.dumps(theirs.head)}\n{theirs.content()}")
            else:
                clashes.append(excerpt(key))
        left = [Phrase("work.not_brought", keys=clashes[:10])] if clashes else []
        self.notice = Notice([Phrase("work.brought", n=added), *left])
