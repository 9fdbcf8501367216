import pytest

from evenfall.bots import GentleBot

from .tables import choice, table, win_rate


@pytest.mark.parametrize("name", ["easy", "gentle"])
def test_they_stand_between_random_and_greedy(name):
    assert win_rate(name, "random", 30) > 0.7
    assert win_rate(name, "greedy", 30) < 0.35


def test_gentle_passes_over_every_way_to_remove_a_token():
    raider = {"card": "raider", "at": "marsh"}
    game = table(["storm", "raider.2"], 4, [raider], sites={"marsh": (1, 1)}, turns_left=0)
    assert choice("easy", game) != "end"
    assert {choice("gentle", game, seed) for seed in range(20)} == {"end"}


def test_gentle_spares_the_learner_when_it_must_remove():
    game = table(["storm"], 3, sites={"keep": (1, 1, 0), "ford": (0, 0, 5)}, rivals=[[], []])
    game.play("play storm")
    view = game.view(0)
    assert GentleBot(1, learner=2).choose(view) == "remove keep 1"
    assert GentleBot(1, learner=1).choose(view) == "remove ford 2"
