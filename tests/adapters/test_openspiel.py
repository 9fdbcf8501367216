import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

from evenfall import Game, IllegalMove, InputError, Rules
from evenfall.adapters.openspiel import make_game
from evenfall.cards.export import clean_table, sheet_bytes

from .sets import BARE, RICH, TABLES

LADDER = Path(__file__).parents[2] / "benchmarks" / "ladder.py"


def dealt(game, seed):
    state = game.new_initial_state()
    for byte in seed.to_bytes(6):
        state.apply_action(byte)
    return state


def sheet(folder, cards):
    (folder / "cards.csv").write_bytes(sheet_bytes(clean_table(cards), ".csv"))
    return str(folder / "cards.csv")


@pytest.mark.parametrize("name", TABLES)
def test_it_passes_openspiels_own_check(name):
    pyspiel.random_sim_test(make_game(*TABLES[name]), num_sims=2, serialize=True, verbose=False)


def test_it_is_the_game_that_the_seed_deals():
    game, state, chance = Game(3, 77, RICH), dealt(make_game(3, RICH), 77), random.Random(0)
    while not game.is_over:
        assert state.current_player() == game.to_move
        assert sorted(map(state.action_to_string, state.legal_actions())) == sorted(game.legal_moves())
        move = chance.choice(game.legal_moves())
        state.apply_action(state.action_of(move))
        game.play(move)
    assert state.returns() == [(seat in game.winners()) / len(game.winners()) for seat in range(3)]


def test_it_loads_by_name_with_a_sheet_and_house_rules(tmp_path):
    game = pyspiel.load_game("evenfall", {"cards": sheet(tmp_path, BARE), "hand_limit": 3})
    assert (game.cards, game.rules) == (BARE, Rules(hand_limit=3))
    assert pickle.loads(pickle.dumps(make_game(4, RICH))).new_initial_state().get_game().cards == RICH
    with pytest.raises(InputError, match="Leaders"):
        make_game(3, BARE)


def test_a_resampled_state_is_the_same_to_its_player_and_owes_nothing_to_hidden_cards():
    state, chance = dealt(make_game(2, RICH), 3), random.Random(0)
    known = set()
    for _ in range(60):
        seat = state.current_player()
        twin = state.resample_from_infostate(seat, lambda: 0.25)
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        assert twin.observation_tensor(seat) == state.observation_tensor(seat)
        assert twin.legal_actions() == state.legal_actions() and str(twin) != str(state)
        other = state.resample_from_infostate(seat, lambda: 0.75)
        again = other.resample_from_infostate(seat, lambda: 0.25)
        assert again.information_state_string(1 - seat) == twin.information_state_string(1 - seat)
        assert state.information_state_string(0) not in known
        known.add(state.information_state_string(0))
        state.apply_action(chance.choice(state.legal_actions()))


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
def test_a_state_plays_on_after_a_copy_or_a_pickle(twin_of):
    state = dealt(make_game(2, RICH), 1)
    twin, before = twin_of(state), str(state)
    twin.apply_action(twin.legal_actions()[-1])
    assert str(state) == before and str(twin) == str(state.child(state.legal_actions()[-1]))


def test_an_illegal_action_changes_nothing():
    state = dealt(make_game(2, RICH), 1)
    before = str(state), state.history()
    with pytest.raises(IllegalMove):
        state.apply_action(state.legal_actions_mask().index(0))
    assert (str(state), state.history()) == before
    with pytest.raises(InputError, match="other cards"):
        make_game(2, BARE).state_from_view(state.view(0))


def test_openspiels_ismcts_plays_a_game_as_it_comes():
    game, chance = make_game(2, RICH, Rules(pile_per_player=1)), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 1.0, 5, random_state=chance)
    state = dealt(game, 0)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert sum(state.returns()) == 1


def test_the_ladder_has_ismcts(tmp_path):
    command = [sys.executable, LADDER, "--pairs", "greedy:ismcts", "--games", "2"]
    table = subprocess.check_output([*command, "--cards", sheet(tmp_path, BARE)], text=True)
    assert "| `greedy` | `ismcts` | 2 |" in table
