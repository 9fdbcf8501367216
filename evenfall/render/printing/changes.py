"""Which cards to print, and which to take out, to bring a printed set up to date."""

from collections import Counter
from typing import NamedTuple

from ...engine import CardSet, Design
from ...i18n import Phrase
from .faces import face_of


class Changes(NamedTuple):
    """Each design's `copies` is how many to add, or to take out."""

    added: list[Design]
    removed: list[Design]

    def notes(self) -> list[Phrase]:
        notes = [] if self.added else [Phrase("print.no_changes")]
        if self.removed:
            cards = [Phrase("print.copies", card=design, n=design.copies) for design in self.removed]
            notes.append(Phrase("print.take_out", cards=cards))
        return notes


def changes_since(earlier: CardSet, cards: CardSet, lang: str) -> Changes:
    """Cards differ if they print differently in `lang`, so a new id or translation reprints nothing."""
    return Changes(_beyond(cards, earlier, lang), _beyond(earlier, cards, lang))


def _beyond(cards: CardSet, others: CardSet, lang: str) -> list[Design]:
    spare = Counter[object]()
    for design in others.designs:
        spare[face_of(design, lang)] += design.copies
    beyond = []
    for design in cards.designs:
        face = face_of(design, lang)
        if design.copies > spare[face]:
            beyond.append(design._replace(copies=design.copies - spare[face]))
        spare[face] = max(0, spare[face] - design.copies)
    return beyond
