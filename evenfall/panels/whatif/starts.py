"""The things that a tree can start from, each with the place at which it opens."""

from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup

from ...engine import Rules
from ...engine.rules import SHORT_GAME_PILE
from ...explore import Tree
from ...explore.scenarios import SCENARIOS, scenario
from ...explore.spot import REFEREE
from ...explore.tree import Bookmark
from ...explore.tree_file import decode
from ...game import Game
from ...i18n import Phrase
from ...match import Match, Seat
from ...parts.browser import Click, Visit
from ...parts.current_set import CurrentSet
from ...parts.panel import Dialog, Panel
from ...parts.part import Part
from ...parts.shelf import ShelfEntry, Slot
from ...render import emblem
from ...teach import find_exercise
from ...teach.course import FIRST_GAME, shipped_course
from ..play.new_game import USUAL_BOT


class Start(NamedTuple):
    tree: Tree
    tab: str = "table"
    scenario: str = ""
    may_peek: bool = False
    kept: ShelfEntry | None = None


class Starts(Part):
    styles = ("starts.css",)

    def __init__(self, panel: Panel, begin: Callable[[Start], None]) -> None:
        super().__init__(panel)
        self._begin = begin
        self.is_shown, self.has_begun = True, False
        self.slot, self._games, self._cards = Slot(panel, "tree"), Slot(panel, "game"), CurrentSet(panel)
        self.parts = (self.slot, self._games, self._cards)

    def read_address(self, visit: Visit) -> None:
        if handed := visit.hand_off("game"):
            tab = "edit" if handed.get("edit") else "compare" if "turning_point" in handed else "table"
            self._begin(Start(_handed_tree(handed), tab))
        elif "lesson" in visit.address:
            self.do_lesson(Click(visit.address["lesson"]))
        elif "scenario" in visit.address:
            self.do_scenario(Click(visit.address["scenario"]))

    def resume(self, kept: ShelfEntry) -> None:
        self._begin(Start(decode(kept.content()), scenario=kept.head.extra.get("scenario", ""), kept=kept))

    def do_starts(self, click: Click) -> None:
        self.is_shown = True

    def do_keep_exploring(self, click: Click) -> None:
        self.is_shown = not self.has_begun

    def do_load(self, click: Click) -> None:
        self._begin(Start(decode(click.files[0].content)))

    def do_scenario(self, click: Click) -> None:
        self._begin(Start(scenario(click.arg), scenario=click.arg))

    def do_lessons(self, click: Click) -> None:
        chapters = [
            (chapter.title, [find_exercise(name) for name in chapter.everything if name != FIRST_GAME])
            for chapter in shipped_course().chapters
        ]
        title = Phrase("whatif.start.lesson")
        self.panel.dialog = Dialog(title, lambda: self.render("lessons.html.j2", chapters=chapters))

    def do_lesson(self, click: Click) -> None:
        exercise = find_exercise(click.arg)
        self._against_bots(exercise.game(), exercise.seat)

    def do_deal(self, click: Click) -> None:
        self._against_bots(Game(cards=self._cards.cards, rules=Rules(pile_per_player=SHORT_GAME_PILE)), 0)

    def _against_bots(self, game: Game, person: int) -> None:
        seats = [Seat("", None if seat == person else USUAL_BOT, seat) for seat in range(game.players)]
        self._begin(Start(Tree(Match(game, seats)), may_peek=True))

    def do_from_table(self, click: Click) -> None:
        self._games.fetch(click.arg, lambda game: self._begin(Start(decode(game.content()))))

    def do_resume(self, click: Click) -> None:
        self.slot.fetch(click.arg, self.resume)

    def html(self) -> Markup:
        return self.render(
            "start.html.j2",
            scenarios=SCENARIOS,
            games=self._games.entries,
            trees=self.slot.entries,
            cards=self._cards.html(),
            has_tree=self.has_begun,
            emblem=emblem,
        )


def opening_place(tree: Tree) -> Bookmark:
    """A finished game opens at its start with nothing hidden; another at its present, for a person."""
    match = tree.match
    if tree.bookmark:
        return tree.bookmark
    if match.game.to_move is None:
        return Bookmark(tree.root, 0, REFEREE)
    seat = match.game.to_move if match.person_to_move is not None or not match.people else match.people[0]
    return Bookmark(tree.root, tree.root.end, seat)


def _handed_tree(handed: dict[str, Any]) -> Tree:
    """From the table: `moment` counts events. `turning_point` is a ply with the move to try there."""
    match = Match.from_save(handed["save"])
    tree, moments = Tree(match), match.game.moments()
    place, moment, seat = opening_place(tree), handed.get("moment"), handed.get("seat")
    if moment is not None and 0 <= moment < len(moments):
        place = place._replace(ply=moments[moment].ply)
    if seat is not None and not match.game.is_over:
        place = place._replace(knows=tree.root.at().knower(seat))
    if point := handed.get("turning_point"):
        place = better_line(tree, point["at"], point["move"])
    tree.bookmark = place
    return tree


def better_line(tree: Tree, ply: int, move: str) -> Bookmark:
    """The move and the rest of its turn, opened just after the move, as its player saw it."""
    spot = tree.root.at(ply)
    branch = tree.play(tree.root, move, ply)
    if branch.at(ply + 1).clock[0] == spot.clock[0]:
        branch, _ = tree.play_on(branch, ply + 1)
    return Bookmark(branch, ply + 1, spot.state.actor)
