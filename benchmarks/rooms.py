"""Rooms under load, and under a server that is killed.

    python -m benchmarks.rooms load     # five rooms of four: click to the others' repaint, and memory
    python -m benchmarks.rooms kills    # is an acknowledged move ever lost?

Everything goes through this machine's loopback. The browsers share its cores with the server.
"""

import argparse
import html
import json
import os
import random
import re
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

import psutil
import websocket

from evenfall import Game
from evenfall.match import Match, Seat, plain_seats
from evenfall.table.rooms import Rooms, RoomStore
from tests.browser.harness import PHONE, Visitor, chromium
from tests.browser.jupyter import fetch
from tests.browser.sharing import shared

PLAY = "voila/render/notebooks/play.ipynb"
PLAYER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def family(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def load(folder, room_count, seconds, think):
    rooms = Rooms(folder)
    with shared(folder) as server, chromium() as browser:
        tables = []
        for seed in range(room_count):
            store = RoomStore(rooms, rooms.open(Match(Game(4, seed), plain_seats(4)), "opener", 0))
            guests = [Visitor(browser, server.url, PHONE) for _ in store.room.members]
            tables.append(
                [g.open("play", room=m.key) for g, m in zip(guests, store.room.members, strict=True)]
            )
        everyone = [guest for guests in tables for guest in guests]
        time.sleep(10)
        processes = family(server)
        before = cpu_seconds(processes)
        time.sleep(10)
        idle, before = (cpu_seconds(processes) - before) / 10, cpu_seconds(processes)
        for guest in everyone:
            guest.page.wait_for_selector("#board")
            guest.page.evaluate(PLAYER, think * 1000)
        began = time.monotonic()
        time.sleep(seconds)
        busy = (cpu_seconds(processes) - before) / (time.monotonic() - began)
        for guest in everyone:
            guest.page.evaluate("benchmark.isPlaying = false")
        time.sleep(2 * think + 5)
        memory = [process.memory_full_info().pss / 1e6 for process in processes]
        waits = [
            wait for guests in tables for wait in others_waits([g.page.evaluate("benchmark") for g in guests])
        ]
    print(f"{room_count} rooms of 4, a click about every {think} s in each, for {seconds} s")
    print(
        f"click to another's repaint: median {median(waits):.0f} ms, "
        f"95% {quantiles(waits, n=20)[-1]:.0f} ms, most {max(waits)} ms; "
        f"{sum(wait > 1000 for wait in waits)} of {len(waits)} over a second"
    )
    print(f"memory (PSS): {sum(memory):.0f} MB in {len(memory)} processes, median {median(memory):.0f} MB")
    print(f"server and kernels: {busy:.0%} of one core in play, {idle:.0%} while nobody moves")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def others_waits(logs):
    """A move that some page never painted raises."""
    for mover in logs:
        for ply, clicked in mover["clicks"].items():
            for other in logs:
                if other is not mover:
                    yield min(when for shown, when in other["painted"] if shown >= int(ply)) - clicked


class Page:
    """A page without a browser: it speaks to its kernel as `panel.js` does."""

    def __init__(self, server, key):
        with fetch(f"{server.url}{PLAY}?room={key}") as answer:
            text = answer.read().decode()
        kernel, self.comm = (
            re.search(rf'"{name}": "([\w-]+)"', text)[1] for name in ("kernelId", "model_id")
        )
        address = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?room={key}"
        self.socket = websocket.create_connection(address, timeout=60, http_no_proxy=["127.0.0.1"])
        self.html = ""
        visit = {"search": f"?room={key}", "kept": {"table.speed": "skip"}, "tab": {}, "language": "en"}
        self.ask(act="hello", root="/voila/render/", handed=None, needs_font=False, **visit)

    def ask(self, **message):
        name = uuid4().hex
        header = {
            "msg_id": name,
            "msg_type": "comm_msg",
            "session": "kills",
            "username": "",
            "version": "5.3",
        }
        content = {"comm_id": self.comm, "data": {"method": "custom", "content": message | {"id": name}}}
        envelope = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.socket.send(json.dumps(envelope | {"content": content}))
        answer = {}
        while answer.get("answers") != name:
            if not (frame := self.socket.recv()):
                raise ConnectionError
            answer = json.loads(frame)["content"].get("data", {}).get("content", {})
        if answer["edits"]:
            old = re.split(r"(?<!^)(?=<[^/])", self.html)
            pieces = (
                edit if isinstance(edit, str) else "".join(old[slice(*edit)]) for edit in answer["edits"][2]
            )
            self.html = "".join(pieces)

    @property
    def ply(self):
        return int(re.search(r'data-ply="(\d+)"', self.html)[1])

    @property
    def moves(self):
        return [html.unescape(move) for move in re.findall(r'data-move="([^"]*)"', self.html)]


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kills(folder, count):
    """A person plays a bot as fast as the page answers, until the server and its kernels get SIGKILL."""
    chance, tally, key = random.Random(0), Counter(), None
    while True:
        if key is None:
            with closing(Rooms(folder)) as rooms:
                seats = [Seat("", None, 0), Seat("", "greedy", 1)]
                key = rooms.open(Match(Game(2, tally["kills"]), seats), "opener", 0)
            acknowledged, made = 0, {}
        with shared(folder) as server:
            page = Page(server, key)  # after a kill, its kernel is the first to open the file
            with closing(Rooms(folder)) as rooms:
                kept = RoomStore(rooms, key).read().game.moves
                tally["damaged files"] += rooms.ask("PRAGMA integrity_check") != [("ok",)]
            is_whole = page.ply >= acknowledged and all(kept[ply : ply + 1] == (made[ply],) for ply in made)
            tally["restarts that had lost a move"] += not is_whole
            if tally["kills in mid-move"] >= count:
                break
            if "data-game-over" in page.html:
                key = None
                continue
            killer = threading.Timer(chance.uniform(0.05, 0.6), kill, [family(server)[::-1]])
            killer.start()
            move = None
            with suppress(OSError, websocket.WebSocketException):
                while True:
                    acknowledged, move = page.ply, chance.choice(page.moves or [None])
                    page.ask(act="move" if move else "poll", arg=move)
                    if move and page.ply > acknowledged:
                        made[acknowledged] = move
                        tally["moves acknowledged"] += 1
            killer.join()
            tally["kills"] += 1
            print(".", end="", flush=True)
            tally["kills in mid-move"] += move is not None
    print("\n" + "; ".join(f"{name}: {number}" for name, number in sorted(tally.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=("load", "kills"))
    parser.add_argument("--rooms", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--think", type=float, default=2, help="seconds between a room's clicks")
    parser.add_argument("--kills", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        os.environ["TMPDIR"] = name  # a killed server leaves its files behind
        if arguments.what == "load":
            load(Path(name), arguments.rooms, arguments.seconds, arguments.think)
        else:
            kills(Path(name), arguments.kills)
