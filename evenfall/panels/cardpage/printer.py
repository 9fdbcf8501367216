"""The print dialog's form, and the work that it asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...engine import CardSet
from ...errors import fault
from ...i18n import Phrase
from ...render.printing import PARTS, Printed, changes_since, deck_images, print_and_play


@dataclass
class Printer:
    """`fields` are the form's, in which a box that is not ticked is absent. `notes` are of the last file."""

    fields: dict[str, str]
    notes: list[Phrase] = field(default_factory=list)
    uploaded: tuple[Phrase, CardSet] | None = None

    @classmethod
    def everything(cls, lang: str) -> "Printer":
        return cls({"lang": lang, "paper": "a4", "since": ""} | dict.fromkeys(PARTS, "on"))

    def choose(self, fields: dict[str, str]) -> None:
        """Whoever prints only the changes has the rest already."""
        if fields.get("since") and not self.fields.get("since"):
            fields = {name: value for name, value in fields.items() if name not in PARTS} | {"cards": "on"}
        self.fields, self.notes = fields, []

    def work(self, cards: CardSet, earlier: CardSet | None, tabletop: bool) -> Callable[[], Printed]:
        fields, lang = self.fields, self.fields["lang"]
        parts = [part for part in PARTS if part in fields]
        changes = changes_since(earlier, cards, lang) if earlier else None
        designs = changes.added if changes else cards.designs
        self.notes = changes.notes() if changes else []
        if not designs and (tabletop or parts == ["cards"]):
            raise fault("print.nothing")
        if tabletop:
            return lambda: deck_images(designs, lang)
        options = {"backs": "backs" in fields, "low_ink": "low_ink" in fields}
        return lambda: print_and_play(designs, lang, parts=parts, paper=fields["paper"], **options)
