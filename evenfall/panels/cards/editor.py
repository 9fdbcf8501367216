"""The form for one card, with its live picture and the help."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from markupsafe import Markup

from ...cards import keywords, shipped_cards
from ...cards.columns import ACTIVATION_COST
from ...cards.doubts import doubts_about
from ...cards.draft import Edit, key_of, new_place
from ...cards.entries import Entry
from ...cards.language.examples import examples
from ...cards.rows import RowReading
from ...engine import Design
from ...engine.ability import TYPES
from ...i18n import LANGUAGES, Phrase
from ...parts.browser import Click, Visit
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.part import Part
from ...render import render
from ...render.cards import card_face, emblem_names
from .browsing import Browsing
from .help import examples_by_part, meaning
from .open_card import OPEN_CARD, OpenCard
from .pricing import Pricing

_KEY = "cards.editor"


class Editor(Part):
    stored = (_KEY,)

    def __init__(self, panel: Panel, current: CurrentSet, browsing: Browsing) -> None:
        super().__init__(panel)
        self._current, self._browsing = current, browsing
        self.card: OpenCard | None = None
        self._pricing = Pricing(panel, current, self)
        self.parts = (self._pricing,)

    def opened(self, visit: Visit) -> None:
        if text := visit.tab.get(_KEY):
            card = OPEN_CARD.loads(text)
            found = [entry for entry in self._current.draft.entries if key_of(entry) == key_of(card.entry)]
            if found and card.sheet in ("", self._current.slot.id):
                card.original = card.original or found[0]
            else:
                # Its row or its sheet has gone, so what was typed becomes a new card.
                card = OpenCard(card.entry._replace(place=new_place()))
            self._show(card)

    def html(self) -> Markup:
        assert self.card
        draft, entry = self._current.draft, self.card.entry
        reading = RowReading(entry.cells)
        design, faults = reading.design, reading.problems
        for other, its_design in zip(draft.entries, draft.designs, strict=True):
            if (
                design.id
                and its_design.id.casefold() == design.id.casefold()
                and key_of(other) != key_of(entry)
            ):
                faults.append(("id", Phrase("sheet.id_twice", id=design.id, first=other.place.phrase())))
                break
        return editor_html(
            self.panel.lang,
            entry,
            design,
            faults,
            [] if faults else doubts_about(design, entry.cells),
            focus=self.card.focus,
            is_new=self.card.original is None,
            has_activation_cost=any(entry.cells.get(ACTIVATION_COST) for entry in draft.entries),
            pricing=self._pricing.html(),
        )

    def do_edit(self, click: Click) -> None:
        """`arg` is an entry's index, and then perhaps a colon and the column to start in."""
        number, _, column = click.arg.partition(":")
        draft = self._current.draft
        if number.isdecimal() and int(number) < len(draft.entries):
            card = OpenCard(draft.entries[int(number)], focus=column)
            if self.panel.lang == "fa" and draft.ours and card.entry in draft.as_opened.entries:
                card.translate_keywords()
            card.original = card.entry
            self._show(card)
            if column:
                self.panel.browser.scroll_to(f"field-{column}")

    def do_add(self, click: Click) -> None:
        others = {name: "" for entry in self._current.draft.entries for name in entry.others}
        cells = {"type": self._browsing.filter.type or "unit", "copies": "1"}
        self._show(OpenCard(Entry(cells, new_place(), others)))

    def do_typed(self, click: Click) -> None:
        if self.card:
            self.card.fill(click.fields)
            self._show(self.card)

    def do_insert(self, click: Click) -> None:
        if self.card:
            self.card.fill(click.fields)
            self.card.insert(examples()[int(click.arg)], self.panel.lang)
            self._show(self.card)

    def do_save(self, click: Click) -> None:
        self._save(click)
        self.do_cancel(click)

    @contextmanager
    def changing_sheet(self, click: Click) -> Iterator[None]:
        """What was typed is saved first, so that Undo leaves it. The form then shows the sheet's card."""
        self._save(click)
        try:
            yield
        finally:
            for entry in self._current.draft.entries:
                if self.card and key_of(entry) == key_of(self.card.entry):
                    self._show(OpenCard(entry, entry, focus=self.card.focus))

    def _save(self, click: Click) -> None:
        if card := self.card:
            card.fill(click.fields)
            if (edit := card.edit()).cells or edit.others:
                self._current.change(self._current.draft.edited(edit))

    def do_copy(self, click: Click) -> None:
        """What was typed is saved to the original first."""
        if card := self.card:
            self.do_save(click)
            cells, _, others = card.entry
            names = {column: f"{cells[column]} 2" for column in ("name_en", "name_fa") if cells.get(column)}
            copied_id = f"{cells['id']}-2" if cells.get("id") and not names else ""
            self._show(OpenCard(Entry(cells | names | {"id": copied_id}, new_place(), others)))

    def do_remove(self, click: Click) -> None:
        if self.card:
            self._current.change(self._current.draft.edited(Edit(key_of(self.card.entry), removes=True)))
            self.do_cancel(click)
            self.panel.tell("cardpage.removed")

    def do_cancel(self, click: Click) -> None:
        """Back to the card's picture, or to the list of faults if that is where the edit began."""
        if self.card:
            self._browsing.return_to(None if self.card.focus else key_of(self.card.entry))
            self.panel.browser.forget_draft("card.{}.{}".format(*key_of(self.card.entry)))
            self._show(None)

    def _show(self, card: OpenCard | None) -> None:
        self.card, self._current.is_held = card, card is not None
        if card:
            card.sheet = self._current.slot.id
        self.panel.browser.keep(_KEY, OPEN_CARD.dumps(card) if card else None, tab=True)


def editor_html(
    lang: str,
    entry: Entry,
    design: Design,
    faults: list[tuple[str, Phrase]],
    doubts: list[tuple[str, Phrase]],
    *,
    focus: str,
    is_new: bool,
    has_activation_cost: bool,
    pricing: str = "",
) -> Markup:
    drawn = [ours for ours in shipped_cards().designs if ours.emblem in emblem_names()]
    return render(
        str(Path(__file__).with_name("editor.html.j2")),
        lang,
        entry=entry,
        design=design,
        faces=[card_face(design, shown, large=True) for shown in sorted(LANGUAGES, key=lang.__ne__)],
        faults=faults,
        doubts=doubts,
        focus=focus or f"name_{lang}",
        is_new=is_new,
        has_activation_cost=has_activation_cost,
        pricing=pricing,
        types=TYPES,
        meaning=meaning,
        chosen_type=keywords.card_type(entry.cells.get("type", "")),
        emblems={ours.emblem: ours.name(lang) for ours in sorted(drawn, key=lambda ours: ours.name(lang))},
        parts=examples_by_part(design.type),
    )
