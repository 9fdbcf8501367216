"""The reader's place in a tree: a branch, a ply, and whose knowledge is used."""

from collections.abc import Callable

from markupsafe import Markup

from ...engine import Move
from ...explore import Branch, Tree
from ...explore.spot import REFEREE, Knower, Spot
from ...explore.tree import Bookmark
from ...explore.words import branch_label, move_words
from ...i18n import Phrase
from ...match import Seat
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from .sight import Sight, sight_of


class Place(Part):
    tree: Tree
    branch: Branch

    def __init__(self, panel: Panel, changed: Callable[[], None]) -> None:
        """Whoever changes the tree calls `changed`."""
        super().__init__(panel)
        self.changed = changed
        self.ply = 0
        self.knows: Knower = REFEREE
        self.may_peek = False  # the reader has agreed to see hidden cards, or they are nobody's secret
        self.lanes = 0  # how many branches the page keeps room for
        self._offered: Knower | None = None

    @property
    def spot(self) -> Spot:
        return self.branch.at(self.ply)

    @property
    def sight(self) -> Sight:
        return sight_of(self.spot, self.knows)

    @property
    def seats(self) -> list[Seat]:
        return self.tree.match.seats

    @property
    def names(self) -> list[str | Phrase]:
        return [seat.label for seat in self.seats]

    @property
    def next_move(self) -> Move | None:
        return self.branch.at(self.ply + 1).move if self.ply < self.branch.end else None

    def label(self, branch: Branch) -> str | Phrase:
        return branch_label(branch, self.knows, self.names)

    def words(self, move: Move) -> Phrase:
        return move_words(move, self.spot, self.knows, self.names)

    def find(self, number: str) -> Branch:
        """A click on an outdated page may name a branch that has gone."""
        return next((branch for branch in self.tree.branches if str(branch.id) == number), self.branch)

    def go(self, branch: Branch, ply: int) -> None:
        self.branch, self.ply = branch, max(0, min(ply, branch.end))

    def browse(self, branch: Branch, ply: int) -> None:
        """Go there, keeping room for one more branch, so that the table does not jump as that is made."""
        self.lanes = len(self.tree.branches) + 1
        self.go(branch, ply)

    def open_at(self, bookmark: Bookmark) -> None:
        self.knows = bookmark.knows
        self.browse(bookmark.branch, bookmark.ply)

    def do_go(self, click: Click) -> None:
        number, _, ply = click.arg.partition(" ")
        branch = self.find(number)
        self.browse(branch, int(ply) if ply else branch.end if branch.parent else branch.like(self.spot))

    def do_seek(self, click: Click) -> None:
        self.browse(self.branch, int(click.arg))

    def do_step(self, click: Click) -> None:
        self.browse(self.branch, self.ply + int(click.arg))

    def do_step_turn(self, click: Click) -> None:
        spots, step = self.branch.spots, int(click.arg)
        ply = self.ply + step
        while 0 < ply < self.branch.end and spots[ply].clock[0] == spots[ply - 1].clock[0]:
            ply += step
        self.browse(self.branch, ply)

    def do_knows(self, click: Click) -> None:
        knows = self.spot.knower(int(click.arg) if click.arg.isdecimal() else click.arg)
        if self.may_peek or knows == self.knows:
            self.knows = knows
        else:
            self._offered = knows
            self.panel.ask("whatif.peek", act="peek", arg=click.arg)

    def do_peek(self, click: Click) -> None:
        self.panel.dialog, self.may_peek = None, True
        self.do_knows(click)

    def update(self) -> None:
        if self.panel.dialog is None:
            self._offered = None

    def knowers(self) -> Markup:
        """The list follows the reader's choice while they are asked, so that it can then go back."""
        knows = self.knows if self._offered is None else self._offered
        return self.render("knowers.html.j2", seats=self.seats, knows=knows)
