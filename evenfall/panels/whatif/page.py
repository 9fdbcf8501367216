"""The what-if page: a choice of starts, or else a tree with its tabs."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ...cards import prose_note
from ...errors import InputError
from ...explore import Tree
from ...explore.odds import FUTURES
from ...explore.scenarios import SCENARIOS
from ...explore.spot import Spot
from ...explore.tree import Bookmark
from ...explore.tree_file import encode
from ...game import Game
from ...game.game import record_of
from ...i18n import Phrase
from ...match import Match
from ...parts.browser import Click, Visit, json_object
from ...parts.panel import Dialog, Panel
from ...parts.review import ReviewPart
from ...parts.trained_bots import TrainedBots
from .branches import Branches
from .compare import CompareTab
from .control import ControlTab
from .editor import PositionEditor
from .place import Place
from .runs import Runs
from .starts import Start, Starts, better_line, opening_place
from .table_tab import TableTab

_FIRST_RELEASE_PLACE = "what-if.place"
# With the icon of each.
_TABS = {"table": "cards", "edit": "note", "compare": "branch", "control": "crown", "review": "hint"}


class WhatIf(Panel):
    """`WhatIf()` opens on a choice of starts; `WhatIf(game)` or `WhatIf(tree)` opens that."""

    page = "what-if"
    styles = ("static/table.css", "page.css")
    stored = (_FIRST_RELEASE_PLACE,)

    def __init__(
        self, start: Game | Match | Tree | None = None, lang: str | None = None, futures: int = FUTURES
    ) -> None:
        super().__init__(lang)
        self.tab, self._scenario = "table", ""
        self.starts = Starts(self, self._begin)
        self.place = place = Place(self, self._keep)
        self.trained = TrainedBots(self)
        self.runs, self.branches = Runs(self, self.trained, futures), Branches(self, place)
        self.table, self.editor = TableTab(self, place), PositionEditor(self, place)
        self.compare, self.control = CompareTab(self, place), ControlTab(self, place)
        self.review = ReviewPart(self, self.trained, self._open_turning_point, self._keep)
        tabs = (self.table, self.editor, self.compare, self.control, self.review)
        self.put_together(self.trained, self.starts, place, self.runs, self.branches, *tabs)
        if start is not None:
            self._begin(Start(start if isinstance(start, Tree) else Tree(start)))

    @property
    def tree(self) -> Tree:
        return self.place.tree

    def opened(self, visit: Visit) -> None:
        slot = self.starts.slot
        if self.starts.has_begun:
            slot.start()
        elif slot.own:
            place = slot.place or json_object(visit.tab.get(_FIRST_RELEASE_PLACE))
            self.starts.resume(slot.own)
            self._come_back(place)
        else:
            self.starts.read_address(visit)

    def _begin(self, start: Start) -> None:
        place, match = self.place, start.tree.match
        self.starts.has_begun, self.starts.is_shown, self.dialog = True, False, None
        self.tab, self._scenario = start.tab, start.scenario if start.scenario in SCENARIOS else ""
        place.tree, place.may_peek = start.tree, start.may_peek or bool(start.scenario) or match.game.is_over
        place.open_at(opening_place(start.tree))
        self.editor.from_table = start.tab == "edit"
        self.review.turn_to(match if match.game.is_over else None)
        self.starts.slot.start(start.kept)
        self.branches.tree_id = self.starts.slot.id
        self._keep(lasting=False)

    # Keeping

    def _come_back(self, kept: dict[str, Any]) -> None:
        place, branches = self.place, self.tree.branches
        self.tab = next((name for name in self._tabs() if name == kept.get("tab")), "table")
        place.may_peek |= kept.get("may_peek") is True
        with suppress(InputError, LookupError, TypeError, ValueError):
            branch = branches[kept["branch"]]
            place.open_at(Bookmark(branch, branch.ply(kept["at"]), branch.at().knower(kept["knows"])))
            index, ply = kept["against"]
            self.compare.set_against(None if index is None else branches[index], ply and max(0, int(ply)))

    def _keep(self, lasting: bool = True) -> None:
        tree, extra = self.tree, {"scenario": self._scenario} if self._scenario else {}
        game = Phrase(f"whatif.scenario.{self._scenario}.title") if self._scenario else tree.match.label
        name = Phrase("whatif.start.tree", game=tree.root.name or game, n=len(tree.branches) - 1)
        self.starts.slot.put(self._file(), name, lasting, **extra)

    def _file(self) -> str:
        self.tree.bookmark = Bookmark(self.place.branch, self.place.ply, self.place.knows)
        return encode(self.tree)

    def update(self) -> None:
        place = self.place
        self.runs.show(place.knows, {} if self.starts.is_shown else self._questions())
        if self.starts.has_begun:
            where = {"branch": self.tree.branches.index(place.branch), "at": place.ply, "knows": place.knows}
            mode = {"tab": self.tab, "may_peek": place.may_peek, "against": self.compare.chosen}
            self.starts.slot.set_place(where | mode)

    def _questions(self) -> dict[str, tuple[Spot, ...]]:
        """What the tab on show wants bots to play out, the most urgent first."""
        spot = self.place.spot
        if self.tab == "compare" and (first := self.compare.first_side()):
            return {"comparison": (first[0].at(first[1]), spot)}
        if self.tab == "table" and len(self.place.sight.view.legal) > 1:
            return {"chances": (spot,), "ranking": (spot,)}
        return {} if self.tab == "review" else {"chances": (spot,)}

    # The menu and the tabs

    def do_save(self, click: Click) -> None:
        name = f"evenfall-what-if-{time.strftime('%Y-%m-%d-%H%M')}.json"
        self.browser.download(name, self._file().encode(), "application/json")

    def do_to_table(self, click: Click) -> None:
        match, game = self.tree.match, self.tree.game(self.place.branch, self.place.ply)
        if record_of(game).start != record_of(match.game).start:
            # An edited game has no past, so what people noted is pinned to its start.
            match = replace(match, notes=[note | {"moment": 0} for note in match.notes], seconds=[])
        match = replace(match, game=game, seconds=match.seconds[:])
        match.rewind(len(game.moves))
        self.browser.hand_off("game", {"save": match.to_save(), "moment": None}, self.href("play"))

    def do_help(self, click: Click) -> None:
        self.dialog = Dialog(Phrase("whatif.help.title"), lambda: self.render("help.html.j2"))

    def do_tab(self, click: Click) -> None:
        if click.arg in self._tabs():
            self.tab = click.arg
            if self.tab == "compare":
                self.compare.find_a_difference()
            if self.tab == "review" and not self.review.has_begun:
                self.review.do_start_review(click)
            self.place.browse(self.place.branch, self.place.ply)

    def _tabs(self) -> dict[str, str]:
        is_over = self.tree.match.game.is_over
        return {name: icon for name, icon in _TABS.items() if name != "review" or is_over}

    def _open_turning_point(self, ply: int, move: str) -> None:
        self.tab = "compare"
        self.place.open_at(better_line(self.tree, ply, move))
        self.compare.set_against(self.tree.root)
        self._keep()

    def body(self) -> Markup:
        if self.starts.is_shown:
            return self.starts.html()
        runs, place = self.runs, self.place
        panes = {
            "table": lambda: self.table.html(runs.chances, runs.get("ranking")),
            "edit": self.editor.html,
            "compare": lambda: self.compare.html(runs.get("comparison")),
            "control": self.control.html,
            "review": self.review.html,
        }
        overview = Markup() if self.tab == "review" else self.branches.html() + runs.html(place)
        return self.render(
            "page.html.j2", tabs=self._tabs(), tab=self.tab, pane=panes[self.tab](), scenario=self._scenario,
            knowers=place.knowers(), overview=overview, prose=prose_note(place.spot.state.cards),
        )  # fmt: skip

    def summary(self) -> str:
        if self.starts.is_shown:
            return "choose a start"
        return (
            f"{len(self.tree.branches)} branches, at moment {self.place.ply} of branch {self.place.branch.id}"
        )
