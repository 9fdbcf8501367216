"""Which event of a game is on the screen: the log, its stepper, and the bar that follows the bots."""

from collections.abc import Sequence

from markupsafe import Markup

from ...engine import Event
from ...render import emblem
from ...render.log import LOG_CSS, log_html, notes_at
from ...table import Seen, Snapshot
from ...text import event_phrase
from ..browser import Click, Visit
from ..panel import Panel
from ..part import Part

# How many milliseconds an event stays while it is followed. Those not named go by unseen.
_PACE = {
    "round": 450, "opened": 900, "turn": 450, "readied_all": 300, "drew": 350, "gained": 350,
    "played": 1000, "activated": 600, "reacted": 1000, "discarded": 400, "stationed": 500,
    "placed": 500, "removed": 750, "moved": 650, "recalled": 550, "readied": 400, "control": 650,
    "reshuffled": 700, "end_triggered": 1400, "closed": 1200, "cancelled": 1200, "destroyed": 1000,
    "seized": 1000, "robbed": 1000, "sacrificed": 800, "returned": 800, "retrieved": 800,
    "scored": 800, "lost": 800, "stole": 750, "spied": 500, "used": 750, "answered": 600,
    "shoved": 650, "relocated": 650, "withdrew": 600, "exhausted": 600, "dropped": 600, "milled": 400,
    "kept": 400, "peeked": 500, "counted": 400, "spent": 400, "shuffled": 600,
}  # fmt: skip
SPEEDS = {"slow": 1.8, "normal": 0.9, "fast": 0.35, "skip": 0.0}


class Playback(Part):
    """`cursor` is an index into `moments`, or None at the present."""

    styles = (LOG_CSS,)
    stored = ("table.speed",)

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.moments: Sequence[Seen] = ()
        self.cursor: int | None = None
        self.playing = False
        self.speed = "normal"

    def opened(self, visit: Visit) -> None:
        if visit.kept.get("table.speed") in SPEEDS:
            self.speed = visit.kept["table.speed"]

    @property
    def seen(self) -> Seen:
        return self.moments[self.index]

    @property
    def index(self) -> int:
        return len(self.moments) - 1 if self.cursor is None else self.cursor

    @property
    def wait_ms(self) -> int:
        return round(_PACE.get(self.seen.event.kind, 100) * (SPEEDS[self.speed] or SPEEDS["fast"]))

    def reset(self, moments: Sequence[Seen]) -> None:
        self.moments = moments
        self.skip()

    def follow(self, moments: Sequence[Seen], viewer: int | None) -> None:
        """Take new moments on, and play through them from the first that is not the viewer's own doing."""
        known, self.moments = len(self.moments), moments
        if self.cursor is not None or self.speed == "skip":
            return
        for index in range(known, len(moments)):
            event, _, view, _ = moments[index]
            if event.kind in ("round", "turn") or (event.kind in _PACE and view.actor != viewer):
                self.go_to(index, playing=True)
                return

    def go_to(self, index: int, playing: bool = False) -> None:
        self.cursor = max(0, index) if index < len(self.moments) - 1 else None
        self.playing = playing and self.cursor is not None

    def skip(self) -> None:
        self.go_to(len(self.moments))

    def do_tick(self, click: Click) -> None:
        if self.playing:
            self.go_to(self._find(1, *_PACE), playing=True)

    def do_toggle(self, click: Click) -> None:
        """At the present, play starts again from the turn before."""
        if self.cursor is None:
            for _ in range(2):
                self.go_to(self._find(-1, "turn"))
        self.go_to(self.index, playing=not self.playing)

    def do_seek(self, click: Click) -> None:
        self.go_to(int(click.arg))

    def do_step(self, click: Click) -> None:
        self.go_to(self.index + int(click.arg))

    def do_step_turn(self, click: Click) -> None:
        self.go_to(self._find(int(click.arg), "turn"))

    def do_speed(self, click: Click) -> None:
        if click.arg in SPEEDS:
            self.speed = click.arg
            self.panel.browser.keep("table.speed", click.arg)

    def _find(self, direction: int, *kinds: str) -> int:
        index = self.index + direction
        while 0 < index < len(self.moments) and self.moments[index].event.kind not in kinds:
            index += direction
        return index

    def events(self, is_open: bool) -> list[Event]:
        """Those up to the one on show. A game's last turns are followed with its secrets still kept."""
        shown = self.moments[: self.index + 1]
        return [seen.event if is_open else seen.event.seen_by(seen.view.seat) for seen in shown]

    def story(self, snapshot: Snapshot, you: int | None, is_open: bool) -> Markup:
        log = log_html(self.events(is_open), snapshot.seats, you, self.panel.lang, snapshot.notes)
        return self.render("story.html.j2", playback=self, speeds=SPEEDS, log=log)

    def ticker(self, snapshot: Snapshot, you: int | None, is_open: bool) -> Markup:
        event = self.events(is_open)[-1]
        return self.render(
            "ticker.html.j2",
            playback=self,
            event=event,
            sentence=event_phrase(event, [seat.label for seat in snapshot.seats], you),
            notes=notes_at(self.index, snapshot.notes),
            is_open=is_open,
            paused=self.panel.dialog is not None,
            emblem=emblem,
        )
