"""The sheet that is open on the card page. Every edit makes a new draft, so undo is a list of them."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from ...cards import SHIPPED_SHEET, shipped_cards
from ...cards.checking import Checked, Finding, check
from ...cards.doubts import warnings
from ...cards.entries import OVERFLOW, Entry, Sheet
from ...cards.rows import RowReading
from ...cards.sheet import read_sheet
from ...engine import CardSet, Design
from ...errors import InputError, excerpt
from ...i18n import LANGUAGES, Phrase


@dataclass(frozen=True)
class Draft:
    """`name` is the file's, or empty for our set. `notes` are its layout's warnings, by language.

    `opened` is the set before the edits: as the file gave it, or as it was once its faults were mended.
    `previous` is the sheet that this one replaced.
    """

    name: str
    entries: tuple[Entry, ...]
    notes: list[dict[str, str]] = field(default_factory=list)
    opened: CardSet | None = None
    previous: "Draft | None" = None

    @cached_property
    def checked(self) -> Checked:
        return check(self._sheet)

    @cached_property
    def cards(self) -> CardSet | None:
        return None if self.checked.faults else self.checked.cards()

    @cached_property
    def designs(self) -> list[Design]:
        """One for each entry, even past the limit at which checking stops."""
        designs = self.checked.designs
        return designs + [RowReading(entry.cells).design for entry in self.entries[len(designs) :]]

    @cached_property
    def warnings(self) -> list[Finding]:
        return warnings(self._sheet, self.checked)

    @property
    def _sheet(self) -> Sheet:
        return Sheet(list(self.entries), [], [])

    def spliced(self, index: int, *entries: Entry) -> "Draft":
        """With the entry at `index` replaced by these, or these added if it is past the end."""
        draft = replace(self, entries=(*self.entries[:index], *entries, *self.entries[index + 1 :]))
        return draft if draft.opened or not draft.cards else replace(draft, opened=draft.cards)

    def after(self, previous: "Draft") -> "Draft":
        """A sheet with faults is no use to compare with, so the one before it stays."""
        kept = previous if previous.cards or not previous.previous else previous.previous
        return replace(self, previous=replace(kept, previous=None))

    def earlier_sets(self) -> dict[str, tuple[Phrase, CardSet]]:
        """The other sets that this one can be compared with, nearest first."""
        before = self.previous
        candidates = [
            ("opened", self.opened),
            ("previous", before.cards if before and before.cards != shipped_cards() else None),
            ("shipped", shipped_cards()),
        ]
        found: dict[str, tuple[Phrase, CardSet]] = {}
        for key, cards in candidates:
            if cards and cards != self.cards and all(cards != other for _, other in found.values()):
                name = before.name if before and before.name else Phrase("cardpage.ours")
                found[key] = Phrase(f"cardpage.earlier.{key}", name=name), cards
        return found


def draft_of(name: str, content: bytes) -> Draft:
    """Faults in cells can be mended on the page. Faults in the file's layout cannot, so they refuse it."""
    name = excerpt(name)
    try:
        sheet = read_sheet(content)
        if sheet.faults or not sheet.entries or any(OVERFLOW in entry.cells for entry in sheet.entries):
            check(sheet).cards()
    except InputError as error:
        raise InputError(Phrase("cardpage.not_opened", name=name), *error.faults) from None
    notes = [{lang: note.say(lang) for lang in LANGUAGES} for note in sheet.warnings]
    draft = Draft(name, tuple(sheet.entries), notes)
    return replace(draft, opened=draft.cards)


@cache
def our_draft() -> Draft:
    return draft_of("", SHIPPED_SHEET.read_bytes())
