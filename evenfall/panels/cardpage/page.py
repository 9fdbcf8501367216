"""The card page's clicks."""

import re
from pathlib import PurePath

from markupsafe import Markup

from ...cards import parse_cards
from ...cards.columns import ACTIVATION_COST
from ...cards.entries import ADDED, Entry
from ...cards.export import clean_table, csv_text, designers_table, sheet_bytes
from ...engine import CardSet
from ...errors import InputError, excerpt, fault
from ...i18n import Phrase
from ...render.cardpage import STYLES, Filter, editor_html, overview_html
from ...render.cardpage.help import examples
from ...render.printing import PAPERS, PARTS, Printed
from ..browser import Click, Visit
from ..panel import Dialog, Panel
from . import storage
from .draft import Draft, draft_of, our_draft
from .editor import Editor
from .printer import Printer

DRAFT_KEY, EDITOR_KEY = "cards.draft", "cards.editor"
_MOST_UNDOS = 100


class CardPage(Panel):
    page = "cards"
    styles = STYLES
    stored = (DRAFT_KEY, EDITOR_KEY)

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self.draft = our_draft()
        self.editor: Editor | None = None
        self.filter = Filter()
        self.printer = Printer.everything(self.lang)
        self._undos: list[Draft] = []
        self._last_edited: int | None = None
        self._just_opened = False

    def opened(self, visit: Visit) -> None:
        # A tab has its own copy, so that two tabs do not swap sheets on a reload.
        if text := visit.tab.get(DRAFT_KEY) or visit.kept.get(DRAFT_KEY):
            self.draft = storage.decode_draft(text)
            self._undos = [self.draft.previous] if self.draft.previous else []
            self.browser.keep(DRAFT_KEY, text, tab=True)
        if text := visit.tab.get(EDITOR_KEY):
            self.editor = storage.decode_editor(text)

    def summary(self) -> str:
        draft = self.draft
        state = f"{draft.name or 'our set'}, {len(draft.checked.faults)} faults"
        return f"{state}, editing" if self.editor else state

    def body(self) -> Markup:
        draft, editor = self.draft, self.editor
        if editor:
            return editor_html(
                self.lang,
                editor.entry,
                *editor.preview(draft),
                focus=editor.focus,
                is_new=editor.index >= len(draft.entries),
                has_activation_cost=any(entry.cells.get(ACTIVATION_COST) for entry in draft.entries),
            )
        # The warnings unfold once, and after that they stay as the visitor leaves them.
        just_opened, self._just_opened = self._just_opened, False
        return overview_html(
            self.lang,
            draft.designs,
            draft.checked.faults,
            self.filter,
            unchanged=draft.opened.designs if draft.opened else draft.designs,
            draft=draft,
            can_undo=bool(self._undos),
            is_ours=draft.entries == our_draft().entries,
            last_edited=self._last_edited,
            just_opened=just_opened,
        )

    # The sheet

    def do_upload(self, click: Click) -> None:
        for upload in click.files[:1]:
            self._open(draft_of(upload.name, upload.content))

    def do_ours(self, click: Click) -> None:
        self._open(our_draft())
        self.tell("cardpage.back_to_ours")

    def do_undo(self, click: Click) -> None:
        if self._undos:
            self._show(self._undos.pop())

    def do_filter(self, click: Click) -> None:
        self.filter = Filter.from_form(click.fields)

    def do_more(self, click: Click) -> None:
        self.filter = self.filter.with_more()

    def do_download(self, click: Click) -> None:
        content = sheet_bytes(designers_table(self.draft.entries), click.arg)
        self.browser.download(self._file_name(click.arg), content)

    def do_play(self, click: Click) -> None:
        self.browser.hand_off("play-cards", {"sheet": _csv(self._cards())}, self.href("play"))

    def do_compare(self, click: Click) -> None:
        after, earlier = self._cards(), self.draft.earlier_sets()
        if not earlier:
            raise fault("cardpage.nothing_to_compare")
        _, before = earlier.get(click.fields.get("with", ""), next(iter(earlier.values())))
        sheets = {"before": _csv(before), "after": _csv(after)}
        self.browser.hand_off("cards", sheets, self.href("playtest", question="compare"))

    # One card

    def do_edit(self, click: Click) -> None:
        """`arg` is an entry's index, and then perhaps a colon and the column to start in."""
        number, _, column = click.arg.partition(":")
        if number.isdecimal() and int(number) < len(self.draft.entries):
            editor = Editor(int(number), self.draft.entries[int(number)], column)
            if self.lang == "fa" and editor.entry in our_draft().entries:
                editor.translate_keywords()
            self._edit(editor)
            if column:
                self.browser.scroll_to(f"field-{column}")

    def do_add(self, click: Click) -> None:
        self._edit(self._new({"type": self.filter.type or "unit", "copies": "1"}))

    def do_typed(self, click: Click) -> None:
        if self.editor:
            self.editor.fill(click.fields)
            self._edit(self.editor)

    def do_insert(self, click: Click) -> None:
        if self.editor:
            self.editor.fill(click.fields)
            self.editor.insert(examples()[int(click.arg)], self.lang)
            self._edit(self.editor)

    def do_save(self, click: Click) -> None:
        if self.editor:
            self.editor.fill(click.fields)
            self._change(self.draft.spliced(self.editor.index, self.editor.entry))
            self._leave_editor()

    def do_copy(self, click: Click) -> None:
        if self.editor:
            cells = self.editor.entry.cells
            names = {column: f"{cells[column]} 2" for column in ("name_en", "name_fa") if cells.get(column)}
            self._edit(self._new(cells | names | {"id": ""}))

    def do_remove(self, click: Click) -> None:
        if self.editor:
            self._change(self.draft.spliced(self.editor.index))
            self._leave_editor()
            self.tell("cardpage.removed")

    def do_cancel(self, click: Click) -> None:
        self._leave_editor()

    # Printing

    def do_print(self, click: Click) -> None:
        self._cards()
        self.printer.choose(self.printer.fields | {"lang": self.lang})
        self.dialog = Dialog(Phrase("cardpage.print.title"), self._print_form)

    def do_print_choice(self, click: Click) -> None:
        self.printer.choose(click.fields)

    def do_print_earlier(self, click: Click) -> None:
        for name, content in click.files[:1]:
            try:
                self.printer.uploaded = (
                    Phrase("cardpage.earlier.file", name=excerpt(name)),
                    parse_cards(content),
                )
            except InputError as error:
                raise InputError(Phrase("print.earlier_sheet", path=excerpt(name)), *error.faults) from None
            self.printer.choose(self.printer.fields | {"since": "file"})

    def do_print_now(self, click: Click) -> None:
        printer, tabletop = self.printer, click.arg == "tabletop"
        printer.fields = click.fields or printer.fields
        _, earlier = self._printed_sets().get(printer.fields.get("since", ""), (None, None))
        work = printer.work(self._cards(), earlier, tabletop)
        name = self._file_name(f"-{printer.fields['lang']}.{'zip' if tabletop else 'pdf'}")

        def done(printed: Printed) -> None:
            printer.notes += [Phrase("cardpage.print.done", name=name), *printed.warnings]
            self.browser.download(name, printed.content)

        self.jobs.start("print", lambda job: work(), done)

    def _printed_sets(self) -> dict[str, tuple[Phrase, CardSet]]:
        return self.draft.earlier_sets() | ({"file": self.printer.uploaded} if self.printer.uploaded else {})

    def _print_form(self) -> Markup:
        values = {"earlier": self._printed_sets(), "busy": bool(self.jobs), "parts": PARTS, "papers": PAPERS}
        return self.render("cardpage/print.html.j2", printer=self.printer, **values)

    # What the clicks share

    def _cards(self) -> CardSet:
        if self.draft.cards is None:
            raise fault("cardpage.mend_first")
        return self.draft.cards

    def _file_name(self, ending: str) -> str:
        return (re.sub(r"[^\w\u200c -]+", "-", PurePath(self.draft.name).stem) or "evenfall-cards") + ending

    def _new(self, cells: dict[str, str]) -> Editor:
        others = {name: "" for entry in self.draft.entries for name in entry.others}
        return Editor(len(self.draft.entries), Entry(cells, ADDED, others))

    def _open(self, draft: Draft) -> None:
        self._change(draft.after(self.draft))
        self.filter, self._last_edited, self._just_opened = Filter(), None, True

    def _change(self, draft: Draft) -> None:
        self._undos = [*self._undos[-_MOST_UNDOS:], self.draft]
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        text = storage.encode_draft(draft)
        self.browser.keep(DRAFT_KEY, text)
        self.browser.keep(DRAFT_KEY, text, tab=True)

    def _edit(self, editor: Editor | None) -> None:
        self.editor = editor
        self.browser.keep(EDITOR_KEY, storage.encode_editor(editor) if editor else None, tab=True)

    def _leave_editor(self) -> None:
        """Back to the card's picture, or to the list of faults if that is where the edit began."""
        if self.editor:
            self._last_edited = None if self.editor.focus else self.editor.index
            self.browser.scroll_to(f"card-{self._last_edited}")
            self._edit(None)


def _csv(cards: CardSet) -> str:
    return csv_text(clean_table(cards))
