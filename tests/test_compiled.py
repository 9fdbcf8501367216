"""The compiled modules are the same engine as the plain ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from evenfall import compiled

pytestmark = pytest.mark.skipif(not compiled.is_built(), reason="Not compiled: run `make compile`.")

ROOT = Path(__file__).parents[1]
GAMES = """
import pickle
from evenfall import compiled
from evenfall.bots import make_bot
from tests.engine.chance import random_game

print(compiled.IN_USE)
for seed in range(40):
    game = random_game(seed)
    bot = make_bot(["random", "greedy", "builder", "learned"][seed % 4], seed)
    for _ in range(400):
        if game.is_over:
            break
        game.play(bot.choose(game.view(game.to_move)))
    print(pickle.loads(pickle.dumps(game)).position(), game.moves, game.scores(), game.events(0))
"""


def printed(code, folder=ROOT, pure=False):
    environment = os.environ | {"EVENFALL_PURE": str(int(pure))}
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=environment, text=True)


def test_both_play_the_same_games():
    fast, plain = (printed(GAMES, pure=pure).splitlines() for pure in (False, True))
    assert (fast[0], plain[0], len(fast)) == ("True", "False", 41)
    assert fast[1:] == plain[1:]


def test_an_edit_to_the_source_takes_effect(tmp_path):
    shutil.copytree(compiled.FOLDER.parent, tmp_path / "evenfall")
    ask = "from evenfall.engine import scoring; print(getattr(scoring, 'EDITED', False))"
    assert printed(ask, tmp_path) == "False\n"
    with (tmp_path / "evenfall/engine/scoring.py").open("a") as source:
        source.write("EDITED = True\n")
    assert printed(ask, tmp_path) == "True\n"
