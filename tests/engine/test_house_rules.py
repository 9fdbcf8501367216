"""Every house rule, by a small position or deal."""

import pytest

from evenfall import Game, InputError, Rules
from evenfall.engine.rules import HOUSE_RULES

from .tables import (
    cards,
    hand,
    leader,
    legal,
    location,
    opened,
    play,
    power,
    reserve,
    seat,
    spell,
    table,
    tokens,
)
from .test_rules import end_turns


def dealt(players=2, **changes):
    return Game(players, 1, cards(), Rules(**changes))


def test_every_house_rule_has_a_test():
    assert [name for name in HOUSE_RULES if f"test_{name}" not in globals()] == []


def test_the_defaults():
    defaults = [getattr(Rules(), name) for name in HOUSE_RULES]
    assert defaults == [5, 3, 20, 2, 7, 1, 0, 1, None, "reserve", None, False]
    assert Rules(hand_limit=6, draw=1).changes() == {"hand_limit": 6}


def test_starting_cards():
    assert [len(hand(dealt(starting_cards=n), 1)) for n in (0, 8)] == [0, 8]


def test_starting_power():
    game = dealt(starting_power=20)
    assert (power(game, 1), reserve(game, 1)) == (20, 0)


def test_tokens():
    assert reserve(dealt(tokens=8), 1) == 5


def test_extra_locations():
    assert [len(opened(dealt(3, extra_locations=n))) for n in (0, 4)] == [3, 7]


def test_hand_limit():
    game = play(table([], seat(hand="pebble"), rules=Rules(hand_limit=0)), "end")
    assert legal(game) == ["discard pebble"]


def test_draw():
    assert len(hand(dealt(draw=3))) == 8


def test_income():
    rows = [leader("queen", "upkeep: place 1")]
    game = play(table(rows, seat(), seat(17, leader="queen"), rules=Rules(income=4)), "end")
    assert (power(game, 1), legal(game)[-1]) == (20, "end")
    assert power(dealt(income=2)) == 5


@pytest.mark.parametrize(
    ("every", "open_by_round"), [(0, [4] * 5), (2, [1, 1, 2, 2, 3]), (3, [1, 1, 1, 2, 2])]
)
def test_rounds_per_location(every, open_by_round):
    game = dealt(rounds_per_location=every, hand_limit=99)
    for wanted in open_by_round:
        assert sum(opened(game)) == wanted
        play(game, "end", "end")


def test_placements_per_turn():
    game = table(
        [spell("rain", "play: place 1", copies=2)], seat(9, "rain rain.2"), rules=Rules(placements_per_turn=1)
    )
    play(game, "play rain", "place ford", "place tower", "play rain.2", "place ford")
    assert legal(game) == ["end"]
    assert "place tower" in legal(play(game, "end", "end"))
    assert legal(table([], seat(9), rules=Rules(placements_per_turn=0))) == ["end"]


def test_place_from():
    rules = Rules(place_from="power")
    game = play(table([spell("rain", "play: place 1")], seat(4, "rain"), rules=rules), "place ford")
    assert (power(game), reserve(game), legal(game)) == (1, 18, ["play rain", "end"])
    assert (power(play(game, "play rain", "place ford")), reserve(game)) == (1, 17)
    free = play(table([location("ford")], seat(1), ford=(19, 0), rules=rules), "place ford")
    assert (tokens(free, "ford"), legal(free)) == ((20, 0), ["end"])


def test_pile_per_player():
    assert [len(dealt(3, pile_per_player=n).position()["draw_pile"]) for n in (1, 4, 99)] == [2, 11, 24]


@pytest.mark.parametrize(("turn", "rest"), [(2, [0, 1, 2, 0, 1, 2]), (0, [1, 2, 0, 1, 2]), (1, [2, 0, 1, 2])])
def test_equal_turns(turn, rest):
    game = table([], *[seat()] * 3, pile="pebble", turn=turn, rules=Rules(equal_turns=True))
    assert end_turns(play(game, "end")) == rest


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("draw", 0), ("tokens", 0), ("hand_limit", -1), ("hand_limit", None), ("income", 1.5),
        ("income", True), ("pile_per_player", 0), ("place_from", "hand"), ("equal_turns", "perhaps"),
    ],
)  # fmt: skip
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(InputError) as caught:
        Rules(**{name: value})
    assert name in caught.value.message("en") and name in caught.value.message("fa")


def test_nobody_starts_with_more_power_than_tokens():
    with pytest.raises(InputError, match=r"3 power .* only 2 tokens"):
        Rules(tokens=2)


def test_rules_can_be_read_from_text():
    typed = {"hand_limit": " ۶", "pile_per_player": "None", "equal_turns": "Yes", "place_from": "Power"}
    assert Rules.from_mapping(typed) == Rules(hand_limit=6, equal_turns=True, place_from="power")
    with pytest.raises(InputError, match="Did you mean “hand_limit”"):
        Rules.from_mapping({"handlimit": 6})
