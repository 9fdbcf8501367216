"""Fits the weights of `explore/appraisal.py`, or checks the shipped ones on games by another bot.

python benchmarks/appraisal.py --games 1800
python benchmarks/appraisal.py --check easy --players 2 --games 400
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from calibration import BANDS, Forecast, positive, row
from scipy.optimize import minimize
from scipy.special import log_softmax

from evenfall import Game, Rules
from evenfall.bots import BOTS, make_bot
from evenfall.engine import State, apply, view_of, winners
from evenfall.engine.chance import derive
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.explore.appraisal import WEIGHTS, appraise, assets
from evenfall.explore.futures import STYLES
from evenfall.explore.spot import spots_of

POSITIONS = 8  # from each game


def play(number: int, players: int, names: Sequence[str]) -> tuple[list[State], list[float]]:
    """Some turns' starts from before the end was triggered, and each seat's share of the win."""
    lot = Random(seed := derive("appraisal", number, *names))
    rules = Rules(pile_per_player=lot.choice([None, SHORT_GAME_PILE, SHORT_GAME_PILE]))
    state = spots_of(Game(players, seed, rules=rules))[0].state
    bots = [make_bot(lot.choice(names), seed + seat) for seat in range(players)]
    starts, turn = [], -1
    while state.legal:
        if state.turn != turn and state.turns_left is None:
            starts.append(state.copy())
        turn = state.turn
        apply(state, bots[state.actor].choose(view_of(state, state.actor)))
    best = winners(state)
    shares = [(seat in best) / len(best) for seat in range(players)]
    return lot.sample(starts, min(POSITIONS, len(starts))), shares


def fit(games: int) -> None:
    """Multinomial logistic regression, with a game for two as common as all the others together."""
    tables: dict[int, list[tuple[list[list[float]], list[float]]]] = {}
    for number in range(games):
        players = (2, 3, 2, 4, 2, 6)[number % 6]
        starts, shares = play(number, players, list(STYLES))
        tables.setdefault(players, []).extend((assets(state), shares) for state in starts)
    groups = [[np.array(part) for part in zip(*group, strict=True)] for group in tables.values()]

    def surprise(weights: Sequence[float]) -> float:
        return -float(sum((won * log_softmax(held @ weights, axis=1)).sum() for held, won in groups)) / games

    for name, weight in zip(WEIGHTS, minimize(surprise, np.zeros(len(WEIGHTS))).x, strict=True):
        print(f'    "{name}": {weight:.3g},')


def check(games: int, players: int, bot: str) -> None:
    def forecasts(number: int) -> Iterator[Forecast]:
        starts, shares = play(number, players, [bot])
        for state in starts:
            yield Forecast(*max(zip(appraise(state), shares, strict=True), key=lambda pair: pair[0]))

    found = [list(forecasts(number)) for number in range(games)]
    print("| favourite was given | positions | mean chance | won | 95% interval |\n|---|---|---|---|---|")
    for low, high in ([(0.0, 0.35), (0.35, 0.5)] if players > 2 else []) + BANDS:
        print(row(low, high, found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=1800)
    parser.add_argument("--check", choices=list(BOTS), metavar="BOT")
    parser.add_argument("--players", type=int, choices=range(2, 7), default=2, help="for --check")
    options = parser.parse_args()
    if options.check:
        check(options.games, options.players, options.check)
    else:
        fit(options.games)


if __name__ == "__main__":
    main()
