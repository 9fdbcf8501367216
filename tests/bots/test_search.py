import pytest

from evenfall import Game, InputError, Rules
from evenfall.bots import SearchBot, search

from .tables import CARDS, SHORT, table, take_turn


def test_it_finds_a_win_that_takes_two_different_moves():
    # Neither the Storm nor the fees gain anything by themselves.
    by_greedy = table(["storm"], 13, sites={"peak": (0, 4)}, turns_left=0)
    by_search = by_greedy.copy()
    take_turn("greedy", by_greedy)
    take_turn("search", by_search)
    assert (by_greedy.winners(), by_search.winners()) == ([1], [0])


def test_it_outscores_greedy_from_the_same_deals():
    gained = 0
    for seed in range(8):
        for searches in (True, False):
            game = Game(2, seed, CARDS, Rules(pile_per_player=2))
            while not game.is_over:
                # With no budget, the search makes greedy's move.
                bot = SearchBot(seed, budget=600 if searches and game.to_move == 0 else 1)
                game.play(bot.choose(game.view(game.to_move)))
            margin = game.scores()[0].total - game.scores()[1].total
            gained += margin if searches else -margin
    assert gained > 8


@pytest.mark.parametrize("rules", [SHORT, Rules()])
def test_it_keeps_near_its_budget(monkeypatch, rules):
    lengths, finish = [], search.finish

    def counted(*arguments):
        lengths.append(finish(*arguments))
        return lengths[-1]

    monkeypatch.setattr(search, "finish", counted)
    SearchBot(1, budget=3000).choose(Game(2, 1, CARDS, rules).view(0))
    assert 0 < sum(lengths) < 4000


@pytest.mark.parametrize("budget", [0, -1, 2.5, "many"])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError, match="budget"):
        SearchBot(1, budget)
