"""A match at a referee's table, as the people at one device see it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from markupsafe import Markup

from ...engine import winners
from ...engine.foresight import reaction_cause
from ...errors import IllegalMove
from ...i18n import Phrase
from ...render import Scene, emblem
from ...render.control import CONTROL_CSS, control_map_html, turns_of
from ...table import Curtain, Decision, Referee, Snapshot, StaleMove
from ..board import BoardPart
from ..browser import Click
from ..jobs import Job
from ..panel import Dialog, Panel
from ..part import Part
from .feedback import Feedback
from .playback import Playback

# A slow bot's moves are handed over about this often, so that they can be followed as it thinks.
_BATCH_SECONDS = 0.4


class TablePart(Part):
    """It knows the match only by `snapshot`, which is the view of whomever `curtain` says is looking."""

    styles = ("static/table.css", CONTROL_CSS)
    referee: Referee
    curtain: Curtain
    snapshot: Snapshot

    def __init__(self, panel: Panel, changed: Callable[[], None] = lambda: None) -> None:
        """`changed` is called when a match begins, and after any move, undo, note or answer."""
        super().__init__(panel)
        self.changed = changed
        self.board, self.playback = BoardPart(panel, self), Playback(panel)
        self.feedback = Feedback(panel, self)
        self.parts = (self.board, self.playback, self.feedback)
        self.is_seated = False
        self.point_at: frozenset[str] = frozenset()  # until the game or its viewer changes
        self._has_seen_end = self.is_looking_back = self._can_undo = False
        self.holds_bots = False  # while a bot of the visitor's own is on its way from the browser
        self._thinking_since: float | None = None
        self._undo_question: Dialog | None = None

    def sit(self, referee: Referee, people: Sequence[int] | None = None) -> None:
        """`people` are the seats that play on this device: by default all that no bot has."""
        public = referee.snapshot(None)
        self.referee, self.is_seated = referee, True
        self.curtain = Curtain(public.people if people is None else people)
        self.curtain.follow(public.view)
        self.snapshot = referee.snapshot(self.curtain.seat, public)
        self.panel.clear()
        self._has_seen_end, self.is_looking_back, self._can_undo = public.view.is_over, False, False
        self.playback.reset(self.snapshot.history if public.ply else self.snapshot.history[:1])
        self.playback.follow(self.snapshot.history, self.curtain.seat)
        self._moved()

    def look_back(self, moment: int, writer: int | None = None) -> None:
        """Show an earlier moment as `writer` saw it, with the notes that they pinned."""
        self.curtain.lend(writer)
        self._catch_up()
        self.is_looking_back = True
        self.playback.go_to(moment)

    def update(self) -> None:
        if not self.is_seated:
            return
        self._catch_up()
        self._has_seen_end |= self.snapshot.view.is_over and self.playback.cursor is None
        # Time runs from when a decision is first on the screen, whatever the person looks at next.
        if self._thinking_since is None and self.can_move:
            self._thinking_since = time.monotonic()
        if self.is_curtained and self.panel.dialog not in (self._undo_question, self.feedback.note_form):
            self.panel.dialog = None

    def _catch_up(self) -> None:
        """Take in whatever has happened: here, on another device, or in Python."""
        before = self.snapshot
        now = self.referee.snapshot(before.view.seat, before)
        follows_on = now.follows_on
        self.curtain.follow(now.view)
        if self.curtain.seat != before.view.seat:
            now = self.referee.snapshot(self.curtain.seat)
            self.panel.clear()
            self.point_at = frozenset()
        self.snapshot = now
        if follows_on:
            self.playback.follow(now.history, before.view.seat)
        else:
            self._has_seen_end = self.is_looking_back = False
            self.playback.reset(now.history)
        if now.fingerprint != before.fingerprint:
            self._moved()
        elif (now.notes, now.answers) != (before.notes, before.answers) and now.view.seat == before.view.seat:
            self.changed()

    def _moved(self) -> None:
        self._thinking_since, self.point_at = None, frozenset()
        self.is_looking_back &= self.curtain.is_lent or self.playback.cursor is not None
        # Once there is something to take back, only an undo changes that.
        is_known = self._can_undo and self.snapshot.follows_on
        self._can_undo = is_known or bool(self.curtain.people and self.referee.undo_offer())
        self.panel.jobs.drop("bots")
        self.run_bots()
        self.changed()

    def run_bots(self) -> None:
        if self.snapshot.moves_itself and not self.holds_bots:
            decisions = self.referee.automatic_moves()
            self.panel.jobs.start("bots", lambda job: _batch(decisions, job), self._submit_all)

    def _submit_all(self, decisions: list[Decision]) -> None:
        with suppress(StaleMove):  # another device was quicker
            for decision in decisions:
                self.referee.submit(*decision)
        self._catch_up()

    # The board's source

    @property
    def is_curtained(self) -> bool:
        return self.curtain.waiting_for is not None

    @property
    def _is_at_present(self) -> bool:
        return self.playback.cursor is None and not self.curtain.is_lent

    @property
    def can_move(self) -> bool:
        return self._is_at_present and bool(self.snapshot.view.legal) and not self.snapshot.moves_itself

    def scene(self) -> Scene:
        snapshot, seen = self.snapshot, self.playback.seen
        events = self.playback.events(self._has_seen_end)
        return Scene(
            snapshot.view if self._is_at_present else seen.view,
            snapshot.seats,
            self.panel.lang,
            live=self.can_move,
            point_at=self.point_at if self.can_move else frozenset(),
            event=reaction_cause(snapshot.view, events) if self._is_at_present else events[-1],
            open_hands=dict(enumerate(seen.hands if self._has_seen_end else ())),
        )

    def play(self, move: str) -> None:
        seconds = None if self._thinking_since is None else time.monotonic() - self._thinking_since
        self.referee.submit(self.curtain.seat, move, self.snapshot.ply, seconds)
        self._catch_up()

    def why_not(self, move: str) -> IllegalMove | None:
        return self.referee.why_not(self.curtain.seat, move)

    def back_out(self) -> None:
        self.offer_undo(whole_move=True)

    # Clicks

    def do_undo(self, click: Click) -> None:
        self.offer_undo(whole_move=False)

    def offer_undo(self, whole_move: bool) -> None:
        undo = self.referee.undo_offer(whole_move)
        if undo is None:
            self.panel.tell("table.nothing_to_undo")
        elif undo.reveals:
            self.panel.ask("table.reveal", act="rewind", arg=undo.ply)
            self._undo_question = self.panel.dialog
        else:
            self.do_rewind(Click(str(undo.ply)))

    def do_rewind(self, click: Click) -> None:
        self.panel.dialog = None
        self.curtain.take_back()
        self.referee.rewind(int(click.arg), self.snapshot.ply)
        self._catch_up()

    def do_lift_curtain(self, click: Click) -> None:
        self.curtain.lift()

    def do_skip(self, click: Click) -> None:
        self.is_looking_back = False
        self.curtain.take_back()
        self.playback.skip()

    def do_review(self, click: Click) -> None:
        self.is_looking_back = True

    do_results = do_skip

    def do_save(self, click: Click) -> None:
        name = f"evenfall-{time.strftime('%Y-%m-%d-%H%M')}.json"
        self.panel.browser.download(name, self.referee.reveal().to_save().encode(), "application/json")

    def do_help(self, click: Click) -> None:
        show_help(self.panel, self.snapshot.view.rules.changes())

    # Drawing

    @property
    def shows_results(self) -> bool:
        return self.snapshot.view.is_over and self._is_at_present and not self.is_looking_back

    @property
    def _you(self) -> int | None:
        return None if self.curtain.is_shared else self.curtain.seat

    @property
    def only_watches(self) -> bool:
        """People play, and none of them on this device."""
        return bool(self.snapshot.people) and not self.curtain.people

    def html(self, tools: str = "", menu: str = "", last_words: str = "", afterword: str = "") -> Markup:
        """More `Markup` can go beside Undo, in the game's menu, under the winner, and under the results."""
        snapshot = self.snapshot
        if self.is_curtained:
            values = {"view": snapshot.view, "seats": snapshot.seats, "can_undo": self._can_undo}
            return self.render("curtain.html.j2", emblem=emblem, **values)
        if self.shows_results:
            return self.render(
                "end.html.j2", parts=[self._results(last_words), afterword, self.feedback.questions()]
            )
        you = self._you
        story = self.playback.story(snapshot, you, self._has_seen_end)
        aside = self.render(
            "aside.html.j2", story=story, menu=menu, tools=tools, can_undo=self._can_undo,
            can_save=self.referee.may_reveal, only_watches=self.only_watches,
        )  # fmt: skip
        if self._is_at_present and not self._has_seen_end:
            return self.board.html(aside)
        return self.board.html(aside, self.playback.ticker(snapshot, you, self._has_seen_end))

    def _results(self, last_words: str) -> Markup:
        view, seats = self.snapshot.view, self.snapshot.seats
        scores = view.scores()
        return self.render(
            "results.html.j2",
            view=view,
            seats=seats,
            scores=scores,
            ranking=sorted(range(len(seats)), key=lambda seat: -scores[seat].total),
            winners=winners(view),
            you=self._you,
            control_map=control_map_html(turns_of(self.snapshot), seats, self.panel.lang),
            emblem=emblem,
            actions=last_words,
        )


def show_help(panel: Panel, house_rules: dict[str, object]) -> None:
    values = {"emblem": emblem, "legend": True, "house_rules": house_rules}
    panel.dialog = Dialog(Phrase("how.title"), lambda: panel.render("templates/how.html.j2", **values))


def _batch(decisions: Iterator[Decision], job: Job) -> list[Decision]:
    batch, deadline = [], time.monotonic() + _BATCH_SECONDS
    for decision in decisions:
        batch.append(decision)
        if job.cancelled or time.monotonic() > deadline:
            break
    return batch
