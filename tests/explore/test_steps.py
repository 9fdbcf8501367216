"""Chances and reviews in steps, and with the user's own bots."""

import pickle
from itertools import islice

import pytest

from evenfall import Game, InputError, Rules, explore
from evenfall.errors import BotError

from .games import dealt


class Idler:
    def choose(self, view):
        return view.legal_moves()[-1]


class Cheat:
    def choose(self, view):
        return "end" if view.round < 3 and "end" in view.legal else "place moon"


def test_the_steps_end_in_the_result_of_the_call():
    results = [result for result in explore.chances.steps(dealt(), futures=5) if result]
    assert [result.futures for result in results] == [1, 2, 3, 4, 5]
    assert results[-1].wins == explore.chances(dealt(), futures=5).wins
    assert pickle.loads(pickle.dumps(explore.chances)) is explore.chances


def test_a_long_future_is_many_steps():
    game = Game(2, 1, rules=Rules(starting_power=20))
    assert list(islice(explore.chances.steps(game), 3)) == [None] * 3


@pytest.mark.parametrize("idler", [Idler, Idler()])
def test_the_futures_are_played_by_the_bots_that_are_named(idler):
    game = Game(2, 1, rules=Rules(pile_per_player=6))
    assert explore.chances(game, futures=6, bots=[idler, "greedy"]).wins[1].value == 1
    assert explore.chances(game, futures=6, bots=["greedy", idler]).wins[0].value == 1


def test_a_bot_that_cheats_in_a_future_is_named_with_that_future():
    with pytest.raises(BotError, match=r"(?s)“Cheat” answered “place moon”.*future 0") as caught:
        explore.chances(Game(2, 1), bots=Cheat)
    game = caught.value.game
    assert Cheat().choose(game.view(game.to_move)) == "place moon" and game.moves


def test_a_string_never_names_code():
    with pytest.raises(InputError, match="no bot called"):
        explore.chances(dealt(), bots=f"{__file__}:Idler")
