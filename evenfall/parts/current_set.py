"""The one card set that every page plays, compares, studies and prints: the one being edited."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import count
from typing import TYPE_CHECKING
from zlib import crc32

from markupsafe import Markup

from ..cards import shipped_cards
from ..cards.account import Correction
from ..cards.checking import check
from ..cards.draft import DRAFT, Draft, Version
from ..cards.sets import OUR_SHEETS, served_sheet
from ..cards.sheet import read_grid
from ..engine import CardSet
from ..errors import InputError, excerpt, fault
from ..files import read_bytes
from ..i18n import Phrase
from ..schema import Format
from .browser import Click, Upload, Visit
from .part import Part
from .shelf import ShelfEntry, Slot

if TYPE_CHECKING:
    from .panel import Panel

SERVED = "served"
_CURRENT_KEY, _CORRECTIONS_KEY = "cards.current", "cards.corrections"


@dataclass
class _Choice:
    """`id` is the sheet's on the shelf. Until it is edited, a sheet of `source` is not there.

    `served` tells the server's sheet of that time, so that a new one is not hidden by an old choice.
    """

    id: str = ""
    source: str = ""
    served: str = ""


@dataclass
class _Remembered:
    tabs: dict[str, Correction]


_CHOICE = Format("evenfall-stored", _Choice, has_kind=False)
_REMEMBERED = Format("evenfall-stored", _Remembered, has_kind=False)


class CurrentSet(Part):
    """`draft` follows what any tab opens or edits. While `is_held`, it stays the same sheet."""

    stored = (_CURRENT_KEY, _CORRECTIONS_KEY)

    def __init__(self, panel: "Panel") -> None:
        super().__init__(panel)
        self.slot = Slot(panel, "sheet")
        self.parts = (self.slot,)
        self.is_held = False
        self._draft: Draft | None = None
        self._served: Draft | None = None
        self._choice, self._seen = _Choice(), Visit()
        self._remembered: dict[str, Correction] = {}

    @property
    def draft(self) -> Draft:
        return self._draft or self._served or _our_draft("shipped")

    @property
    def cards(self) -> CardSet:
        """Raises while the sheet has faults, since no other set may stand in for it unasked."""
        if self.draft.cards is None:
            raise fault("cardset.has_faults", name=self.name)
        return self.draft.cards

    @property
    def starting_cards(self) -> CardSet:
        """The same for every visitor, so a link to a deal is dealt from these."""
        return self._served.checked.cards() if self._served else shipped_cards()

    @property
    def name(self) -> Phrase:
        title = next((entry.head.title for entry in self._versions(self.slot.id)), "")
        return Phrase("cardset.file", name=title) if title else _name_of(self.draft)

    def html(self) -> Markup:
        """Names the set, with the way to change it."""
        return self.render(
            "current_set.html.j2", name=self.name, draft=self.draft, is_default=self._is_default
        )

    @property
    def _is_default(self) -> bool:
        return self._choice.source in ("", self._default) and self.slot.own is None

    @property
    def _default(self) -> str:
        return SERVED if self._served else "shipped"

    def sources(self) -> dict[str, Phrase]:
        """The sheets that need no upload."""
        served = {SERVED: _name_of(self._served)} if self._served else {}
        return served | {key: Phrase(f"cardset.ours.{key}") for key in OUR_SHEETS}

    def earlier_sets(self) -> dict[str, tuple[Phrase, CardSet]]:
        """The other sets that this one can be compared with, nearest first."""
        draft, found = self.draft, dict[str, tuple[Phrase, CardSet]]()
        candidates: dict[str, tuple[Phrase, CardSet | None]] = {}
        if draft.standing or draft.first_format:
            name = _name_of(replace(draft, edits=(), first_format=None))
            candidates["opened"] = Phrase("cardset.unedited", name=name), draft.unedited_cards
        if draft.previous:
            candidates["previous"] = Phrase("cardset.file", name=draft.previous.name), draft.previous.cards
        candidates |= {key: (name, self._source(key).cards) for key, name in self.sources().items()}
        for key, (name, cards) in candidates.items() if draft.cards else ():
            if cards and cards != draft.cards and all(cards != other for _, other in found.values()):
                found[key] = name, cards
        return found

    # Following the browser

    def opened(self, visit: Visit) -> None:
        self._seen = visit
        if path := served_sheet():
            self._served = Draft(excerpt(path.name), read_grid(read_bytes(path)))
        own = self.slot.own
        self._follow(visit)
        # A link from the shelf, or a tab that version 0.1 left open.
        if own and own.id != self.slot.id and ("shelf" in visit.address or not own.head.name):
            self._carry_on(own)

    def update(self) -> None:
        if self.panel.visit is not self._seen:
            self._seen = self.panel.visit
            self._follow(self._seen)

    def _follow(self, visit: Visit) -> None:
        choice = _Choice("olddraft")
        with suppress(KeyError, InputError):
            self._remembered = _REMEMBERED.loads(visit.kept[_CORRECTIONS_KEY]).tabs
        with suppress(KeyError, InputError):
            choice = self._choice if self.is_held else _CHOICE.loads(visit.kept[_CURRENT_KEY])
        if self._served and choice.served != _identity(self._served):
            choice = _Choice()
        versions = [entry for entry in self._versions(choice.id) if entry.text is not None]
        if versions:
            self._load(choice, versions)
        elif not self.is_held:
            source = choice.source if choice.source in self.sources() else self._default
            self._begin(self._source(source), source, choice.id if source == choice.source else "")

    def _versions(self, sheet_id: str) -> list[ShelfEntry]:
        return [entry for entry in self.slot.entries if entry.id == sheet_id]

    def _load(self, choice: _Choice, versions: list[ShelfEntry]) -> None:
        try:
            draft = reduce(Draft.merged, (DRAFT.loads(entry.content()) for entry in versions))
        except InputError:
            self._begin(self._source(self._default), self._default)
            raise
        stored = draft
        if self._draft and choice.id == self.slot.id:
            draft = draft.merged(self._draft)
        if draft.first_format and draft.first_format.previous:
            draft = self._shelve_previous(draft, versions[0])
        self._draft, self._choice = self._draft if draft == self._draft else draft, choice
        self.slot.start(versions[0])
        for version in versions[1:]:
            self.slot.absorb(version)
        if len(versions) > 1 or draft is not stored or not versions[0].head.name:
            self.change(draft)

    def _shelve_previous(self, draft: Draft, entry: ShelfEntry) -> Draft:
        """Format 1 kept the sheet before this one inside it."""
        assert draft.first_format and draft.first_format.previous
        before = DRAFT.read(draft.first_format.previous | {"format": 1})
        if not self._versions(f"{entry.id}before"):
            self.slot.start(new_id=f"{entry.id}before")
            self.slot.put(DRAFT.dumps(before), _name_of(before))
        previous = Version.of(_name_of(before).say(self.panel.lang), before.cards) if before.cards else None
        return replace(draft, previous=previous, first_format=replace(draft.first_format, previous=None))

    # Changing it

    def change(self, draft: Draft) -> None:
        if draft.corrections != self.draft.corrections:
            self._remembered |= dict.fromkeys(self.draft.corrections, Correction()) | draft.corrections
            self.panel.browser.keep(_CORRECTIONS_KEY, _REMEMBERED.dumps(_Remembered(self._remembered)))
        self._draft = draft
        self.slot.put(DRAFT.dumps(draft), _name_of(draft), edits=str(len(draft.edits)))
        self._announce()

    def open_file(self, upload: Upload, previous: Version | None = None) -> None:
        """The sheet before it stays on the shelf, and is the one to compare with unless that is given."""
        before = self.draft
        if not previous and before.cards and self.slot.own and not (before.ours and not before.standing):
            previous = Version.of(self.name.say(self.panel.lang), before.cards)
        self._begin(replace(self._read(upload), previous=previous or before.previous))
        self.change(self.draft)

    def compare_with(self, upload: Upload) -> str:
        """Gives the file's key among `earlier_sets`, or "" if it has the same cards as this set."""
        draft = self._read(upload)
        if draft.cards is None:
            faults = (found.message for found in check(draft.sheet).faults)
            raise InputError(Phrase("print.earlier_sheet", path=draft.name), *faults)
        self.change(replace(self.draft, previous=Version.of(draft.name, draft.cards)))
        return next((key for key, (_, cards) in self.earlier_sets().items() if cards == draft.cards), "")

    def do_choose_set(self, click: Click) -> None:
        """`arg` is one of `sources`, or a key on the shelf."""
        source = click.arg or self._default
        if source in self.sources():
            self._begin(self._source(source), source)
            self._announce()
        else:
            self.slot.fetch(source, self._carry_on)

    def _carry_on(self, entry: ShelfEntry) -> None:
        others = [other for other in self._versions(entry.id) if other != entry and other.text is not None]
        self._load(_Choice(entry.id), [entry, *others])
        self._announce()

    def _read(self, upload: Upload) -> Draft:
        name = excerpt(upload.name)
        try:
            grid = read_grid(upload.content)
        except InputError as error:
            raise InputError(Phrase("cardset.not_opened", name=name), *error.faults) from None
        tabs = {tab.name for tab in grid.tabs}
        return Draft(
            name, grid, remembered={tab: fix for tab, fix in self._remembered.items() if tab in tabs}
        )

    def _source(self, key: str) -> Draft:
        return self._served if self._served and key == SERVED else _our_draft(key)

    def _begin(self, draft: Draft, source: str = "", sheet_id: str = "") -> None:
        """The id comes from the cells, so two tabs that start on one sheet end up with one entry."""
        edited = {entry.id for entry in self.slot.entries if entry.head.extra.get("edits") != "0"}
        ids = (f"{_identity(draft)}n{number}" for number in count())
        sheet_id = sheet_id or next(free for free in ids if free not in edited)
        self._draft, self._choice = draft, _Choice(sheet_id, source)
        self.slot.start(new_id=sheet_id)
        for twin in self._versions(sheet_id):
            self.slot.absorb(twin)

    def _announce(self) -> None:
        self._seen = self.panel.visit  # what it says of the choice is now out of date
        self._choice.served = _identity(self._served) if self._served else ""
        self.panel.browser.keep(_CURRENT_KEY, _CHOICE.dumps(self._choice))


def _name_of(draft: Draft) -> Phrase:
    name = (
        Phrase(f"cardset.ours.{draft.ours}")
        if draft.ours in OUR_SHEETS
        else Phrase("cardset.file", name=draft.name)
    )
    is_edited = any(not edit.correction for edit in draft.standing) or (draft.first_format and draft.ours)
    return Phrase("cardset.edited", name=name) if is_edited else name


def _identity(draft: Draft) -> str:
    cells = [(tab.name, tab.lines) for tab in draft.grid.tabs]
    return f"{crc32(json.dumps([draft.name, cells]).encode()):08x}"


@cache
def _our_draft(key: str) -> Draft:
    return Draft("", read_grid(OUR_SHEETS[key].read_text(encoding="utf-8")), ours=key)
