"""The whole what-if page: where it starts from, its tabs, its files, and the way back to the table."""

import json
import time
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from ...cards import prose_note
from ...errors import InputError
from ...explore import Tree
from ...explore.odds import FUTURES
from ...explore.scenarios import SCENARIOS, scenario
from ...explore.tree import Bookmark
from ...explore.tree_file import decode, encode
from ...game import Game
from ...game.game import record_of
from ...i18n import Phrase
from ...match import Match
from ...parts.review import ReviewPart
from ...render import emblem
from ...render.whatif.branches import branches_html
from ...render.whatif.control import control_html
from ..browser import Click, Visit, json_object
from ..panel import Dialog
from ..shelf import FORMAT, GAMES, TREES, Shelf, Shelved
from . import starts
from .comparing import Comparing
from .editor import Editor

_PLACE_KEY = "what-if.place"
# With the icon of each.
_TABS = {"table": "cards", "edit": "note", "compare": "branch", "control": "crown", "review": "hint"}


class WhatIf(Editor, Comparing):
    """`WhatIf()` opens on a choice of starts; `WhatIf(game)` or `WhatIf(tree)` opens that."""

    page = "what-if"
    stored = (TREES.tab_key, _PLACE_KEY, f"{TREES.prefix}*", f"{GAMES.prefix}*")

    def __init__(
        self, start: Game | Match | Tree | None = None, lang: str | None = None, futures: int = FUTURES
    ) -> None:
        super().__init__(lang, futures)
        self.review = ReviewPart(self, self.open_turning_point, self.changed)
        self.put_together(self._board, self.review)
        self.tab = "table"
        self._scenario = ""
        self._shelf = Shelf(TREES, Visit())
        self._is_choosing = True
        if start is not None:
            self._begin(start if isinstance(start, Tree) else Tree(start))

    def opened(self, visit: Visit) -> None:
        self._shelf = Shelf(TREES, visit)
        if not self._is_choosing:
            return
        if self._shelf.own:
            self._come_back(self._shelf.own)
        elif handed := visit.hand_off("game"):
            tab = "edit" if handed.get("edit") else "compare" if "turning_point" in handed else "table"
            self._begin(starts.handed_tree(handed), tab)
        elif "lesson" in visit.address:
            self.do_lesson(Click(visit.address["lesson"]))
        elif "scenario" in visit.address:
            self.do_scenario(Click(visit.address["scenario"]))

    def _begin(
        self,
        tree: Tree,
        tab: str = "table",
        scenario: str = "",
        shelved: Shelved | None = None,
        may_peek: bool = False,
    ) -> None:
        self.review.turn_to(tree.match)
        self.tree, self.tab, self._scenario = tree, tab, scenario if scenario in SCENARIOS else ""
        self.may_peek = may_peek or bool(scenario) or tree.match.game.is_over
        self.dialog, self._is_choosing, self.from_table = None, False, tab == "edit"
        self._shelf.start(shelved)
        self._go_to(starts.opening_place(tree))
        self._keep(lasting=False)

    def _go_to(self, place: Bookmark) -> None:
        self.knows = place.knows
        self.browse(place.branch, place.moment)

    def _come_back(self, kept: Shelved) -> None:
        tree, place = decode(kept.content()), json_object(self.visit.tab.get(_PLACE_KEY))
        with suppress(InputError, LookupError, TypeError):
            branch = tree.branches[place["branch"]]
            tree.bookmark = Bookmark(branch, branch.moment(place["at"]), branch.at().knower(place["knows"]))
        tab = next((name for name in _TABS if name == place.get("tab")), "table")
        self._begin(tree, tab, kept.scenario, kept, place.get("may_peek") is True)

    # Keeping

    def changed(self) -> None:
        self._keep(lasting=True)

    def _keep(self, lasting: bool) -> None:
        self._shelf.put(self._file(), self.browser, self._scenario, lasting)

    def moved(self) -> None:
        place = {"branch": self.tree.branches.index(self.branch), "at": self.moment, "knows": self.knows}
        mode = {"tab": self.tab, "may_peek": self.may_peek}
        self.browser.keep(_PLACE_KEY, json.dumps({"format": FORMAT} | place | mode), tab=True)

    def _file(self) -> str:
        self.tree.bookmark = Bookmark(self.branch, self.moment, self.knows)
        return encode(self.tree)

    # Starts

    def do_starts(self, click: Click) -> None:
        self._is_choosing = True

    def do_keep_exploring(self, click: Click) -> None:
        self._is_choosing = not hasattr(self, "tree")

    def do_load(self, click: Click) -> None:
        self._begin(decode(click.files[0].content))

    def do_scenario(self, click: Click) -> None:
        self._begin(scenario(click.arg), scenario=click.arg)

    def do_lesson(self, click: Click) -> None:
        self._begin(starts.lesson_tree(click.arg), may_peek=True)

    def do_lessons(self, click: Click) -> None:
        self.dialog = Dialog(
            Phrase("whatif.start.lesson"),
            lambda: self.render("whatif/lessons.html.j2", chapters=starts.lessons()),
        )

    def do_deal(self, click: Click) -> None:
        self._begin(starts.fresh_tree(), may_peek=True)

    def do_from_table(self, click: Click) -> None:
        if game := Shelf(GAMES, self.visit).find(click.arg):
            self._begin(decode(game.content()))

    def do_resume(self, click: Click) -> None:
        if kept := self._shelf.find(click.arg):
            self._begin(decode(kept.content()), scenario=kept.scenario, shelved=kept)

    def do_rescue(self, click: Click) -> None:
        if kept := self._shelf.find(click.arg):
            self.browser.download("evenfall-what-if-damaged.json", kept.text.encode(errors="replace"))
            decode(kept.content())  # to say what is wrong with it

    # The menu and the tabs

    def do_save(self, click: Click) -> None:
        name = f"evenfall-what-if-{time.strftime('%Y-%m-%d-%H%M')}.json"
        self.browser.download(name, self._file().encode(), "application/json")

    def do_to_table(self, click: Click) -> None:
        match, game = self.tree.match, self.tree.game(self.branch, self.moment)
        if record_of(game).start != record_of(match.game).start:
            # An edited game has no past, so what people noted is pinned to its start.
            match = replace(match, notes=[note | {"moment": 0} for note in match.notes], seconds=[])
        match = replace(match, game=game, seconds=match.seconds[:])
        match.rewind(len(game.moves))
        self.browser.hand_off("game", {"save": match.to_save(), "moment": None}, self.href("play"))

    def do_help(self, click: Click) -> None:
        self.dialog = Dialog(Phrase("whatif.help.title"), lambda: self.render("whatif/help.html.j2"))

    def do_tab(self, click: Click) -> None:
        if click.arg in self._tabs():
            self.tab = click.arg
            if self.tab == "compare":
                self.begin_comparing()
            if self.tab == "review" and not self.review.has_begun:
                self.review.do_start_review(click)
            self.browse(self.branch, self.moment)

    def _tabs(self) -> dict[str, str]:
        return {
            name: icon for name, icon in _TABS.items() if name != "review" or self.tree.match.game.is_over
        }

    def open_turning_point(self, moment: int, move: str) -> None:
        self.tab, self._against = "compare", self.tree.root
        self._go_to(starts.better_line(self.tree, moment, move))
        self.changed()

    # Drawing

    def body(self) -> Markup:
        try:
            return self._starts() if self._is_choosing else self._page()
        finally:
            self.runs.carry_on()

    def _starts(self) -> Markup:
        games = [(game.key, starts.game_label(game.text)) for game in Shelf(GAMES, self.visit).entries]
        return self.render(
            "whatif/start.html.j2",
            scenarios=SCENARIOS,
            games=[(key, label) for key, label in games if label],
            trees=[(kept.key, starts.tree_label(kept.text)) for kept in self._shelf.entries],
            has_tree=hasattr(self, "tree"),
            emblem=emblem,
        )

    def _page(self) -> Markup:
        tab = self.tab if self.tab in self._tabs() else "table"
        run = self.comparison() if tab == "compare" else None
        chances = run.result.second if run and run.result else None
        if run is None and tab != "review":
            run = self.runs.ask("chances", self.knows, self.spot)
            chances = run.result
        panes = {
            "table": lambda: self.table_pane(chances),
            "edit": self.edit_pane,
            "compare": lambda: self.compare_pane(run),
            "control": lambda: control_html(self.spot, self.seats, self.lang),
            "review": self.review.html,
        }
        return self.render(
            "whatif/page.html.j2",
            tabs=self._tabs(), tab=tab, pane=panes[tab](), scenario=self._scenario, knows=self.knows_shown,
            seats=self.seats, sight=self.sight, root=self.tree.root, branch=self.branch, moment=self.moment,
            next_move=self.next_move and self.words(self.next_move), run=run, chances=chances,
            lanes=self.lanes, prose=prose_note(self.spot.state.cards),
            branches=branches_html(self.tree, self.branch, self.moment, self.knows, self.seats, self.lang),
        )  # fmt: skip

    def summary(self) -> str:
        if self._is_choosing:
            return "choose a start"
        return f"{len(self.tree.graph)} branches, at moment {self.moment} of branch {self.branch.id}"
