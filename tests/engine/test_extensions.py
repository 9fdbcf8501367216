"""What the ability language adds to its core, and the corners where the rules are silent."""

import pytest

from evenfall import Game
from evenfall.engine.ability import PLAIN_THINGS

from .tables import (
    FACE_DOWN,
    hand,
    leader,
    legal,
    play,
    power,
    reserve,
    seat,
    spell,
    structure,
    table,
    tokens,
    unit,
)  # fmt: skip

COUNTS = {"unit": 5, "structure": 4, "location": 1, "foothold": 3, "pair": 4, "stationed unit": 2}


def test_recall_turns_your_placed_tokens_into_power_and_triggers_nothing():
    rows = [unit("horn", "activate: recall 3"), unit("dog", "react to remove: gain 1; always: guard here")]
    game = table(rows, seat(in_play="horn"), seat(in_play="dog@ford"), ford=(2, 1), tower=(0, 1))
    assert legal(play(game, "activate horn")) == ["recall ford"]
    play(game, "recall ford", "recall ford")
    assert (game.to_move, power(game), reserve(game), tokens(game, "ford")) == (0, 2, 18, (0, 1))


def test_discard_is_an_effect_so_a_short_hand_does_not_stop_it():
    game = table([spell("sift", "play: draw 1, discard 2, gain 1")], seat(hand="sift"))
    assert legal(play(game, "play sift")) == ["discard pebble.21"]
    assert (power(play(game, "discard pebble.21")), hand(game)) == (1, [])


def test_remove_here_reaches_only_the_units_location():
    rows = [unit("wolf", "activate: remove 3 here")]
    game = table(rows, seat(in_play="wolf@tower"), seat(), seat(), ford=(0, 1, 1), tower=(1, 1, 1))
    assert legal(play(game, "activate wolf")) == ["remove tower 1", "remove tower 2"]
    assert legal(play(game, "remove tower 2", "remove tower 1")) == ["end"]


@pytest.mark.parametrize("thing", PLAIN_THINGS)
def test_effects_and_scores_scale_with_each_thing(thing):
    rows = [
        leader("queen", f"score: 3 per {thing}"),
        spell("tithe", f"play: gain 2 per {thing}"),
        unit("dog", "always: guard here", copies=3),
        structure("barn", copies=5),
    ]
    me = seat(0, "tithe", "dog@ford dog.2@ford pebble pebble.2 pebble.3 barn barn.2 barn.3 barn.4", "queen")
    game = table(rows, me, seat(in_play="dog.3@ford barn.5"), ford=(2, 1), tower=(1, 1), field=(1, 2))
    assert (game.scores()[0].leader, power(play(game, "play tithe"))) == (
        3 * COUNTS[thing],
        2 * COUNTS[thing],
    )


def test_per_is_counted_once_as_its_step_begins():
    rows = [spell("spread", "play: place 1 per foothold, gain 1 per foothold")]
    game = play(table(rows, seat(hand="spread"), ford=(1, 0)), "play spread", "place tower")
    assert (power(game), legal(game)[-1]) == (2, "end")
    assert legal(play(table(rows, seat(hand="spread")), "play spread")) == ["end"]


def test_a_unit_counts_itself_as_it_is_played():
    assert power(play(table([unit("ox", "play: gain 1 per unit")], seat(hand="ox")), "play ox")) == 1


def test_with_no_open_location_a_unit_is_stationed_nowhere():
    rows = [unit("scout", "play: place 1 here, gain 1")]
    game = play(table(rows, seat(hand="scout"), ford=FACE_DOWN, tower=FACE_DOWN), "play scout")
    assert (power(game), reserve(game), legal(game)) == (1, 19, ["end"])
    assert Game.from_position(game.position(), game.cards).position() == game.position()
