"""The print dialog."""

import json

from markupsafe import Markup

from ...errors import fault
from ...i18n import LANGUAGES, Phrase
from ...parts.browser import Click, Visit, json_object
from ...parts.current_set import CurrentSet
from ...parts.jobs import Job
from ...parts.panel import Dialog, Panel
from ...parts.part import Part
from ...render.printing import PAPERS, PARTS, Printed, changes_since, deck_images, print_and_play

_KEY = "cards.print"


class Printer(Part):
    """`fields` are the form's, in which a box that is not ticked is absent. `notes` are of the last file."""

    stored = (_KEY,)

    def __init__(self, panel: Panel, current: CurrentSet) -> None:
        super().__init__(panel)
        self._current = current
        self.fields = {"paper": "a4"} | dict.fromkeys(PARTS, "on")
        self.notes: list[Phrase] = []

    def opened(self, visit: Visit) -> None:
        kept = json_object(visit.kept.get(_KEY))
        if kept.get("lang") in LANGUAGES and kept.get("paper") in tuple(PAPERS):
            self.fields |= {
                name: str(kept[name]) for name in ("lang", "paper", "backs", "low_ink") if name in kept
            }

    @property
    def lang(self) -> str:
        """The page's, until the designer has chosen."""
        return self.fields.get("lang", self.panel.lang)

    def do_print(self, click: Click) -> None:
        self.notes = []
        self.panel.dialog = Dialog(Phrase("cardpage.print.of", name=self._current.name), self._form)

    def _form(self) -> Markup:
        values = {"earlier": self._current.earlier_sets(), "busy": bool(self.panel.jobs)}
        return self.render("print.html.j2", printer=self, parts=PARTS, papers=PAPERS, **values)

    def do_print_choice(self, click: Click) -> None:
        """Whoever prints only the changes has the rest already."""
        fields = click.fields
        if fields.get("since") and not self.fields.get("since"):
            fields = {name: value for name, value in fields.items() if name not in PARTS} | {"cards": "on"}
        self.fields, self.notes = fields, []
        self.panel.browser.keep(_KEY, json.dumps({"format": 1} | fields))

    def do_print_earlier(self, click: Click) -> None:
        since = self._current.compare_with(click.files[0])
        if not since:
            raise fault("print.no_changes")
        self.do_print_choice(Click(fields=self.fields | {"since": since}))

    def do_print_now(self, click: Click) -> None:
        self.fields = fields = click.fields or self.fields
        cards, lang, is_tabletop = self._current.cards, self.lang, click.arg == "tabletop"
        _, earlier = self._current.earlier_sets().get(fields.get("since", ""), (None, None))
        changes = changes_since(earlier, cards, lang) if earlier else None
        designs, parts = (
            changes.added if changes else cards.designs,
            [part for part in PARTS if part in fields],
        )
        self.notes = changes.notes() if changes else []
        if not designs and (is_tabletop or parts == ["cards"]):
            raise fault("print.nothing")
        name = self._current.draft.file_name(f"-{lang}.{'zip' if is_tabletop else 'pdf'}")

        def done(printed: Printed) -> None:
            self.notes += [Phrase("cardpage.print.done", name=name), *printed.warnings]
            self.panel.browser.download(name, printed.content)

        def work(job: Job) -> Printed:
            if is_tabletop:
                return deck_images(designs, lang)
            looks = {"backs": "backs" in fields, "low_ink": "low_ink" in fields}
            return print_and_play(
                designs, lang, parts=parts, paper=fields["paper"], whole=cards.designs, **looks
            )

        self.panel.jobs.start("print", work, done)
