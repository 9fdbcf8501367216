"""Decisions a second: Evenfall and three peers in turn, in one run, on one core.

    pip install -r benchmarks/requirements.txt
    python benchmarks/speed.py

Every entrant plays whole games, dealing included. Their turns alternate so that a busy machine slows them
alike, and each one's best turn counts.
"""

import argparse
import random
import subprocess
import sys
import time

import pyspiel
from catanatron import Color, RandomPlayer
from catanatron import Game as Catan
from rlcard.games.uno.game import UnoGame

from evenfall import Game, compiled
from evenfall.cards import shipped_cards
from evenfall.playtest import simulate

PLAYERS = 4
CARDS = shipped_cards("first")  # it never changes
HEARTS = pyspiel.load_game("hearts")


def catanatron(seed):
    game = Catan([RandomPlayer(colour) for colour in Color], seed=seed + 1)
    game.play()
    return len(game.state.actions)


def uno(seed):
    game, choose, decisions = UnoGame(num_players=PLAYERS), random.Random(seed).choice, 0
    state, _ = game.init_game()
    while not game.is_over():
        state, _ = game.step(choose(state["legal_actions"]))
        decisions += 1
    return decisions


def hearts(seed):
    state, choose, decisions = HEARTS.new_initial_state(), random.Random(seed).choice, 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(choose(state.legal_actions()))
    return decisions


def game_loop(seed):
    game, choose, decisions = Game(PLAYERS, seed, CARDS), random.Random(seed).choice, 0
    while not game.is_over:
        game.play(choose(game.legal_moves()))
        decisions += 1
    return decisions


def simulated(bot, games, workers=1):
    def play(seed):
        return simulate(
            players=PLAYERS, cards=CARDS, games=games, bots=bot, seed=seed, workers=workers
        ).data()["decisions"]

    return play


ENTRANTS = {
    "catanatron": catanatron,
    "RLCard Uno": uno,
    "OpenSpiel hearts": hearts,
    "Game.legal_moves and Game.play": game_loop,
    "simulate, random bots": simulated("random", 2000),
    "simulate, greedy bots": simulated("greedy", 1000),
}


def rate(play, seconds, clock=time.process_time):
    decisions, seed, began = 0, 0, clock()
    while not decisions or clock() - began < seconds:
        decisions += play(seed)
        seed += 1
    return decisions / (clock() - began)


def start_up(*arguments):
    def once():
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    return min(once() for _ in range(5))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2, help="the length of a turn")
    parser.add_argument("--one-core", action="store_true", help="leave out two workers against one")
    options = parser.parse_args()

    print("Evenfall is", "compiled" if compiled.IN_USE else "plain Python")
    best = dict.fromkeys(ENTRANTS, 0)
    for play in ENTRANTS.values():
        play(0)
    for _ in range(options.turns):
        for name, play in ENTRANTS.items():
            best[name] = max(best[name], rate(play, options.seconds))
    for name, decisions in best.items():
        print(f"{name:32} {decisions:9,.0f} decisions/s {decisions / best['catanatron']:6.1f} x catanatron")

    if not options.one_core:
        one, two = (rate(simulated("greedy", 10_000, workers), 0, time.perf_counter) for workers in (1, 2))
        print(f"two workers against one: {two / one:.2f} x")
    print(f"import evenfall: {start_up('-c', 'import evenfall'):.2f} s")
    print(f"evenfall --help: {start_up('-m', 'evenfall', '--help'):.2f} s")


if __name__ == "__main__":
    main()
