"""Do the chances come true? Games are played by another bot than the one that judges them.

python benchmarks/calibration.py --bot greedy --players 4 --games 500
python benchmarks/calibration.py --fit --games 6000 --positions 8 --seed 5
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from scipy.optimize import minimize

from evenfall import Game, InputError, Rules, load_cards
from evenfall.bots import BOTS, LearnedBot, make_bot
from evenfall.bots.learning.outlook import FITTED, Outlook, Trust
from evenfall.engine.chance import derive
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.explore import chances
from evenfall.explore.futures import win_shares
from evenfall.explore.spot import Spot, spots_of

EDGES = [0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1]
SHORT, FULL = Rules(pile_per_player=SHORT_GAME_PILE), Rules()
FITTED_ON = list(product((2, 4), (SHORT, FULL), ("greedy", "builder", "conqueror")))


class Forecast(NamedTuple):
    """For one seat in one position."""

    chance: float
    won: float


def played(options: argparse.Namespace, number: int) -> tuple[list[Spot], tuple[float, ...]]:
    """The start of each turn of one game, and who won."""
    seed = derive("calibration", options.seed, number)
    game = Game(options.players, seed, options.cards, options.rules)
    bots = [make_bot(options.bot, derive(seed, seat)) for seat in range(game.players)]
    while (seat := game.to_move) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    spots = spots_of(game)
    starts = {spot.clock[0]: spot for spot in reversed(spots) if spot.is_main_decision}
    return list(starts.values()), win_shares(spots[-1].state)


def forecasts(options: argparse.Namespace, number: int) -> list[Forecast]:
    """Some of one game's turns, each judged with the knowledge of the player to move."""
    starts, won = played(options, number)
    return [
        Forecast(chance.value, won[seat])
        for spot in Random(number).sample(starts, min(options.positions, len(starts)))
        for seat, chance in enumerate(chances(spot, futures=options.futures, seed=number).wins)
    ]


def appraisals(options: argparse.Namespace, number: int) -> list[tuple[Outlook, tuple[float, ...]]]:
    """Some turns at which a future may be appraised, and who won. The number picks the kind of game."""
    players, rules, bot = FITTED_ON[number % len(FITTED_ON)]
    kind = argparse.Namespace(**vars(options) | {"players": players, "rules": rules, "bot": bot})
    starts, won = played(kind, number)
    early = [spot.state for spot in starts if spot.state.turns_left is None]
    picked = Random(number).sample(early, min(options.positions, len(early)))
    return [(LearnedBot().brain.outlook(state), won) for state in picked]


def fit(cases: Sequence[tuple[Outlook, tuple[float, ...]]]) -> str:
    def log_loss(numbers: Sequence[float]) -> float:
        trust = Trust(*map(float, numbers))
        return -fmean(
            sum(
                share * log(max(1e-6, chance)) for share, chance in zip(won, seen.chances(trust), strict=True)
            )
            for seen, won in cases
        )

    best = minimize(log_loss, FITTED, options={"eps": 1e-4, "gtol": 1e-4})
    return f"{Trust(*(round(float(number), 2) for number in best.x))} has a log loss of {best.fun:.3f}"


def row(low: float, high: float, games: Sequence[list[Forecast]]) -> str:
    """The interval counts games, since the positions of one game share its result."""
    groups = [[one for one in game if low <= one.chance < high or one.chance == high == 1] for game in games]
    inside = [one for group in groups for one in group]
    if not inside:
        return f"| {low:.0%} to {high:.0%} | 0 | | | |"
    won = fmean(one.won for one in inside)
    reach = 1.96 * sqrt(sum(sum(one.won - won for one in group) ** 2 for group in groups)) / len(inside)
    return (
        f"| {low:.0%} to {high:.0%} | {len(inside)} | {fmean(one.chance for one in inside):.0%} "
        f"| {won:.0%} | {max(0, won - reach):.0%} to {min(1, won + reach):.0%} |"
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bot", choices=BOTS, default="greedy")
    parser.add_argument("--fit", action="store_true", help="fit `outlook.Trust` instead")
    parser.add_argument("--players", type=positive, default=2)
    parser.add_argument("--full", action="store_true", help="the full pile instead of the short game")
    parser.add_argument("--games", type=positive, default=300)
    parser.add_argument("--positions", type=positive, default=3, help="from each game")
    parser.add_argument("--futures", type=positive, default=20, help="for each position")
    parser.add_argument("--cards", metavar="SHEET")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=positive, default=1)
    options = parser.parse_args()
    options.rules = FULL if options.full else SHORT
    try:
        options.cards = load_cards(options.cards) if options.cards else None
        Game(options.players, 0, options.cards)
    except InputError as error:
        parser.error(str(error))

    with ProcessPoolExecutor(options.workers) as pool:
        if options.fit:
            found = pool.map(partial(appraisals, options), range(options.games), chunksize=20)
            print(fit([case for game in found for case in game]))
            return
        games = list(pool.map(partial(forecasts, options), range(options.games), chunksize=5))
    print("| a seat was given | times | mean chance | won | 95% interval |")
    print("|---|---|---|---|---|")
    for low, high in pairwise(EDGES):
        print(row(low, high, games))
    brier, fair = fmean((one.chance - one.won) ** 2 for game in games for one in game), 1 / options.players
    print(f"\nBrier score: {brier:.3f} (always saying {fair:.0%} scores {fair * (1 - fair):.3f})")


if __name__ == "__main__":
    main()
