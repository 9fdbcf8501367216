"""A short game in Firefox. `.ci/run` runs this file by name.

Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the one that is installed.
"""

import json
import random
import shutil
import subprocess
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from .harness import LAPTOP, running, served
from .jupyter import eventually

IS_READY = "!!document.querySelector('.ef-host:not([data-busy]) :is([data-move], [data-game-over])')"
SCORES = "document.querySelector('[data-game-over]')?.innerText"


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.id = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.id, viewport=LAPTOP)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, script):
        found = self.ask("script.evaluate", expression=script, target={"context": self.id}, awaitPromise=True)
        return found["result"].get("value")

    def wait(self):
        eventually(lambda: self.evaluate(IS_READY), "a move to make")

    def click(self, script):
        """With the mouse, on the middle of the element, as a player would."""
        self.evaluate(f"{script}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = json.loads(self.evaluate(f"JSON.stringify({script}.getBoundingClientRect())"))
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [
            {"type": "pointerMove", **middle},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.ask(
            "input.performActions",
            context=self.id,
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )


@pytest.fixture
def tab(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "Install Firefox."
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with running(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):

        def port():
            with suppress(OSError, ValueError):
                return json.loads((tmp_path / "WebDriverBiDiServer.json").read_text())["ws_port"]

        with connect(f"ws://127.0.0.1:{eventually(port, 'Firefox to start')}/session", proxy=None) as socket:
            yield Tab(socket)


def test_a_short_game_is_played_to_its_end_and_survives_a_reload(tab):
    with served() as url:
        game = f"{url}voila/render/notebooks/play.ipynb?players=2&seed=3&bots=easy&pile_per_player=7&lang=fa"
        tab.ask("browsingContext.navigate", context=tab.id, url=game, wait="complete")
        choose = random.Random(1).randrange
        for _ in range(300):
            tab.wait()
            if scores := tab.evaluate(SCORES):
                break
            moves = "document.querySelectorAll('[data-move]')"
            tab.click(f"{moves}[{choose(tab.evaluate(f'{moves}.length'))}]")
        assert scores, "The game did not end."
        tab.ask("browsingContext.reload", context=tab.id, wait="complete")
        tab.wait()
        assert tab.evaluate(SCORES) == scores
