"""Two branches side by side."""

from typing import NamedTuple

from markupsafe import Markup

from ...explore import Branch
from ...explore.words import differences
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.panel import Panel
from ...parts.part import Part
from ...render import emblem
from .place import Place
from .runs import Estimation
from .sight import Sight, sight_of


class Side(NamedTuple):
    branch: Branch
    ply: int
    label: str | Phrase
    sight: Sight


class CompareTab(Part):
    """The reader's own place is the second side. The first follows it, until it is moved by itself."""

    styles = ("compare.css",)

    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place
        self._against: Branch | None = None
        self._ply: int | None = None
        self._chosen_at: object = None

    def set_against(self, branch: Branch | None, ply: int | None = None) -> None:
        self._against, self._ply, self._chosen_at = branch, ply, (self._place.branch, self._place.ply)

    def update(self) -> None:
        if self._ply is not None and self._chosen_at != (self._place.branch, self._place.ply):
            self._ply = None

    @property
    def chosen(self) -> list[int | None]:
        """The first side's index among the branches and its ply, where the reader has chosen them."""
        branches = self._place.tree.branches
        return [branches.index(self._against) if self._against in branches else None, self._ply]

    def find_a_difference(self) -> None:
        place = self._place
        branch = place.branch if place.branch.parent else place.tree.branches[-1]
        if branch is not place.branch or branch.owner(place.ply) is not branch:
            place.go(branch, branch.end)

    def first_side(self) -> tuple[Branch, int] | None:
        place, other = self._place, self._against
        if other is None or other not in place.tree.branches or other is place.branch:
            other = place.branch.parent or place.tree.branches[-1]
        if other is place.branch:
            return None
        return other, other.like(place.spot) if self._ply is None else min(self._ply, other.end)

    def do_against(self, click: Click) -> None:
        place, first = self._place, self.first_side()
        chosen, ply = place.find(click.arg), None
        if chosen is place.branch and first:
            ply = place.ply
            place.go(*first)
        self.set_against(chosen, ply)

    def do_seek_against(self, click: Click) -> None:
        self.set_against(self._against, max(0, int(click.arg)))

    def html(self, run: Estimation | None) -> Markup:
        place, first = self._place, self.first_side()
        if first is None:
            return self.render("compare.html.j2", sides=[])
        lines = (first, (place.branch, place.ply))
        younger = max(place.branch, first[0], key=lambda branch: branch.id)
        return self.render(
            "compare.html.j2",
            sides=[
                Side(line, at, place.label(line), sight_of(line.at(at), place.knows)) for line, at in lines
            ],
            run=run,
            seats=place.seats,
            focus=place.knows if isinstance(place.knows, int) else younger.at(younger.fork).state.actor,
            choices=[(branch.id, place.label(branch)) for branch in place.tree.branches],
            changes=differences(first[0].at(first[1]), place.spot, place.knows, place.names),
            emblem=emblem,
        )
