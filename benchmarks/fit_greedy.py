"""Fits the weights of `evenfall/bots/styles.py` by self-play, and compares weights with the shipped ones.

python benchmarks/fit_greedy.py fit --steps 300
python benchmarks/fit_greedy.py fit --sets evenfall --only closing_location closing_spending
python benchmarks/fit_greedy.py duel power=2 card=8 --deals 2000

The fit is SPSA on the weights' logarithms: two styles, nudged in opposite directions, play the same deals
from both sides, and the weights move towards the winner.
"""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, replace
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev

from evenfall.bots.greedy import best_move
from evenfall.bots.prices import PriceBook
from evenfall.bots.styles import BALANCED, Style
from evenfall.cards import shipped_cards
from evenfall.engine import CardSet, Rules, apply, deal, start, winners
from evenfall.engine.rules import SHORT_GAME_PILE

SHORT, FULL = Rules(pile_per_player=SHORT_GAME_PILE), Rules()
# Dealt in turn. Short games are the cheapest, so there are more of them.
TABLES = ((2, SHORT), (4, SHORT), (2, SHORT), (3, SHORT), (2, SHORT), (2, FULL), (2, SHORT), (4, FULL))
SHARES = (
    "next_turn",
    "use_rate",
    "discard_loss",
    "card_in_full_hand",
    "no_answer",
    "last_turn_no_answer",
)  # at most 1
NUDGE, RATE = 0.25, 0.25
FIRST_FRESH_SEED = 10**9  # `fit` stays below it


def edges(cards: CardSet, ours: Style, theirs: Style, seeds: range) -> list[float]:
    """For each deal, how much more of the wins `ours` took, from −1 to 1. The styles sit alternately."""
    books, found = (PriceBook(cards, ours), PriceBook(cards, theirs)), []
    for seed in seeds:
        seats, rules = TABLES[seed % len(TABLES)]
        edge = 0.0
        for side in (0, 1):
            state = deal(seats, seed, cards, rules)
            start(state)
            while state.legal:
                book, hand = books[(state.actor + side) % 2], state.players[state.actor].hand
                apply(state, best_move(book, state, hand, len(state.pile)))
            edge += fmean([0.5 - (seat + side) % 2 for seat in winners(state)])
        found.append(edge)
    return found


def moved(style: Style, by: dict[str, float], times: float) -> Style:
    weights = {name: getattr(style, name) * exp(times * step) for name, step in by.items()}
    return replace(style, **{name: min(w, 1.0) if name in SHARES else w for name, w in weights.items()})


def fit(style: Style, sets: Sequence[CardSet], names: Sequence[str], steps: int, deals: int) -> Style:
    random = Random(0)
    for step in range(steps):
        # A turn's discount compounds, so a small change goes a long way.
        signs = {name: random.choice((-1, 1)) * (0.2 if name == "next_turn" else 1) for name in names}
        up, down = moved(style, signs, NUDGE), moved(style, signs, -NUDGE)
        edge = fmean(edges(sets[step % len(sets)], up, down, range(step * deals, (step + 1) * deals)))
        style = moved(style, signs, RATE * edge * (1 - step / steps))
    return style


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=("fit", "duel"))
    parser.add_argument("weights", nargs="*", metavar="NAME=VALUE", help="changes to start from")
    parser.add_argument("--sets", nargs="+", default=["evenfall", "first"])
    parser.add_argument("--only", nargs="+", choices=asdict(BALANCED), metavar="NAME", help="what to fit")
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--batch", type=int, default=48, help="deals in a step of the fit")
    parser.add_argument("--deals", type=int, default=1000, help="of each set, against the shipped weights")
    arguments = parser.parse_args()
    changes = {name: float(value) for name, _, value in (each.partition("=") for each in arguments.weights)}
    style, sets = replace(BALANCED, **changes), [shipped_cards(name) for name in arguments.sets]
    if arguments.part == "fit":
        style = fit(style, sets, arguments.only or list(asdict(style)), arguments.steps, arguments.batch)
        print(*[f"{name}={weight:.3g}" for name, weight in asdict(style).items()])
    for name, cards in zip(arguments.sets, sets, strict=True):
        found = edges(cards, style, BALANCED, range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + arguments.deals))
        print(f"{name}: wins {(1 + fmean(found)) / 2:.1%} ±{98 * stdev(found) / sqrt(len(found)):.1f}")


if __name__ == "__main__":
    main()
