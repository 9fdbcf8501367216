"""Saves, and the recorded games in `saves/`, which must load and end the same for good."""

import json
from pathlib import Path

import pytest

from evenfall import Game, InputError, files, load
from evenfall.game import saves
from evenfall.game.game import record_of

from .tables import cards, play, seat, table

RECORDED = Path(__file__).with_name("saves")
ENDINGS = json.loads((RECORDED / "endings.json").read_text())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "بازی.json"


def saved(**changes):
    game = play(Game(2, 1, cards()), "end", "end")
    return json.dumps(json.loads(saves.encode(record_of(game))) | changes)


@pytest.mark.parametrize("name", ENDINGS)
def test_a_recorded_game_ends_as_it_did(name, path):
    game = load(RECORDED / name)
    ending = {"scores": [list(score) for score in game.scores()], "winners": game.winners()}
    assert game.is_over and ending | {"hand": game.position()["players"][0]["hand"]} == ENDINGS[name]
    game.save(path)
    assert load(path).position() == game.position()


def test_a_game_without_a_seed_is_saved_with_the_one_it_chose(path):
    game = play(Game(cards=cards()), "end")
    game.save(path)
    assert load(path).position() == game.position()


def test_a_game_from_a_position_keeps_its_seed_and_can_be_undone(path):
    discards = "pebble pebble.2 pebble.3 pebble.4 pebble.5 pebble.6"
    game = play(table([], seat(2), pile="", turns_left=2, discards=discards, seed=9), "place ford", "end")
    game.save(path)
    loaded = load(path)
    assert loaded.position() == game.position()
    loaded.undo()
    assert loaded.moves == ("place ford",)


def test_the_table_part_is_kept_and_a_copy_has_its_own(path):
    path.write_text(saved(table={"seats": [{"name": "سارا"}]}))
    game = load(path)
    record_of(game.copy()).table["seats"] = []
    game.save(path)
    assert json.loads(path.read_bytes())["table"] == {"seats": [{"name": "سارا"}]}


def test_a_byte_order_mark_does_no_harm(path):
    path.write_text(saved(), encoding="utf-8-sig")
    assert load(path).moves == ("end", "end")


def test_a_game_too_long_to_load_is_not_saved_over_a_file(path, monkeypatch):
    game = play(Game(2, 1, cards()), "end")
    game.save(path)
    monkeypatch.setattr(saves, "MOST_MOVES", 1)
    with pytest.raises(InputError, match="more than 1 moves"):
        play(game, "end").save(path)
    assert load(path).moves == ("end",)


def test_a_game_too_large_to_load_is_not_saved(path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        Game(2, 1, cards()).save(path)
    assert not path.exists()


DAMAGED = [
    ("schema.empty", ""),
    ("schema.cut_short", saved()[:-9]),
    ("schema.not_json", "[" * 100_000),
    ("schema.not_json", saved(table={"name": "\ud800"})),
    ("schema.unknown_kind", "[]"),
    ("schema.other_kind", saved(kind="evenfall-what-if")),
    ("schema.newer", saved(format=2, cards=None)),
    ("schema.damaged", saved(format=0)),
    ("save.damaged", saved(cards=[{"id": "ox", "type": "beast"}])),
    ("schema.damaged", saved(start={"players": 2})),
    ("schema.damaged", saved(table=[])),
    ("save.too_long", saved(moves=["end"] * 100_001)),
    ("save.illegal_move", saved(moves=["end", "pass"])),
]


@pytest.mark.parametrize(("key", "text"), DAMAGED, ids=[key for key, _ in DAMAGED])
def test_a_damaged_save_is_refused(key, text, path):
    path.write_text(text)
    with pytest.raises(InputError) as caught:
        load(path)
    assert caught.value.faults[0].key == key
    assert caught.value.message("en") != caught.value.message("fa")


def test_an_illegal_move_is_named_with_its_number(path):
    path.write_text(saved(moves=["end", "pass"]))
    with pytest.raises(InputError, match="move 2, “pass”"):
        load(path)


@pytest.mark.parametrize("part", ["table", "rules"])
def test_deep_nesting_is_refused_at_any_depth(part, path):
    text = saved(**{part: {"draw": "HERE"}})
    for depth in (40, *range(900, 1000)):
        path.write_text(text.replace('"HERE"', "[" * depth + "]" * depth))
        with pytest.raises(InputError):
            load(path)


def test_a_path_that_cannot_be_used_is_named(path):
    with pytest.raises(InputError, match="There is no file"):
        load(path)
    with pytest.raises(InputError, match="cannot be written"):
        Game(2, 1, cards()).save(path / "game.json")
