"""Two branches side by side."""

from typing import NamedTuple

from markupsafe import Markup

from ...explore import Branch
from ...explore.words import differences
from ...i18n import Phrase
from ...render import emblem
from ...render.whatif.sight import Sight, sight_of
from ..browser import Click
from .explorer import Explorer
from .runs import Run


class Side(NamedTuple):
    branch: Branch
    moment: int
    label: str | Phrase
    sight: Sight


class Comparing(Explorer):
    """The reader's own place is the second side. The first follows it, until it is moved by itself."""

    _against: Branch | None = None
    _against_moment: int | None = None

    def go(self, branch: Branch, moment: int) -> None:
        self._against_moment = None
        super().go(branch, moment)

    def begin_comparing(self) -> None:
        """Go to where there is a difference to see."""
        branch = self.branch if self.branch.parent else self.tree.branches[-1]
        if branch is not self.branch or branch.owner(self.moment) is not branch:
            self.go(branch, branch.end)

    def _other(self) -> tuple[Branch, int] | None:
        other = self._against
        if other not in self.tree.branches or other is self.branch:
            other = self.branch.parent or self.tree.branches[-1]
        if other is None or other is self.branch:
            return None
        moment = other.like(self.spot) if self._against_moment is None else self._against_moment
        return other, min(moment, other.end)

    def comparison(self) -> Run | None:
        other = self._other()
        return other and self.runs.ask("comparison", self.knows, other[0].at(other[1]), self.spot)

    def compare_pane(self, run: Run | None) -> Markup:
        other = self._other()
        if other is None:
            return self.render("whatif/compare.html.j2", sides=[])
        places = (other, (self.branch, self.moment))
        younger = max(self.branch, other[0], key=lambda branch: branch.id)
        return self.render(
            "whatif/compare.html.j2",
            sides=[
                Side(line, at, self.label(line), sight_of(line.at(at), self.knows)) for line, at in places
            ],
            run=run,
            seats=self.seats,
            focus=self.knows if isinstance(self.knows, int) else younger.at(younger.fork).state.actor,
            choices=[(branch.id, self.label(branch)) for branch in self.tree.branches],
            changes=differences(other[0].at(other[1]), self.spot, self.knows, self.names),
            emblem=emblem,
        )

    def do_against(self, click: Click) -> None:
        chosen, other = self.find(click.arg), self._other()
        if chosen is self.branch and other:
            moment = self.moment
            self.go(*other)
            self._against, self._against_moment = chosen, moment
        else:
            self._against, self._against_moment = chosen, None

    def do_seek_against(self, click: Click) -> None:
        self._against_moment = max(0, int(click.arg))
