"""Positions: what comes back, and what is refused."""

import pytest

from evenfall import Game, InputError
from evenfall.i18n import catalogue

from .tables import FACE_DOWN, cards, legal, play, position, reserve, seat, spell, structure, table, unit

ROWS = [
    unit("scout", "activate: place 1 here"),
    unit("owl", "react to spell: gain 1"),
    structure("mill", "activate: gain 1"),
    structure("bell", "activate: ready 1"),
    spell("rain", "play: place 1"),
]
GONE = object()


def possible():
    return position(seat(4, "rain", "scout@ford bell*"), seat(1, "mill", "owl"), ford=(2, 1), tower=FACE_DOWN)


def changed(path, value):
    data = part = possible()
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return data


IMPOSSIBLE = [
    ("newer", "format", 3),
    ("over", "phase", "over"),
    ("mid_move", "phase", "reaction"),
    ("empty_pile", "draw_pile", []),
    ("no_locations", "locations", []),
    ("token_list", "locations.0.tokens", [1, 1, 1]),
    ("tokens_face_down", "locations.1.tokens", [0, 1]),
    ("too_many_tokens", "players.0.power", 19),
    ("not_stationed", "players.1.in_play.0.at", "ford"),
    ("bad_station", "players.0.in_play.0.at", "tower"),
    ("bad_station", "players.0.in_play.0.at", "field"),
    ("missing", "players.0.in_play.0.at", GONE),
    ("damaged", "turn", GONE),
    ("damaged", "players.1", "me"),
    ("damaged", "draw_pile", "pebble"),
    ("damaged", "locations.0.open", "yes"),
    ("unknown_card", "players.0.hand.0", "rain.2"),
    ("wrong_type", "players.0.hand.0", "field"),
    ("wrong_type", "players.1.in_play.0.card", "chief.3"),
    ("wrong_type", "players.0.leader", "pebble"),
    ("wrong_type", "locations.1.card", "pebble"),
    ("card_twice", "discard_pile", ["rain"]),
    ("card_twice", "draw_pile.0", "scout"),
    ("card_twice", "players.1.leader", "chief"),
    ("card_twice", "locations.1.card", "ford"),
    ("whole_number", "turn", 2),
    ("whole_number", "round", 0),
    ("whole_number", "turns_left", -1),
    ("whole_number", "players.0.power", -1),
    ("damaged", "players.0.power", True),
    ("damaged", "locations.0.tokens.0", 1.5),
    ("seat_list", "marks", {"points": [{}]}),
    ("unknown_card", "marks", {"counters": {"nothing": 1}}),
    (
        "bad_boon",
        "marks",
        {"boons": [{"seat": 0, "card": "rain", "written_on": "rain", "part": 0, "at": None}]},
    ),
    ("whole_number", "players.1", GONE),
]


@pytest.mark.parametrize(("key", "path", "value"), IMPOSSIBLE)
def test_an_impossible_table_is_refused(key, path, value):
    with pytest.raises(InputError) as caught:
        Game.from_position(changed(path, value), cards(*ROWS))
    assert [fault.key.split(".")[1] for fault in caught.value.faults] == [key]
    assert caught.value.message("en") != caught.value.message("fa")


def test_every_fault_has_a_case():
    keys = {key.removeprefix("position.") for key in catalogue("en") if key.startswith("position.")}
    assert keys <= {case[0] for case in IMPOSSIBLE}


def test_a_written_position_comes_back_and_starts_in_the_main_phase():
    written = possible()
    game = Game.from_position(written, cards(*ROWS))
    assert {key: game.position()[key] for key in written} == written == possible()
    assert (reserve(game), legal(game)) == (14, ["play rain", "activate scout", "place ford", "end"])


@pytest.mark.parametrize("path", ["turns_left", "players.0.in_play.0.exhausted"])
def test_optional_parts_may_be_left_out(path):
    short, full = (Game.from_position(data, cards(*ROWS)) for data in (changed(path, GONE), possible()))
    assert short.position() == full.position()


def test_one_location_is_enough():
    assert legal(Game.from_position(changed("locations.1", GONE), cards(*ROWS)))[-2] == "place ford"


def test_a_position_shares_nothing_with_its_game():
    written = possible()
    game = Game.from_position(written, cards(*ROWS))
    written["locations"][0]["tokens"][0] = 9
    game.position()["players"][0]["hand"].clear()
    assert game.position() == Game.from_position(possible(), cards(*ROWS)).position()


@pytest.mark.parametrize("moves", [["play rain"], ["play rain", "place ford"], ["end"]])
def test_a_table_in_a_choice_a_reaction_or_after_the_end_is_refused(moves):
    game = play(Game.from_position(changed("turns_left", 0), cards(*ROWS)), *moves)
    with pytest.raises(InputError, match=r"mid-move|ended"):
        Game.from_position(game.position(), game.cards)


def test_what_the_turn_has_used_up_comes_back():
    game = play(table(ROWS, seat(2, in_play="mill* bell")), "activate bell", "ready mill", "place tower")
    assert game.position()["this_turn"] == {"readied": ["mill"], "reshuffled": False, "placements": 1}
    assert Game.from_position(game.position(), game.cards).position() == game.position()


def test_only_a_card_in_play_can_have_been_readied():
    written = position(seat(hand="mill", in_play="bell")) | {"this_turn": {"readied": ["mill"]}}
    game = play(Game.from_position(written, cards(*ROWS)), "play mill", "activate mill", "activate bell")
    assert legal(game) == ["ready mill"]
