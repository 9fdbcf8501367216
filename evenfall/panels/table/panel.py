"""A match being played: people's moves, bots, the curtain, the stepper, undo and the end."""

import time
from collections.abc import Iterator
from typing import ClassVar

from markupsafe import Markup

from ...engine import Event, Move
from ...engine.foresight import reaction_cause
from ...errors import IllegalMove
from ...i18n import Phrase, say
from ...match import Match
from ...render import Scene, emblem
from ...render.log import log_html
from ...render.results import results_html
from ...text import event_phrase
from ..board_panel import BoardPanel
from ..browser import Click, Visit
from ..jobs import Job
from ..panel import Dialog
from . import feedback
from .playback import SPEEDS, Playback

# A slow bot's moves are handed over about this often, so that they can be followed as it thinks.
_BATCH_SECONDS = 0.4


class MatchPanel(BoardPanel):
    """A subclass may override `changed`, `tools`, `menu`, `last_words`, `afterword` and `scene`."""

    styles: ClassVar[tuple[str, ...]] = (*BoardPanel.styles, "static/table.css")
    stored: ClassVar[tuple[str, ...]] = ("table.speed",)
    match: Match

    def __init__(self, match: Match | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self.playback = Playback()
        self.viewer: int | None = None
        self._finished = False  # the viewer has seen the end, so nothing is secret any more
        self._reviewing = False
        self._thinking_since: float | None = None
        if match:
            self.match = match

    @property
    def has_match(self) -> bool:
        return hasattr(self, "match")

    def opened(self, visit: Visit) -> None:
        if visit.kept.get("table.speed") in SPEEDS:
            self.playback.speed = visit.kept["table.speed"]
        if self.has_match:
            self.begin(self.match)

    def begin(self, match: Match) -> None:
        self.jobs.drop_all()
        self.match = match
        self.dialog = None
        self.viewer = match.people[0] if len(match.people) == 1 else None
        self._finished, self._reviewing = match.game.is_over, False
        moments = match.game.moments()
        self.playback.reset(moments if match.game.moves else moments[:1])
        self._carry_on()

    def review(self, moment: int) -> None:
        self._reviewing = True
        self.playback.go_to(moment)

    def changed(self) -> None:
        """Called whenever the match has changed."""

    def tools(self) -> Markup:
        """More buttons beside Undo."""
        return Markup()

    def menu(self) -> Markup:
        """More entries for the game's menu."""
        return Markup()

    def last_words(self) -> Markup:
        """More buttons under the final score."""
        return Markup()

    def afterword(self) -> Markup:
        """More under the results."""
        return Markup()

    # Moves

    def play(self, move: str) -> None:
        if self._thinking_since is not None:
            self.match.add_time(time.monotonic() - self._thinking_since)
        self.match.game.play(move)
        self._carry_on()

    def why_not(self, move: str) -> IllegalMove | None:
        return self.match.game.why_not(move)

    def _start_clock(self) -> None:
        """Time runs from when a decision is first on the screen, whatever the person looks at next."""
        if self._thinking_since is None:
            self._thinking_since = time.monotonic()

    def _carry_on(self) -> None:
        self._thinking_since = None
        self.playback.follow(self.match.game.moments(), self.viewer)
        self.changed()
        if self.match.moves_itself:
            moves = self.match.automatic_moves()
            self.jobs.start("bots", lambda job: _batch(moves, job), self._play_automatic)

    def _play_automatic(self, moves: list[Move]) -> None:
        for move in moves:
            self.match.game.play(move)
        self._carry_on()

    def do_undo(self, click: Click) -> None:
        self._offer_rewind(self.match.undo_target())

    def back_out(self) -> None:
        self._offer_rewind(self.match.undo_target(whole_move=True))

    def _offer_rewind(self, ply: int | None) -> None:
        if ply is None:
            self.tell("table.nothing_to_undo")
        elif self.match.game.is_over or self.match.reveals_since(ply):
            title, question, yes = (Phrase(f"table.reveal.{part}") for part in ("title", "question", "yes"))
            self.confirm(title, question, yes, act="rewind", arg=ply)
        else:
            self.do_rewind(Click(str(ply)))

    def do_rewind(self, click: Click) -> None:
        self.jobs.drop_all()
        self.dialog = None
        self._finished = self._reviewing = False
        self.match.rewind(int(click.arg))
        self.playback.reset(self.match.game.moments())
        self._carry_on()

    def do_lift_curtain(self, click: Click) -> None:
        if self.match.person_to_move is not None:
            self.viewer = self.match.person_to_move

    # The stepper

    def do_tick(self, click: Click) -> None:
        self.playback.tick()

    def do_seek(self, click: Click) -> None:
        self.playback.go_to(int(click.arg))

    def do_step(self, click: Click) -> None:
        self.playback.go_to(self.playback.index + int(click.arg))

    def do_step_turn(self, click: Click) -> None:
        self.playback.step_turn(int(click.arg))

    def do_toggle(self, click: Click) -> None:
        self.playback.toggle()

    def do_skip(self, click: Click) -> None:
        self.playback.skip()

    def do_speed(self, click: Click) -> None:
        if click.arg in SPEEDS:
            self.playback.speed = click.arg
            self.browser.keep("table.speed", click.arg)

    def do_review(self, click: Click) -> None:
        self.review(len(self.playback.moments))

    def do_results(self, click: Click) -> None:
        self._reviewing = False
        self.playback.skip()

    # The rest of the menu

    def do_save(self, click: Click) -> None:
        name = f"evenfall-{time.strftime('%Y-%m-%d-%H%M')}.json"
        self.browser.download(name, self.match.to_save().encode(), "application/json")

    def do_help(self, click: Click) -> None:
        changed = self._house_rules()
        self.dialog = Dialog(
            Phrase("how.title"),
            lambda: self.render("templates/how.html.j2", emblem=emblem, legend=True, house_rules=changed),
        )

    def _house_rules(self) -> dict[str, object]:
        return self.match.game.rules.changes()

    def do_note(self, click: Click) -> None:
        self.playback.playing = False
        moment = self.playback.index
        self.dialog = Dialog(
            Phrase("table.note.title"), lambda: self.render("templates/table/note.html.j2", moment=moment)
        )

    def do_pin_note(self, click: Click) -> None:
        self.dialog = None
        feedback.pin_note(self.match, self.viewer, click.fields)
        self.changed()

    def do_answer(self, click: Click) -> None:
        feedback.record_answers(self.match, click.fields)
        self.changed()
        self.tell("table.questions.thanks")

    # Drawing

    @property
    def behind_curtain(self) -> bool:
        return self.match.person_to_move not in (None, self.viewer)

    def scene(self) -> Scene:
        index, at_present = self.playback.index, self.playback.cursor is None
        moment = self.playback.moments[index]
        view = self.match.game.view(self.viewer) if at_present else moment.view(self.viewer)
        events = [moment.event for moment in self.playback.moments]
        seats = range(len(view.players) if self._finished else 0)
        return Scene(
            view,
            self.match.seats,
            self.lang,
            live=at_present and not self.match.moves_itself,
            event=reaction_cause(view, events) if at_present else self._seen(moment.event),
            open_hands={seat: moment.view(seat).hand for seat in seats},
        )

    def _seen(self, event: Event) -> Event:
        return event if self._finished else event.seen_by(self.viewer)

    def body(self) -> Markup:
        match, playback = self.match, self.playback
        if self.behind_curtain:
            return self.render(
                "templates/table/curtain.html.j2",
                view=match.game.view(None),
                seats=match.seats,
                emblem=emblem,
            )
        if match.game.is_over and playback.cursor is None:
            self._finished = True
            if not self._reviewing:
                return self._results()
        return self._game()

    def _game(self) -> Markup:
        playback, scene = self.playback, self.scene()
        if scene.legal:
            self._start_clock()
        shown = playback.moments[: playback.index + 1]
        you = self.viewer if len(self.match.people) == 1 else None
        notes = [note for note in self.match.notes if self._finished or note.get("seat") == self.viewer]
        log = log_html(shown, self._seen, scene, you, notes)
        aside = self.render(
            "templates/table/aside.html.j2",
            playback=playback, speeds=SPEEDS, log=log, menu=self.menu(), tools=self.tools(),
            can_undo=bool(self.match.game.moves),
        )  # fmt: skip
        if scene.legal or (playback.cursor is None and not self._finished):
            return self.board(aside)
        event = self._seen(shown[-1].event)
        bar = self.render(
            "templates/table/ticker.html.j2",
            playback=playback, event=event, sentence=event_phrase(event, scene.names, you),
            finished=self._finished, paused=self.dialog is not None, emblem=emblem,
        )  # fmt: skip
        return self.board(aside, bar)

    def _results(self) -> Markup:
        match = self.match
        moments = self.playback.moments
        ends = [moment.view(None) for moment in moments if moment.event.kind == "ended"]
        actions = self.last_words() + self.render("templates/table/after.html.j2")
        results = results_html(ends, match.seats, self.lang, actions)
        return self.render(
            "templates/table/end.html.j2",
            results=results + self.afterword(),
            match=match,
            answers=feedback.answers_by_seat(match),
        )

    def summary(self) -> str:
        names = ", ".join(seat.name or say("en", f"player_name.{seat.colour}") for seat in self.match.seats)
        return f"{names}; {self.match.game!r}"


def _batch(moves: Iterator[Move], job: Job) -> list[Move]:
    batch, deadline = [], time.monotonic() + _BATCH_SECONDS
    for move in moves:
        batch.append(move)
        if job.cancelled or time.monotonic() > deadline:
            break
    return batch
