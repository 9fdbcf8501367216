"""The tree's file: kept, versioned, atomic and fuzzed."""

import copy
import json
import os
import random
from pathlib import Path

import pytest

from evenfall import InputError
from evenfall.explore import Tree, load_tree
from evenfall.explore.tree_file import decode, encode
from evenfall.i18n import LANGUAGES
from evenfall.panels.whatif import WhatIf

from .games import dealt

KEPT = Path(__file__).parent / "trees" / "format-1.json"
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    10**30,
    1.5,
    "",
    "end",
    "ford",
    "mill",
    "referee",
    "\ud800",
    [],
    [[]],
    {},
    {"a": {}},
]


def test_the_kept_sample_loads_as_it_was_saved():
    tree = load_tree(KEPT)
    endings = json.loads(KEPT.with_name("format-1-endings.json").read_text(encoding="utf-8"))
    assert [branch.at().position() for branch in tree.branches] == endings
    _, guessed, edited, _ = tree.branches
    assert (guessed.name, guessed.note, guessed.guess) == ("صبر", "Wait,\nthen strike.", 0)
    assert (edited.at().state.cards["ford"].points, edited.at().state.rules.income) == (8, 1)
    assert edited.at(edited.fork).known_draw(0).design.id == "palace"
    assert tree.bookmark == (edited, edited.fork, 0)


def test_it_comes_back_whole_after_a_deletion(tmp_path):
    tree = load_tree(KEPT)
    tree.delete(tree.branches[1])
    tree.save(tmp_path / "tree.json")
    again = load_tree(tmp_path / "tree.json")
    assert [(b.name, b.fork, b.at().position()) for b in again.branches] == [
        (b.name, b.fork, b.at().position()) for b in tree.branches
    ]
    assert again.branches[2].parent is again.branches[1]


def test_a_saved_game_opens_as_a_tree(tmp_path):
    game = dealt(moves=5)
    game.save(tmp_path / "game.json")
    assert load_tree(tmp_path / "game.json").root.moves == list(game.moves)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "tree.json"
    path.write_bytes(KEPT.read_bytes())
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space"):
        Tree(dealt()).save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (KEPT.read_bytes(), [path])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format=2), "newer version"),
        (lambda data: data.update(kind="recipe"), "not a what-if tree"),
        (lambda data: data["branches"][1].update(parent=1), "Branch 1.*\n.*“parent”"),
        (lambda data: data["branches"][2]["moves"].append("place moon"), "Branch 2"),
        (lambda data: data["branches"].extend([{}] * 200), "at most 200 branches"),
        (lambda data: data.update(padding="x" * 8_000_000), "at most 8 MB"),
    ],
)
def test_a_fault_is_named(change, message):
    data = json.loads(KEPT.read_bytes())
    change(data)
    with pytest.raises(InputError, match=message):
        decode(json.dumps(data))


def test_a_game_too_long_for_a_tree_is_not_blamed_on_branches(monkeypatch):
    monkeypatch.setattr("evenfall.explore.tree.MOST_MOVES", 4)
    with pytest.raises(InputError, match=r"^This game has 5 moves, and a what-if tree holds at most 4\."):
        Tree(dealt(moves=5))


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        if key != "game":
            yield from places(value[key])


def mutated(data, lot):
    data = copy.deepcopy(data)
    for _ in range(lot.choice([1, 1, 2])):
        holder, key = lot.choice(list(places(data)))
        if lot.random() < 0.25:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(lot.choice(ODD))
    text = json.dumps(data)
    return text[: lot.randrange(len(text))] if lot.random() < 0.03 else text


def test_fuzzed_files_are_refused_in_words_or_can_be_shown_and_saved():
    data, lot, loaded = json.loads(KEPT.read_bytes()), random.Random(4), 0
    rounds = 400 * int(os.environ.get("EVENFALL_FUZZ", 1))
    for _ in range(rounds):
        try:
            tree = decode(mutated(data, lot))
        except InputError as error:
            assert all(error.message(lang) for lang in LANGUAGES)
            continue
        loaded += 1
        assert encode(decode(encode(tree))) == encode(tree)
        page = WhatIf(tree, futures=1)
        page.act("tab", lot.choice(["table", "edit", "compare", "control"]))
        page.settle()
        assert page.notice is None
        page.close()
    assert 0 < loaded < rounds / 2
