"""The one widget that every page is drawn in. `docs/architecture.md` shows how to use it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlencode

import traitlets
from anywidget import AnyWidget
from markupsafe import Markup

from ..errors import IllegalMove, InputError, excerpt, fault, suggestion
from ..files import MOST_BYTES
from ..i18n import LANGUAGES, Phrase, say
from ..render import emblem
from ..render.markup import FONT, styles
from .browser import Browser, Click, Upload, Visit
from .jobs import Jobs
from .part import Part
from .wire import Sent

PAGES = ("play", "learn", "rulebook", "what-if", "playtest", "cards")
_SCRIPTS = ("patch.js", "store.js", "browser.js", "room.js", "panel.js")

log = logging.getLogger("evenfall")


class Notice(NamedTuple):
    """`kind` is `info`, `fault` (bad input) or `error` (ours)."""

    lines: Sequence[Phrase]
    kind: str = "info"
    rule: str | None = None


class Dialog(NamedTuple):
    """`body` is drawn at each repaint, so that it follows the language."""

    title: Phrase | str
    body: Callable[[], Markup]


class Panel(Part, AnyWidget):
    """The outermost part: it lists the others in `put_together`, and lays them out in `body`."""

    page: ClassVar[str | None] = None  # a whole page's name; it gets the top bar

    _esm = "\n".join(
        (Path(__file__).parent / "static" / name).read_text(encoding="utf-8") for name in _SCRIPTS
    )
    _css = traitlets.Unicode().tag(sync=True)
    drawing = traitlets.List[Any]().tag(sync=True)  # the version and the HTML, if Python made the last change
    settings = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str | None = None) -> None:
        """With `lang`, the panel opens in that language whatever the browser prefers."""
        if lang not in (None, *LANGUAGES):
            raise fault("site.no_language", lang=excerpt(lang), hint=suggestion(str(lang), LANGUAGES))
        AnyWidget.__init__(self)
        Part.__init__(self, self)
        self.lang = lang or "en"
        self.visit = Visit()
        self.browser = Browser()
        self.jobs = Jobs()
        self.notice: Notice | None = None
        self.dialog: Dialog | None = None
        self._fixed_lang = lang
        self._opened = False
        self.html = ""
        self._stamp = self._oldest_stamp = 0
        self._sent = Sent()
        self._is_acting = self._is_behind = self._is_answering = False
        self.on_msg(self._receive)
        self.put_together()

    def put_together(self, *parts: Part) -> None:
        """Name the parts. They bring their styles, and are opened and updated in this order."""
        self.parts = parts
        paths = (part.find_file(name) for part in self.walk() for name in part.styles)
        self._css = styles(*dict.fromkeys(paths))
        stored = dict.fromkeys(key for part in self.walk() for key in part.stored)
        self.settings = {"stored": ["lang", *stored], "most_bytes": MOST_BYTES}

    # What a subclass provides

    def body(self) -> Markup:
        raise NotImplementedError

    def summary(self) -> str:
        """The state in a few words. It is the `repr`, which nbval compares."""
        return self.lang

    # What it can use

    def href(self, page: str, **query: object) -> str:
        """The address of a page in `notebooks/` by its name, or of any notebook by its path."""
        path = page if page.endswith(".ipynb") else f"notebooks/{page}.ipynb"
        return f"{self.visit.root}{path}?{urlencode({'lang': self.lang} | query, safe=',')}"

    def tell(self, key: str, /, **values: object) -> None:
        self.notice = Notice([Phrase(key, **values)])

    def clear(self) -> None:
        """Take down the dialog and the notice, and ignore the clicks that are still on their way."""
        self.dialog = self.notice = None
        self._oldest_stamp = self._stamp = self._stamp + 1

    def outdate_moves(self) -> None:
        """Ignore any move that is on its way: it was chosen at a table that has changed since."""
        self._stamp += 1

    def confirm(self, title: Phrase, question: Phrase, yes: Phrase, **data: object) -> None:
        """Ask first. `data` become the agreeing button's attributes, such as `act` and `arg`."""
        attributes = {f"data-{name}": value for name, value in data.items()}
        values = {"question": question, "yes": yes, "attributes": attributes}
        self.dialog = Dialog(title, lambda: self.render("confirm.html.j2", **values))

    def ask(self, key: str, values: Mapping[str, object] = {}, /, **data: object) -> None:
        """`confirm`, with the catalogue's `KEY.title`, `KEY.question` and `KEY.yes`."""
        self.confirm(
            Phrase(f"{key}.title"), Phrase(f"{key}.question", **values), Phrase(f"{key}.yes"), **data
        )

    # Driving it, from the page or from Python

    def open_at(self, visit: Visit | None = None) -> None:
        if not self._opened:
            self._opened = True
            self.visit = visit or Visit()
            self.lang = self._fixed_lang or self.visit.lang
            self._attempt(*(partial(part.opened, self.visit) for part in self.walk()), self.jobs.collect)

    def look_again(self, visit: Visit) -> None:
        """The stores have changed. A part that cares sees in `update` that `visit` is a new one."""
        self.visit = visit
        self._attempt()

    def act(
        self,
        action: str,
        arg: object = "",
        fields: dict[str, str] | None = None,
        files: Sequence[Upload] = (),
    ) -> None:
        """Do what a click on `data-act=action` does."""
        self.open_at()
        if action not in ("poll", "tick"):
            self._stamp += not any(action in part.typing_acts for part in self.walk())
            self.notice = None
        click = Click(str(arg), fields or {}, tuple(files))
        self._attempt(lambda: self._handler(action)(click), self.jobs.collect)

    def _handler(self, action: str) -> Callable[[Click], None]:
        """A part comes before those inside it, so it can take over one of their actions."""
        owner = next((part for part in reversed([*self.walk()]) if hasattr(part, f"do_{action}")), self)
        handler: Callable[[Click], None] = getattr(owner, f"do_{action}")
        return handler

    def repaint(self) -> None:
        """Show a change that no click on this panel made."""
        if self._is_acting:
            self._is_behind = True
        elif self._opened and self.comm:
            self._stamp += 1
            self._attempt()
            self._send_requests({})

    def settle(self) -> None:
        """Wait for the background jobs. A page polls instead."""
        while self.jobs:
            self._attempt(lambda: self.jobs.collect(None))

    def do_poll(self, click: Click) -> None:
        """Every action collects finished jobs; this one does nothing else."""

    def do_dismiss(self, click: Click) -> None:
        self.dialog = None

    def do_language(self, click: Click) -> None:
        if click.arg in LANGUAGES:
            self.lang = click.arg
            self.browser.keep("lang", self.lang)
            self.browser.requests.append({"do": "language", "lang": self.lang})

    def do_too_big(self, click: Click) -> None:
        raise fault("file.too_big", path=excerpt(click.arg), most=MOST_BYTES // 1_000_000)

    def _attempt(self, *changes: Callable[[], None]) -> None:
        self._is_acting = self._is_behind = True
        try:
            for change in changes:
                self._guarded(change)
            while self._is_behind:
                self._is_behind = False
                for part in self.walk():
                    self._guarded(part.update)
        finally:
            self._is_acting = False
        self._draw()
        if not self._is_answering:
            self.drawing = self._sent.whole(self.html)

    def _draw(self) -> None:
        try:
            self.html = self._frame(self.body())
        except Exception as error:
            self._report(error)
            self.dialog = None
            self.html = self._frame(self.render("broken.html.j2"))

    def _guarded(self, change: Callable[[], None]) -> None:
        try:
            change()
        except IllegalMove as refusal:
            self.notice = Notice([refusal.reason], rule=refusal.rule)
        except InputError as error:
            self.notice = Notice(error.faults, "fault")
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        # The kernel shows a message handler's exception nowhere, so the page must.
        log.error("A panel failed", exc_info=error)
        self.notice = Notice(
            [Phrase("site.error", error=excerpt(f"{type(error).__name__}: {error}"))], "error"
        )

    def _frame(self, body: Markup) -> str:
        return str(
            self.render(
                "frame.html.j2",
                body=body,
                chrome=self.page is not None,
                page=self.page,
                pages=PAGES,
                title=say(self.lang, "site.title", page=Phrase(f"site.page.{self.page or 'home'}")),
                mark=emblem("evenfall"),
                stamp=self._stamp,
                notice=self.notice,
                dialog=self.dialog,
                dialog_body=self.dialog and self.dialog.body(),
                polling=bool(self.jobs),
            )
        )

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._is_answering = True
        try:
            self._answer(message, buffers)
        finally:
            self._is_answering = False
        edits = self._sent.edits(self.html, afresh=message["act"] == "hello")
        self.drawing = []  # or a view that opens later would first show a hand that has been put away
        self._send_requests({"answers": message["id"], "edits": edits})

    def _answer(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["act"] == "hello":
            (self.look_again if self._opened else self.open_at)(Visit.from_message(message))
            self.browser.prune_hand_offs()
            if message["needs_font"]:
                self.browser.add_font(FONT.read_bytes())
        elif not self._is_outdated(message):
            files = [
                Upload(name, bytes(buffer))
                for name, buffer in zip(message.get("names", []), buffers, strict=True)
            ]
            self.act(message["act"], message.get("arg", ""), message.get("fields"), files)

    def _is_outdated(self, message: dict[str, Any]) -> bool:
        """A click carries the stamp of the page that it was made on. A move's must be the latest."""
        oldest = self._stamp if message.get("once") else self._oldest_stamp
        return int(message.get("stamp", oldest)) < oldest

    def _send_requests(self, message: dict[str, Any]) -> None:
        asked, self.browser = self.browser, Browser()
        if message or asked.requests:
            self.send(message | {"requests": asked.requests}, asked.buffers)

    def close(self) -> None:
        if hasattr(self, "jobs"):
            self.jobs.drop_all()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"
