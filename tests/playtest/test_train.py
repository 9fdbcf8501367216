"""Training, from Python and the command line."""

import json
import threading

import pytest

from evenfall import Game, InputError, Rules
from evenfall.bots import LearnedBot
from evenfall.bots.learning.brain import Brain
from evenfall.bots.learning.lessons import untrained
from evenfall.cli import main
from evenfall.explore import chances
from evenfall.playtest import simulate, train

from .sets import MIXED, QUICK, cards

CARDS = cards(MIXED)
OPTIONS = {"cards": CARDS, "rules": QUICK, "players": 2, "workers": 1}


def test_from_random_weights_it_learns_to_play():
    def wins(bot):
        return simulate(games=100, bots=[bot, "greedy"], **OPTIONS)["bot.trained"].value

    ignorant = LearnedBot(brain=Brain(untrained(0), []))
    assert wins(ignorant) < 0.2
    assert wins(train(games=480, start=ignorant, **OPTIONS).bot) > 0.35


@pytest.mark.parametrize("workers", [1, 2])
def test_the_same_seed_and_workers_give_the_same_bot(workers):
    first, again, other = (
        train(games=40, seed=seed, **OPTIONS | {"workers": workers}).bot.brain.dumps() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_trained_bot_says_what_it_knows_and_judges_that(monkeypatch):
    rules = Rules(pile_per_player=4, income=1)
    training = train(games=70, **OPTIONS | {"players": [2, 3], "rules": rules})
    bot, game = training.bot, Game(2, 1, CARDS, rules)
    assert [(each.players, each.rules["income"]) for each in bot.trained_on] == [(2, 1), (3, 1)]
    assert sum(each.games for each in bot.trained_on) == 70
    assert not bot.knows(CARDS, 2, rules) and "only after 1,000 games" in training.text()
    assert chances(game, futures=1, judge=bot).wins[0].value in (0, 0.5, 1)

    monkeypatch.setattr("evenfall.bots.learning.brain.ENOUGH_GAMES", 70)
    assert bot.knows(CARDS, 3, rules) and not bot.knows(CARDS, 4, rules)
    assert [bot.knows(CARDS, 2, Rules(pile_per_player=n, income=1)) for n in (3, 5, None)] == [1, 0, 0]
    assert chances(game, futures=1).wins[0].value in (0, 0.5, 1)
    assert chances(game, futures=1, judge=bot).wins[0].value not in (0, 0.5, 1)


def test_more_training_adds_to_the_games_of_the_same_kind(tmp_path):
    train(games=34, **OPTIONS | {"players": [2, 3]}).save(path := tmp_path / "first.json")
    more = train(games=1, start=path, **OPTIONS)
    assert [(each.players, each.games) for each in more.bot.trained_on] == [(2, 33)]
    assert more.games == 1 and "from 1 game with" in more.text()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stop_keeps_what_was_learned(workers):
    cancel = threading.Event()
    training = train(
        60, progress=lambda *counts: cancel.set(), cancel=cancel, **OPTIONS | {"workers": workers}
    )
    assert (
        0 < training.games < 100 and not training.complete and "keeps what it had learned" in training.text()
    )
    assert training.bot.brain.has_met(CARDS, 2, QUICK)
    assert (
        training.bot.brain.weights.matrices["first"] != LearnedBot().brain.weights.matrices["first"]
    ).any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"minutes": 0}, "minutes"),
        ({"minutes": float("nan")}, "minutes"),
        ({"minutes": "5"}, "minutes"),
        ({"games": 0}, "games"),
        ({"players": 7}, "players"),
        ({"players": "23"}, "“23”"),
        ({"start": 5}, "not a trained bot"),
        ({"start": "none.json"}, "none.json"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        train(**OPTIONS | options)


def test_the_commands_file_serves_as_a_bot_and_never_replaces_the_sheet(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text(MIXED)
    game = "--cards cards.csv --players 2 --rule pile_per_player=4 --workers 1 --json"
    assert main(f"train --games 64 -o mine.json {game}".split()) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["games"], data["complete"], data["curve"][0]["matches"]) == (64, True, 32)
    assert main(f"simulate --games 4 --bots mine.json,greedy {game}".split()) == 0
    assert [bot["name"] for bot in json.loads(capsys.readouterr().out)["bots"]] == ["mine", "greedy"]
    assert main(f"train --games 1 -o cards.csv {game}".split()) != 0
    assert (tmp_path / "cards.csv").read_text() == MIXED
