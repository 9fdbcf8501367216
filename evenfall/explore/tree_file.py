"""The what-if tree's file. `docs/what-if.md` describes it."""

import json
from dataclasses import asdict
from typing import NotRequired, TypedDict

from ..engine import Rules
from ..errors import IllegalMove, InputError, fault, whole_number
from ..files import MOST_BYTES, FilePath, read_bytes
from ..game.saves import SAVE
from ..i18n import Phrase
from ..match import Match
from ..schema import Data, Format, check
from .card_changes import changes_between
from .tree import MOST_BRANCHES, Bookmark, Branch, Tree


class _Edit(TypedDict):
    position: Data
    rules: Data
    cards: Data
    told: list[str]


class _Named(TypedDict):
    name: str
    note: str


class _Fork(TypedDict):
    parent: int
    at: int
    moves: list[str]
    guess: NotRequired[int]
    table: NotRequired[_Edit]


class _Bookmark(TypedDict):
    branch: int
    at: int
    knows: NotRequired[int | str | None]


class _File(TypedDict):
    bookmark: NotRequired[_Bookmark]
    branches: list[Data]  # each is `_Named`, and all but the first are a `_Fork` too
    game: Data


TREE = Format("evenfall-what-if", _File)


def load_tree(path: FilePath) -> Tree:
    """The tree in a file, with every move checked. A saved game gives a tree of one branch."""
    return decode(read_bytes(path))


def encode(tree: Tree) -> str:
    places = {branch: place for place, branch in enumerate(tree.branches)}
    data = _File(branches=[_branch_data(b, places) for b in places], game=json.loads(tree.match.to_save()))
    if mark := tree.bookmark:
        data["bookmark"] = {"branch": places[mark.branch], "at": mark.ply, "knows": mark.knows}
    text = TREE.dumps(data) + "\n"
    _check_size(text.encode())
    return text


def _branch_data(branch: Branch, places: dict[Branch, int]) -> Data:
    data: Data = {"name": branch.name, "note": branch.note}
    if branch.parent is None:
        return data
    data |= {"parent": places[branch.parent], "at": branch.fork, "moves": branch.moves}
    if branch.guess is not None:
        data["guess"] = branch.guess
    if branch.is_edited:
        spot = branch.at(branch.fork)
        data["table"] = {
            "position": spot.position(),
            "rules": asdict(spot.state.rules),
            "cards": changes_between(branch.parent.at(branch.fork).state.cards, spot.state.cards),
            "told": sorted(spot.told),
        }
    return data


def decode(content: bytes | str) -> Tree:
    _check_size(content)
    parsed = TREE.parse(content)
    if isinstance(parsed, dict) and parsed.get("kind") == SAVE.kind:
        return Tree(Match.from_save(content))
    data = TREE.read(parsed)
    if not data["branches"]:
        raise TREE.damaged(Phrase("schema.missing", path="branches[0]"))
    if len(data["branches"]) > MOST_BRANCHES:
        raise fault("whatif.fault.too_many_branches", most=MOST_BRANCHES)
    tree = Tree(Match.from_save(json.dumps(data["game"])))
    for place, entry in enumerate(data["branches"]):
        try:
            branch = _read_branch(tree, check(entry, _Fork)) if place else tree.root
            named = check(entry, _Named)
            branch.name, branch.note = named["name"], named["note"]
        except IllegalMove as refusal:
            raise InputError(Phrase("whatif.fault.in_branch", n=place), refusal.reason) from None
        except InputError as error:
            raise InputError(Phrase("whatif.fault.in_branch", n=place), *error.faults) from None
    if mark := data.get("bookmark"):
        branch, ply = _place(tree, mark["branch"], mark["at"], "bookmark.branch")
        tree.bookmark = Bookmark(branch, ply, branch.at(ply).knower(mark.get("knows")))
    return tree


def _read_branch(tree: Tree, entry: _Fork) -> Branch:
    parent, ply = _place(tree, entry["parent"], entry["at"], "parent")
    if parent.owner(ply) is not parent:
        raise fault("whatif.fault.early_fork")
    if edit := entry.get("table"):
        rules = Rules.from_mapping(edit["rules"])
        branch = tree.edit(
            parent, ply, position=edit["position"], rules=rules, cards=edit["cards"], told=edit["told"]
        )
        spot = branch.at()
    else:
        spot, guess = parent.at(ply), entry.get("guess")
        if not entry["moves"]:
            raise fault("schema.missing", path="moves[0]")
        if guess is not None:
            spot.knower(guess)
            spot = spot.guessed(guess)
        branch = tree.sprout(parent, ply, guess)
    for move in entry["moves"]:
        spot = spot.after(move)
        tree.grow(branch, spot)
    return branch


def _place(tree: Tree, place: int, ply: int, key: str) -> tuple[Branch, int]:
    branch = tree.branches[whole_number(place, Phrase("schema.key", path=key), 0, len(tree.branches) - 1)]
    return branch, whole_number(ply, Phrase("schema.key", path="at"), 0, branch.end)


def _check_size(content: bytes | str) -> None:
    if len(content) > MOST_BYTES:
        raise fault("whatif.fault.too_big", most=MOST_BYTES // 1_000_000)
