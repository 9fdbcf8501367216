"""The warnings and short cuts that pages offer."""

import pytest

from evenfall import Rules
from evenfall.engine import tokens_to_lead
from evenfall.engine.foresight import free_gains, reaction_cause, stranding_moves

from .tables import location, play, seat, spell, structure, table, unit

MILL = structure("mill", "activate: gain 2", copies=3)


def test_placing_your_last_token_strands_you():
    game = table([spell("rain", "play: place 2")], seat(1, "rain"), ford=(19, 0))
    before = game.position()
    assert stranding_moves(game.view(0)) == {"place tower": 0}
    assert game.position() == before
    assert stranding_moves(game.view(1)) == stranding_moves(game.view(None)) == {}


def test_effects_are_followed_through_their_choices():
    rows = [spell("rain", "play: place 2"), spell("tide", "play: place 2, recall 1"), MILL]
    game = table(rows, seat(0, "rain tide", "mill"), ford=(18, 0))
    assert stranding_moves(game.view(0)) == {"play rain": 0}
    assert stranding_moves(play(game, "play rain").view(0)) == {}


def test_too_few_tokens_for_any_fee_strand_you_too():
    rows = [location("tower", cost=3), structure("road", "always: place cost -1")]
    assert stranding_moves(table(rows, seat(2), ford=(18, 0)).view(0)) == {"place ford": 1}
    assert stranding_moves(table(rows, seat(2, in_play="road"), ford=(18, 0)).view(0)) == {}
    assert stranding_moves(table(rows, seat(3), ford=(17, 0)).view(0)) == {}


def test_a_token_that_comes_from_power_is_needed_on_top_of_the_fee():
    game = table([], seat(2), ford=(18, 0), rules=Rules(place_from="power"))
    assert stranding_moves(game.view(0)) == {"place tower": 1}


def test_a_player_who_is_stranded_already_is_not_warned_again():
    assert stranding_moves(table([MILL], seat(in_play="mill"), ford=(20, 0)).view(0)) == {}


def test_free_gains_are_only_the_ready_free_cards_that_do_nothing_else():
    rows = [
        MILL,
        structure("forge", "activate (1): gain 3"),
        structure("school", "activate: gain 1, draw 1"),
        unit("owl", "activate: gain 1; react to spell: draw 1"),
        spell("rain", "play: place 1"),
    ]
    game = table(rows, seat(1, "rain", "mill forge school owl mill.2* mill.3"))
    assert free_gains(game.view(0)) == ["activate mill", "activate mill.3"]
    assert free_gains(game.view(1)) == free_gains(play(game, "play rain").view(0)) == []


def test_free_gains_spare_the_cards_that_would_gain_nothing():
    rows = [MILL, structure("toll", "activate: gain 1 per location")]
    game = table(rows, seat(17, in_play="toll mill mill.2 mill.3"))
    assert free_gains(game.view(0)) == ["activate mill", "activate mill.2"]


def test_tokens_to_lead():
    assert [tokens_to_lead((3, 1, 0), n) for n in range(3)] == [0, 3, 4]
    assert [tokens_to_lead(held, 0) for held in ((0, 0), (2, 2))] == [1, 1]


@pytest.mark.parametrize(
    ("trigger", "kind"), [("spell", "played"), ("place", "placed"), ("remove", "removed")]
)
def test_a_reactions_cause_is_the_event_that_its_card_names(trigger, kind):
    rows = [spell("raid", "play: remove 1, place 1"), unit("owl", f"react to {trigger}: gain 1")]
    game = table(rows, seat(2, "raid"), seat(in_play="owl"), ford=(0, 1))
    game.play("play raid")
    while game.to_move == 0:
        assert reaction_cause(game.view(0), game.events(0)) is None
        game.play(game.legal_moves()[0])
    assert reaction_cause(game.view(1), game.events(1)).kind == kind
