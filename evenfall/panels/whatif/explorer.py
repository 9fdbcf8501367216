"""Moving about a tree: its branches and moments, whose knowledge is used, and moves made on the board."""

from collections.abc import Iterator
from typing import ClassVar

from markupsafe import Markup

from ...engine import Event, Move
from ...errors import IllegalMove
from ...explore import Branch, Tree
from ...explore.odds import FUTURES, Chances
from ...explore.spot import REFEREE, Knower, Spot
from ...explore.tree import LONGEST_NAME, LONGEST_NOTE
from ...explore.words import branch_label, move_phrase
from ...i18n import Phrase
from ...match import Seat
from ...render import Scene, emblem
from ...render.whatif import PAGE_CSS
from ...render.whatif.sight import Sight, sight_of
from ...text import event_phrase
from ..board_panel import BoardPanel
from ..browser import Click
from ..panel import Dialog
from .runs import Runs

_LATEST_MOVES = 12


class Explorer(BoardPanel):
    styles: ClassVar[tuple[str, ...]] = (*BoardPanel.styles, "static/table.css", "static/log.css", *PAGE_CSS)
    tree: Tree
    branch: Branch

    def __init__(self, lang: str | None = None, futures: int = FUTURES) -> None:
        super().__init__(lang)
        self.moment = 0
        self.knows: Knower = REFEREE
        self.runs = Runs(self.jobs, futures)
        self.lanes = 0
        self.may_peek = False  # the reader has agreed to see hidden cards, or they are nobody's secret
        self._offered: Knower | None = None

    def changed(self) -> None:
        """Called whenever the tree has changed."""

    def moved(self) -> None:
        """Called whenever the reader's place has."""

    @property
    def spot(self) -> Spot:
        return self.branch.at(self.moment)

    @property
    def sight(self) -> Sight:
        return sight_of(self.spot, self.knows)

    @property
    def seats(self) -> list[Seat]:
        return self.tree.match.seats

    @property
    def names(self) -> list[str | Phrase]:
        return [seat.label for seat in self.seats]

    def label(self, branch: Branch) -> str | Phrase:
        return branch_label(branch, self.knows, self.names)

    def words(self, move: Move) -> Phrase:
        return move_phrase(move, self.spot.state.cards, self.names)

    def find(self, number: str) -> Branch:
        """A click on an outdated page may name a branch that has gone."""
        return next((branch for branch in self.tree.branches if str(branch.id) == number), self.branch)

    def go(self, branch: Branch, moment: int) -> None:
        self.branch, self.moment = branch, max(0, min(moment, branch.end))
        self.moved()

    def browse(self, branch: Branch, moment: int) -> None:
        """Go there, keeping room for one more branch, so that the table does not jump as that is made."""
        self.lanes = len(self.tree.graph) + 1
        self.go(branch, moment)

    # The board

    @property
    def next_move(self) -> Move | None:
        return self.branch.at(self.moment + 1).move if self.moment < self.branch.end else None

    def scene(self) -> Scene:
        sight, move = self.sight, self.next_move
        return Scene(
            sight.view,
            self.seats,
            self.lang,
            point_at=frozenset([move] if move in sight.view.legal else []),
            open_hands=dict(enumerate(sight.hands)),
        )

    def play(self, move: str) -> None:
        self.go(self.tree.play(self.branch, move, self.moment, self.knows), self.moment + 1)
        try:
            view = self.sight.view
            if view.step and len(view.legal) == 1:
                self.play(view.legal[0])
        finally:
            self.changed()

    def why_not(self, move: str) -> IllegalMove | None:
        try:
            self.spot.legal(move)
        except IllegalMove as refusal:
            return refusal
        return None

    def back_out(self) -> None:
        moment = next((at for at in range(self.moment, 0, -1) if not self.branch.at(at).state.step), 0)
        branch = self.branch
        if self.moment == branch.end:
            self.tree.take_back(branch, moment)
        self.go(branch if branch in self.tree.branches else branch.owner(moment), moment)
        self.changed()

    def do_play_on(self, click: Click) -> None:
        try:
            self.go(*self.tree.play_on(self.branch, self.moment, self.knows))
        finally:
            self.changed()

    def table_pane(self, chances: Chances | None) -> Markup:
        sight, bar = self.sight, None
        view = sight.view
        run = self.runs.ask("ranking", self.knows, self.spot) if len(view.legal) > 1 else None
        aside = self.render("whatif/aside.html.j2", run=run, sight=sight, seats=self.seats, words=self.words)
        if not view.legal:
            winners = [self.names[seat] for seat in sight.winners] if view.is_over else []
            mover, has_next = self.names[view.actor], self.next_move is not None
            bar = self.render("whatif/bar.html.j2", winners=winners, mover=mover, has_next=has_next)
        events = [(event, event_phrase(event, self.names)) for event in self._latest_events()]
        return self.board(aside, bar) + self.render(
            "whatif/below.html.j2",
            sight=sight,
            seats=self.seats,
            chances=chances,
            events=events,
            emblem=emblem,
        )

    def _latest_events(self) -> Iterator[Event]:
        for spot in self.branch.spots[: self.moment + 1][-_LATEST_MOVES:]:
            for event in spot.events:
                yield event.seen_by(self.knows) if isinstance(self.knows, int) else event

    # Going places

    def do_go(self, click: Click) -> None:
        number, _, moment = click.arg.partition(" ")
        branch = self.find(number)
        self.browse(
            branch, int(moment) if moment else branch.end if branch.parent else branch.like(self.spot)
        )

    def do_seek(self, click: Click) -> None:
        self.browse(self.branch, int(click.arg))

    def do_step(self, click: Click) -> None:
        self.browse(self.branch, self.moment + int(click.arg))

    def do_step_turn(self, click: Click) -> None:
        spots, step = self.branch.spots, int(click.arg)
        moment = self.moment + step
        while 0 < moment < self.branch.end and spots[moment].clock[0] == spots[moment - 1].clock[0]:
            moment += step
        self.browse(self.branch, moment)

    def do_knows(self, click: Click) -> None:
        knows = self.spot.knower(int(click.arg) if click.arg.isdecimal() else click.arg)
        if self.may_peek or knows == self.knows:
            self.knows = knows
            self.moved()
        else:
            self._offered = knows
            title, question, yes = (Phrase(f"whatif.peek.{part}") for part in ("title", "question", "yes"))
            self.confirm(title, question, yes, act="peek", arg=click.arg)

    def do_peek(self, click: Click) -> None:
        self.dialog, self.may_peek = None, True
        self.do_knows(click)

    @property
    def knows_shown(self) -> Knower:
        """The list follows the reader's choice while they are asked, so that it can then go back."""
        if self.dialog is None:
            self._offered = None
        return self.knows if self._offered is None else self._offered

    def do_stop(self, click: Click) -> None:
        self.runs.stop()

    def do_more(self, click: Click) -> None:
        self.runs.more(click.arg)

    # Looking after branches

    def do_describe(self, click: Click) -> None:
        values = {"branch": self.branch, "longest_name": LONGEST_NAME, "longest_note": LONGEST_NOTE}
        self.dialog = Dialog(
            Phrase("whatif.branch.describe"),
            lambda: self.render("whatif/describe.html.j2", label=self.label(self.branch), **values),
        )

    def do_name(self, click: Click) -> None:
        self.branch.note = click.fields.get("note", "").replace("\r\n", "\n")
        self.branch.name = click.fields.get("name", "")
        self.dialog = None
        self.changed()

    def do_delete(self, click: Click) -> None:
        question = Phrase(
            "whatif.branch.delete_question",
            name=self.label(self.branch),
            n=len(self.tree.children(self.branch)),
        )
        yes = Phrase("whatif.branch.delete")
        self.confirm(Phrase("whatif.branch.delete_title"), question, yes, act="prune", arg=self.branch.id)

    def do_prune(self, click: Click) -> None:
        self.dialog = None
        if click.arg == str(self.branch.id):
            self.tree.delete(self.branch)
            self.browse(self.branch.parent or self.tree.root, self.branch.fork)
            self.changed()
