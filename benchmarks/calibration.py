"""Do the chances come true? Games are played by a bot that the playouts do not use.

python benchmarks/calibration.py --bot normal --games 300
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from evenfall import Game, InputError, Rules, load_cards
from evenfall.bots import BOTS, make_bot
from evenfall.engine.chance import derive
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.explore import Tree, chances
from evenfall.explore.futures import STYLES

BANDS = [(0.5, 0.55), (0.55, 0.65), (0.65, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.0)]


class Forecast(NamedTuple):
    """For the favourite of a position."""

    chance: float
    won: float


def play(options: argparse.Namespace, number: int) -> list[Forecast]:
    """Some of one game's turns, each judged at its start with the knowledge of the player to move."""
    seed = derive("calibration", options.seed, number)
    game = Game(2, seed, options.cards, Rules(pile_per_player=SHORT_GAME_PILE))
    bots = [make_bot(options.bot, derive(seed, seat)) for seat in range(game.players)]
    while (seat := game.to_move) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    starts = {spot.clock[0]: spot for spot in reversed(Tree(game).root.spots) if spot.is_main_decision}
    forecasts, winners = [], game.winners()
    for spot in Random(seed).sample(list(starts.values()), min(options.positions, len(starts))):
        wins = chances(spot, futures=options.futures, seed=seed).wins
        favourite = max(range(game.players), key=lambda seat: wins[seat].value)
        forecasts.append(Forecast(wins[favourite].value, (favourite in winners) / len(winners)))
    return forecasts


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=[name for name in BOTS if name not in STYLES], default="normal")
    parser.add_argument("--games", type=positive, default=300)
    parser.add_argument("--positions", type=positive, default=5, help="from each game")
    parser.add_argument("--futures", type=positive, default=100, help="for each position")
    parser.add_argument("--cards", metavar="SHEET")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=positive, default=1)
    options = parser.parse_args()
    try:
        options.cards = load_cards(options.cards) if options.cards else None
        Game(2, 0, options.cards)
    except InputError as error:
        parser.error(str(error))

    with ProcessPoolExecutor(options.workers) as pool:
        games = list(pool.map(partial(play, options), range(options.games), chunksize=5))
    print("| favourite was given | positions | mean chance | won | 95% interval |")
    print("|---|---|---|---|---|")
    for low, high in BANDS:
        print(row(low, high, games))
    brier = fmean((one.chance - one.won) ** 2 for game in games for one in game)
    print(f"\nBrier score: {brier:.3f} (always saying 50% scores 0.25)")


if __name__ == "__main__":
    main()
