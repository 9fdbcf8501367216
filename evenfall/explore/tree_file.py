"""The what-if tree's file. `docs/what-if.md` describes it."""

import json
from dataclasses import asdict
from typing import Any, TypeVar

from ..engine import Rules
from ..errors import IllegalMove, InputError, excerpt, fault
from ..files import MOST_BYTES, FilePath, read_bytes
from ..game import saves
from ..i18n import Phrase
from ..match import Match
from .card_changes import changes_between
from .tree import MOST_BRANCHES, Bookmark, Branch, Tree

KIND, FORMAT = "evenfall-what-if", 1

_Kind = TypeVar("_Kind")


def load_tree(path: FilePath) -> Tree:
    """The tree in a file, with every move checked. A saved game gives a tree of one branch."""
    return decode(read_bytes(path))


def encode(tree: Tree) -> str:
    places = {branch: place for place, branch in enumerate(tree.branches)}
    data: dict[str, Any] = {"kind": KIND, "format": FORMAT}
    if mark := tree.bookmark:
        data["bookmark"] = {"branch": places[mark.branch], "at": mark.moment, "knows": mark.knows}
    data["branches"] = [_branch_data(branch, places) for branch in places]
    data["game"] = json.loads(tree.match.to_save())
    text = json.dumps(data, ensure_ascii=False) + "\n"
    if len(text.encode()) > MOST_BYTES:
        raise fault("whatif.fault.too_big", most=MOST_BYTES // 1_000_000)
    return text


def _branch_data(branch: Branch, places: dict[Branch, int]) -> dict[str, Any]:
    data: dict[str, Any] = {"name": branch.name, "note": branch.note}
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
    if len(content) > MOST_BYTES:
        raise fault("whatif.fault.too_big", most=MOST_BYTES // 1_000_000)
    try:
        data = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
        json.dumps(data, ensure_ascii=False).encode()  # refuses half of a surrogate pair
        save = json.dumps(data.get("game") if isinstance(data, dict) else None)
    except (ValueError, RecursionError):
        raise fault("whatif.fault.not_json") from None
    kind = data.get("kind") if isinstance(data, dict) else None
    if kind == saves.KIND:
        return Tree(Match.from_save(content))
    if kind != KIND:
        raise fault("whatif.fault.not_a_tree")
    version = _part(data, "format", int)
    if version > FORMAT:
        raise fault("whatif.fault.newer", format=excerpt(version), known=FORMAT)
    entries = _part(data, "branches", list)
    if version < 1 or not entries:
        raise _damaged("branches" if version > 0 else "format")
    if len(entries) > MOST_BRANCHES:
        raise fault("whatif.fault.too_many_branches", most=MOST_BRANCHES)
    _part(data, "game", dict)
    tree = Tree(Match.from_save(save))
    for place, entry in enumerate(entries):
        try:
            branch = _read_branch(tree, entry) if place else tree.root
            branch.name, branch.note = _part(entry, "name", str), _part(entry, "note", str)
        except IllegalMove as refusal:
            raise InputError(Phrase("whatif.fault.in_branch", n=place), refusal.reason) from None
        except InputError as error:
            raise InputError(Phrase("whatif.fault.in_branch", n=place), *error.faults) from None
    if "bookmark" in data:
        mark = _part(data, "bookmark", dict)
        branch, moment = _place(tree, mark, "branch")
        tree.bookmark = Bookmark(branch, moment, branch.at(moment).knower(mark.get("knows")))
    return tree


def _read_branch(tree: Tree, entry: Any) -> Branch:
    parent, moment = _place(tree, entry, "parent")
    moves = _part(entry, "moves", list)
    if parent.owner(moment) is not parent:
        raise _damaged("at")
    if "table" in entry:
        table = _part(entry, "table", dict)
        branch = tree.edit(
            parent,
            moment,
            position=_part(table, "position", dict),
            rules=Rules.from_mapping(_part(table, "rules", dict)),
            cards=_part(table, "cards", dict),
            told=_part(table, "told", list),
        )
        spot = branch.at()
    else:
        spot, guess = parent.at(moment), None
        if not moves:
            raise _damaged("moves")
        if "guess" in entry:
            guess = _part(entry, "guess", int)
            spot.knower(guess)
            spot = spot.guessed(guess)
        branch = tree.sprout(parent, moment, guess)
    for move in moves:
        spot = spot.after(move)
        tree.grow(branch, spot)
    return branch


def _place(tree: Tree, entry: object, name: str) -> tuple[Branch, int]:
    place, moment = _part(entry, name, int), _part(entry, "at", int)
    if not 0 <= place < len(tree.graph):
        raise _damaged(name)
    branch = tree.branches[place]
    if not 0 <= moment <= branch.end:
        raise _damaged("at")
    return branch, moment


def _part(data: object, name: str, kind: type[_Kind]) -> _Kind:
    value = data.get(name) if isinstance(data, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _damaged(name)
    return value


def _damaged(part: str) -> InputError:
    return fault("whatif.fault.damaged", part=part)
