"""A user's own bot plays wherever a name does."""

import json
import re
import threading
from functools import partial
from random import Random

import pytest

from evenfall import InputError, load
from evenfall.cli import main
from evenfall.errors import BotError
from evenfall.playtest import compare, impact, simulate, sweep

from .sets import MIXED, quickly, timeless

QUICK = "simulate --cards cards.csv --rule pile_per_player=4 --games 6 --json"
SOURCE = """
from dataclasses import dataclass
from beside import LAST

@dataclass
class Placer:
    seed: int = 0
    def choose(self, view):
        print("thinking")
        return str(view.legal_moves()[LAST])

class Broken:
    def choose(self, view):
        return view.legal_moves()[LAST] if view.round < 2 else 1 / 0
"""


class Dice:
    def __init__(self, seed=0):
        self.random = Random(seed)

    def choose(self, view):
        return self.random.choice(view.legal_moves())


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name, text in {
        "cards.csv": MIXED,
        "my.py": SOURCE,
        "beside.py": "LAST = -1",
        "bad.py": "x =",
    }.items():
        (tmp_path / name).write_text(text)
    return lambda options: (main(f"{QUICK} {options}".split()), *capfd.readouterr())


def test_a_local_class_and_an_object_with_a_memory_play_alike_on_any_number_of_workers():
    class Local(Dice):
        pass

    one, two = (simulate(games=20, **quickly(bots=[Local, Dice(4), "greedy"], workers=n)) for n in (1, 2))
    assert timeless(one) == timeless(two) and one["bot.greedy"].value > one["bot.Local"].value
    assert one.command() is None and one.game(3).is_over and "Dice" in one.text("fa")


@pytest.mark.parametrize(
    "question", [impact, partial(compare, variant_rules={"draw": 2}), partial(sweep, "draw", [1, 2])]
)
def test_every_question_takes_one(question):
    assert question(games=6, **quickly(bots=Dice)).data()["seated"] == ["Dice", "Dice"]


def test_two_bots_of_one_class_are_told_apart():
    same = Dice(1)
    report = simulate(games=3, **quickly(bots=[same, Dice(2), same]))
    assert report.data()["seated"] == ["Dice", "Dice-2", "Dice"]


@pytest.mark.parametrize("answer", ["place moon", None, 3])
def test_a_cheat_is_named_with_the_game_that_shows_it(answer):
    class Cheat:
        def choose(self, view):
            return answer if view.round == 2 else view.legal[-1]

    with pytest.raises(BotError, match=f"(?s)“Cheat” answered “{answer}”.*of game 0") as caught:
        simulate(**quickly(bots=["random", Cheat]))
    game = caught.value.game
    assert (game.to_move, game.view(1).round) == (1, 2) and f"move {len(game.moves) + 1} " in str(
        caught.value
    )


def test_what_cannot_be_sent_plays_in_this_process_only():
    bot = Dice()
    bot.lock = threading.Lock()
    assert simulate(games=2, **quickly(bots=bot)).complete
    with pytest.raises(InputError, match="cannot be sent to another process"):
        simulate(games=2, **quickly(bots=bot, workers=2))


@pytest.mark.parametrize(
    ("bots", "cause"),
    [(3, "not a bot"), ([None], "not a bot"), (dict, "not a bot"), (lambda view: 0, "could not be made")],
)
def test_what_is_no_bot_is_refused(bots, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**quickly(bots=bots))


def test_the_command_line_takes_a_file(command):
    status, out, _ = command("--bots my.py:Placer,greedy --workers 2")
    assert status == 0 and [bot["name"] for bot in json.loads(out)["bots"]] == ["Placer", "greedy"]


def test_a_failure_in_a_worker_names_the_line_and_saves_the_game(command):
    status, _, err = command("--bots my.py:Broken,greedy --workers 2")
    assert status == 2 and "“Broken” failed: ZeroDivisionError: division by zero (my.py:14, choose)" in err
    assert load(re.search("saved in “(.*)”", err)[1]).view(0).round == 2


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("my.py:Plcer", "Did you mean “Placer”"),
        ("my.py", "like mybot.py:Placer"),
        ("none.py:Placer", "no file “none.py”"),
        ("bad.py:Placer", "SyntaxError"),
    ],
)
def test_a_file_that_gives_no_bot_is_named(command, bot, cause):
    status, _, err = command(f"--bots {bot}")
    assert status == 2 and cause in err
