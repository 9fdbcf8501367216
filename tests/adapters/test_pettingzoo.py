import random
from itertools import islice

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from evenfall import Game, IllegalMove, InputError
from evenfall.adapters.pettingzoo import EvenfallEnv
from evenfall.cards import shipped_cards

from ..engine.chance import NESTED, decisions, random_game
from ..engine.tables import seat, table, unit
from .sets import RICH, TABLES

# The checks warn of these for every environment with an action mask but PettingZoo's own.
pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
)


@pytest.mark.parametrize("name", TABLES)
def test_it_passes_pettingzoos_own_checks(name):
    api_test(EvenfallEnv(*TABLES[name]), num_cycles=300)
    seed_test(lambda: EvenfallEnv(*TABLES[name]), num_cycles=100)


def test_the_mask_is_the_engines_moves_and_the_winners_split_the_reward():
    env, chance, verbs = EvenfallEnv(3, RICH), random.Random(0), set()
    for seed in range(4):
        env.reset(seed)
        game, paid = Game(3, seed, RICH), {}
        for agent in env.agent_iter():
            observation, paid[agent], over, _, _ = env.last()
            actions = np.flatnonzero(observation["action_mask"])
            assert sorted(map(env.move_of, actions)) == sorted(game.legal_moves())
            if over:
                env.step(None)
                continue
            assert agent == f"player_{game.to_move}"
            move = chance.choice(game.legal_moves())
            verbs.add(move.verb)
            env.step(env.action_of(move))
            game.play(move)
        assert paid == {f"player_{n}": (n in game.winners()) / len(game.winners()) for n in range(3)}
    assert len(verbs) == 12


def test_an_observation_shows_the_table_and_no_hidden_card():
    def seen(agent, rivals_hand, pile):
        seats = seat(3, "pebble", "scout@tower*"), seat(1, rivals_hand)
        game = table([unit("scout", "activate: place 1 here")], *seats, pile=pile, ford=(2, 1))
        env = EvenfallEnv(2, game.cards)
        env.game = game
        return env.parts(env.observe(agent)["observation"])

    def differing(one, other):
        return [name for name in one if not np.array_equal(one[name], other[name])]

    first, second = ("pebble.2", "pebble.3 pebble.4"), ("pebble.4", "pebble.2 pebble.3")
    assert differing(seen("player_0", *first), seen("player_0", *second)) == []
    assert differing(seen("player_1", *first), seen("player_1", *second)) == ["hand"]
    theirs = seen("player_1", *first)
    assert theirs["tokens"][0].tolist() == [1, 2]
    assert theirs["players"].tolist() == [[1, 18, 1], [3, 15, 1]]
    assert theirs["scores"].tolist() == [0, 6] and theirs["to_move"].tolist() == [0, 1]
    assert theirs["stationed"][1].tolist() == theirs["exhausted"].tolist() == theirs["in_play"][1].tolist()
    assert theirs["exhausted"].sum() == 1


def test_every_masked_action_is_refused_and_changes_nothing():
    env = EvenfallEnv(2, RICH)
    env.reset(1)
    mask = env.observe("player_0")["action_mask"]
    for action in np.flatnonzero(mask == 0):
        with pytest.raises(IllegalMove):
            env.step(action)
    for action in (None, -1, len(mask), "end", 0.5):
        with pytest.raises(InputError, match="An action must be a whole number"):
            env.step(action)
    assert env.game.moves == () and not env.observe("player_1")["action_mask"].any()


def test_one_seed_decides_the_episodes_that_follow():
    def deals():
        env = EvenfallEnv(2, RICH)
        for seed in (5, None, None):
            env.reset(seed)
            yield str(env.game.position())

    assert list(deals()) == list(deals()) and len(set(deals())) == 3


@pytest.mark.parametrize("seed", range(NESTED, NESTED + 10))
def test_every_move_of_every_form_has_a_number_and_an_observation(seed):
    game = random_game(seed)
    env = EvenfallEnv(game.players, game.cards, game.rules)
    env.reset(seed)
    for env.game in islice(decisions(game, seed), 400):
        assert [env.move_of(env.action_of(move)) for move in game.legal_moves()] == game.legal_moves()
        if len(game.moves) % 20 == 0:
            assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_the_first_set_keeps_its_action_numbers():
    env = EvenfallEnv(2, shipped_cards("first"))
    env.reset(0)
    assert (env.action_space("player_0").n, len(env.observe("player_0")["observation"])) == (272, 1117)
