"""Lays the card page out, and answers for the sheet as a whole."""

import secrets

from markupsafe import Markup

from ...cards.export import designers_table, sheet_bytes
from ...errors import fault
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.panel import Dialog, Panel
from .account import AccountPart
from .browsing import Browsing
from .editor import Editor
from .printer import Printer


class CardPage(Panel):
    page = "cards"
    styles = ("cards.css",)

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self.current = CurrentSet(self)
        self.browsing = Browsing(self, self.current)
        self.editor = Editor(self, self.current, self.browsing)
        self.account = AccountPart(self, self.current)
        self._just_opened = self._is_fresh = False
        self.put_together(self.current, self.browsing, self.editor, self.account, Printer(self, self.current))

    def summary(self) -> str:
        draft = self.current.draft
        state = f"{draft.name or 'our set'}, {len(draft.checked.faults)} faults"
        return f"{state}, editing" if self.editor.card else state

    def update(self) -> None:
        # The warnings unfold once, and after that they stay as the visitor leaves them.
        self._is_fresh, self._just_opened = self._just_opened, False

    def body(self) -> Markup:
        if self.editor.card:
            return self.editor.html()
        current = self.current
        return self.render(
            "cards.html.j2",
            current=current,
            draft=current.draft,
            earlier=current.earlier_sets(),
            unedited=set(current.draft.unedited),
            is_fresh=self._is_fresh,
            account=self.account.html(self._is_fresh),
            browsing=self.browsing,
        )

    def do_upload(self, click: Click) -> None:
        self.current.open_file(click.files[0])
        self.browsing.reset()
        self._just_opened = True

    def do_sets(self, click: Click) -> None:
        self.dialog = Dialog(
            Phrase("cardpage.sets"), lambda: self.render("sets.html.j2", current=self.current)
        )

    def do_choose_set(self, click: Click) -> None:
        self.current.do_choose_set(click)
        self.browsing.reset()
        self.dialog = None

    def do_undo(self, click: Click) -> None:
        for edit in self.current.draft.standing[-1:]:
            self.current.change(self.current.draft.toggled(edit))

    def do_redo(self, click: Click) -> None:
        for edit in self.current.draft.redoable[:1]:
            self.current.change(self.current.draft.toggled(edit))

    def do_download(self, click: Click) -> None:
        content = sheet_bytes(designers_table(self.current.draft.entries), click.arg)
        self.browser.download(self.current.draft.file_name(click.arg), content)

    def do_play(self, click: Click) -> None:
        self.browser.go(self.href("play", new=_new_visit()))

    def do_compare(self, click: Click) -> None:
        earlier = self.current.earlier_sets()
        if not earlier:
            raise fault("cardpage.nothing_to_compare")
        against = click.fields.get("with", next(iter(earlier)))
        self.browser.go(self.href("playtest", question="compare", against=against, run=_new_visit()))


def _new_visit() -> str:
    """A tab comes back to what it had at an address, so a fresh start needs an address of its own."""
    return secrets.token_hex(3)
