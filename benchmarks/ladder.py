"""How often each bot beats another. Every deal is played once with the challenger in each seat.

python benchmarks/ladder.py --pairs greedy:random search:greedy --games 100

`ismcts` is OpenSpiel's bot, and needs that extra. It gets as much CPU time a choice as its opponent takes.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from math import ceil
from typing import NamedTuple

from evenfall import Game, InputError, Rules, load_cards
from evenfall.bots import BOTS, Bot
from evenfall.engine import CardSet
from evenfall.engine.chance import derive
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.wilson import wilson

# An entrant is made from a seed, and has `choose(view)`. Add an outside bot here.
ENTRANTS: dict[str, Callable[[int | None], Bot]] = {**BOTS}
ISMCTS = "ismcts"
TIMING_GAMES = 4

LADDER = [
    "gentle:random", "easy:gentle", "greedy:easy", "greedy:random",
    "learned:greedy", "normal:greedy", "hard:normal", "hard:search",
]  # fmt: skip


class Setting(NamedTuple):
    players: int
    cards: CardSet | None
    rules: Rules
    seed: int
    ismcts_seconds: float = 0.0


class Result(NamedTuple):
    """Of one game, for the challenger. Only decisions with a choice of moves are timed."""

    win: float
    margin: int
    choices: int
    seconds: float
    their_choices: int
    their_seconds: float


def entrant(name: str, seed: int, game: Game, setting: Setting) -> Bot:
    if name != ISMCTS:
        return ENTRANTS[name](seed)
    from ismcts import Ismcts

    return Ismcts(seed, setting.ismcts_seconds, game.view(None))


def play(setting: Setting, pair: tuple[str, str], number: int) -> Result:
    deal, seat = divmod(number, setting.players)
    game = Game(setting.players, derive("ladder", setting.seed, deal), setting.cards, setting.rules)
    bots = [
        entrant(pair[other != seat], derive("bot", setting.seed, number, other), game, setting)
        for other in range(setting.players)
    ]
    choices, seconds = [0, 0], [0.0, 0.0]
    while (mover := game.to_move) is not None:
        view = game.view(mover)
        started = time.process_time()
        move = bots[mover].choose(view)
        if len(view.legal) > 1:
            choices[mover != seat] += 1
            seconds[mover != seat] += time.process_time() - started
        game.play(move)
    totals, winners = [score.total for score in game.scores()], game.winners()
    win, margin = (seat in winners) / len(winners), totals.pop(seat) - max(totals)
    return Result(win, margin, choices[0], seconds[0], choices[1], seconds[1])


def at_equal_time(setting: Setting, pair: tuple[str, str], pool: Executor) -> Setting:
    """Times ISMCTS's opponent in a few games against greedy."""
    if ISMCTS not in pair:
        return setting
    opponent = pair[pair[0] == ISMCTS]
    results = list(pool.map(partial(play, setting, (opponent, "greedy")), range(TIMING_GAMES)))
    choices = sum(result.choices for result in results)
    return setting._replace(ismcts_seconds=sum(result.seconds for result in results) / max(1, choices))


def row(pair: tuple[str, str], results: list[Result]) -> str:
    games = len(results)
    wins, margin, choices, seconds, their_choices, their_seconds = map(sum, zip(*results, strict=True))
    low, high = wilson(wins / games, games)
    return (
        f"| `{pair[0]}` | `{pair[1]}` | {games} | {wins / games:.1%} | {low:.1%} to {high:.1%} "
        f"| {margin / games:+.1f} | {1000 * seconds / max(1, choices):.3g} "
        f"| {1000 * their_seconds / max(1, their_choices):.3g} |"
    )


def pair_of(text: str) -> tuple[str, str]:
    challenger, _, opponent = text.partition(":")
    names = [*ENTRANTS, ISMCTS]
    if challenger not in names or opponent not in names:
        raise argparse.ArgumentTypeError(f"write CHALLENGER:OPPONENT, each one of {', '.join(names)}")
    if challenger == opponent == ISMCTS:
        raise argparse.ArgumentTypeError("ismcts takes its thinking time from an opponent of another kind")
    return challenger, opponent


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", nargs="+", type=pair_of, default=list(map(pair_of, LADDER)), metavar="A:B")
    parser.add_argument(
        "--games", type=positive, default=100, help="for each pair, rounded up to whole deals"
    )
    parser.add_argument("--players", type=positive, default=2, help="B takes every seat but one")
    parser.add_argument("--full", action="store_true", help="the full pile instead of the short game")
    parser.add_argument("--cards", metavar="SHEET")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=positive, default=1)
    options = parser.parse_args()

    rules = Rules() if options.full else Rules(pile_per_player=SHORT_GAME_PILE)
    try:
        cards = load_cards(options.cards) if options.cards else None
        Game(options.players, 0, cards, rules)
        if any(ISMCTS in pair for pair in options.pairs):
            import_module("evenfall.adapters.openspiel")
    except (InputError, ModuleNotFoundError) as error:
        parser.error(str(error))
    setting = Setting(options.players, cards, rules, options.seed)
    games = ceil(options.games / options.players) * options.players

    print("| bot | against | games | wins | 95% interval | mean margin | ms a choice | opponent's ms |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(options.workers) as pool:
        for pair in options.pairs:
            batch = ceil(games / options.workers / 4)
            timed = at_equal_time(setting, pair, pool)
            results = pool.map(partial(play, timed, pair), range(games), chunksize=batch)
            print(row(pair, list(results)), flush=True)


if __name__ == "__main__":
    main()
