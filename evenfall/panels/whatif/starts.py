"""The things that a tree can start from, each with the place at which it opens."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...engine import Rules
from ...engine.rules import SHORT_GAME_PILE
from ...errors import InputError
from ...explore import Tree
from ...explore.spot import REFEREE
from ...explore.tree import Bookmark
from ...explore.tree_file import decode
from ...game import Game, saves
from ...i18n import Phrase
from ...match import Match, Seat
from ...teach import Exercise, find_exercise
from ...teach.course import FIRST_GAME, shipped_course
from ..play.new_game import USUAL_BOT


def opening_place(tree: Tree) -> Bookmark:
    """A finished game opens at its start with nothing hidden; another at its present, for a person."""
    match = tree.match
    if tree.bookmark:
        return tree.bookmark
    if match.game.to_move is None:
        return Bookmark(tree.root, 0, REFEREE)
    seat = match.game.to_move if match.person_to_move is not None or not match.people else match.people[0]
    return Bookmark(tree.root, tree.root.end, seat)


def handed_tree(handed: dict[str, Any]) -> Tree:
    """From the table: `moment` counts events. `turning_point` is a moment with the move to try there."""
    match = Match.from_save(saves.part(handed, "save", str))
    tree, moments = Tree(match), match.game.moments()
    place, moment, seat = opening_place(tree), handed.get("moment"), handed.get("seat")
    if isinstance(moment, int) and 0 <= moment < len(moments):
        place = place._replace(ply=moments[moment].ply)
    if seat is not None and not match.game.is_over:
        place = place._replace(knows=tree.root.at().knower(seat))
    if "turning_point" in handed:
        point = saves.part(handed, "turning_point", dict)
        place = better_line(tree, saves.part(point, "at", int), saves.part(point, "move", str))
    tree.bookmark = place
    return tree


def better_line(tree: Tree, moment: int, move: str) -> Bookmark:
    """The move and the rest of its turn, opened just after the move, as its player saw it."""
    spot = tree.root.at(moment)
    branch = tree.play(tree.root, move, moment)
    if branch.at(moment + 1).clock[0] == spot.clock[0]:
        branch, _ = tree.play_on(branch, moment + 1)
    return Bookmark(branch, moment + 1, spot.state.actor)


def lesson_tree(exercise_id: str) -> Tree:
    exercise = find_exercise(exercise_id)
    return _against_bots(exercise.game(), exercise.seat)


def fresh_tree() -> Tree:
    return _against_bots(Game(rules=Rules(pile_per_player=SHORT_GAME_PILE)), 0)


def _against_bots(game: Game, person: int) -> Tree:
    return Tree(
        Match(game, [Seat("", None if seat == person else USUAL_BOT, seat) for seat in range(game.players)])
    )


def lessons() -> list[tuple[object, list[Exercise]]]:
    return [
        (chapter.title, [find_exercise(name) for name in chapter.everything if name != FIRST_GAME])
        for chapter in shipped_course().chapters
    ]


def game_label(save: str) -> Phrase | None:
    """None for what cannot be opened."""
    return _label(save, _describe_game)


def tree_label(content: str) -> Phrase | None:
    return _label(content, _describe_tree)


@lru_cache(maxsize=16)
def _label(content: str, describe: Callable[[str], Phrase]) -> Phrase | None:
    try:
        return describe(content)
    except InputError:
        return None


def _describe_game(save: str) -> Phrase:
    return _describe_match(Match.from_save(save))


def _describe_tree(content: str) -> Phrase:
    tree = decode(content)
    return Phrase(
        "whatif.start.tree", game=tree.root.name or _describe_match(tree.match), n=len(tree.graph) - 1
    )


def _describe_match(match: Match) -> Phrase:
    key = "setup.shelved_over" if match.game.is_over else "setup.shelved"
    return Phrase(key, names=[seat.label for seat in match.seats], n=match.game.view(None).round)
