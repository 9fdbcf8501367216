"""How long a visitor waits: from a link to a usable page, and from a click to its repaint.

    python -m benchmarks.pages

Each first visit is a new browser profile with an empty cache, at a server that has been idle for a while.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from evenfall import Game
from evenfall.bots import make_bot
from evenfall.match import Match, Seat
from tests.browser.harness import Visitor, chromium, served
from tests.browser.meter import metered

PAGES = [
    "home",
    "play",
    "learn",
    "tutorials/en/06-locations.ipynb",
    "rulebook",
    "what-if",
    "playtest",
    "cards",
    "work",
]
REPAINT = Path(__file__).with_name("repaint.js").read_text(encoding="utf-8")


def seconds_to_open(guest, page, rest):
    time.sleep(rest)
    began = time.perf_counter()
    guest.open(page)
    return time.perf_counter() - began


def visit_twice(browser, url, page, rest):
    """The seconds until the page can be used, with an empty cache and then with a full one."""
    guest = Visitor(browser, url)
    seconds = [seconds_to_open(guest, page, rest) for _ in range(2)]
    guest.close()
    return seconds


def bytes_to_open(browser, url, page):
    with metered(url) as meter:
        guest = Visitor(browser, meter.url).open(page)
        size = meter.take()
        guest.close()
    return size


def crowded_game():
    """Of twenty six-player games, seat 0's main-phase decision with the most cards in play."""
    bot, most, found = make_bot("greedy"), 0, None
    for seed in range(20):
        game = Game(6, seed)
        while not game.is_over:
            view = game.view(game.to_move)
            cards = sum(len(player.in_play) for player in view.players)
            if view.seat == 0 and "end" in view.legal and len(view.legal) > 5 and cards > most:
                most, found = cards, game.copy()
            game.play(bot.choose(view))
    return found, most


def repaints(browser, url, game, clicks):
    seats = [Seat("", "greedy" if colour else None, colour) for colour in range(6)]
    guest, times = Visitor(browser, url), []
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "game.json")
        save.write_text(Match(game, seats).to_save(), encoding="utf-8")
        guest.open("play")
        for click in range(clicks):
            moves = guest.upload("[data-upload=load]", save).moves()
            moves.remove("end")
            time.sleep(0.3)
            times.append(
                guest.page.locator(f'[data-move="{moves[click % len(moves)]}"]').first.evaluate(REPAINT)
            )
    guest.close()
    return times


def bytes_to_play(browser, url, turns):
    """The kilobytes of each move of a person, and of each bot's turn as it is followed, in a short game."""
    moves, bot_turns, choose = [], [], random.Random(1).choice
    with metered(url) as meter:
        guest = Visitor(browser, meter.url).open("play", players=2, seed=7, pile_per_player=10)
        guest.page.wait_for_selector("[data-move]")
        while len(bot_turns) < turns and guest.moves():
            move = choose([move for move in guest.moves() if move != "end"] or ["end"])
            meter.take()
            guest.click(f'[data-move="{move}"]').page.wait_for_selector("[data-move], [data-game-over]")
            (bot_turns if move == "end" else moves).append(meter.take() / 1000)
        guest.close()
    return {"a move": moves, "a bot's turn": bot_turns}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", nargs="*", default=PAGES)
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--rest", type=float, default=5, help="idle seconds before each visit")
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--turns", type=int, default=8, help="turns over which bytes are counted")
    options = parser.parse_args()
    with served() as url, chromium() as browser:
        time.sleep(options.rest)  # the server is still starting its spare kernels
        for page in options.pages:
            visits = [visit_twice(browser, url, page, options.rest) for _ in range(options.visits)]
            first, again = map(median, zip(*visits, strict=True))
            size = bytes_to_open(browser, url, page) / 1e6
            print(f"{page:34} {size:.2f} MB, usable after {first:.1f} s, next time {again:.1f} s", flush=True)
        for what, sizes in bytes_to_play(browser, url, options.turns).items():
            print(f"{what}: {median(sizes):.1f} KB, at most {max(sizes):.1f}, of {len(sizes)}", flush=True)
        if not options.clicks:
            return
        game, cards = crowded_game()
        times = repaints(browser, url, game, options.clicks)
        print(
            f"six players, {cards} cards in play: a move repaints in {median(times):.0f} ms, "
            f"nine in ten within {quantiles(times, n=10)[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
