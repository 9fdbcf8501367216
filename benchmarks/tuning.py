"""Plants slips of a designer's size in the first set, and sees what `tune` makes of them.

    python -m benchmarks.tuning [TRIAL…] [--workers N] [--seed N]

Each trial has a number of games and no clock, so its result is the same on any machine. A card's first
proposal is then measured again by `impact`, on another seed.
"""

import argparse
import os

from evenfall import Rules
from evenfall.cards import cards_from_rows, row_of, shipped_cards
from evenfall.playtest import impact, tune

SHORT_FOR_FOUR = {"players": 4, "rules": Rules(pile_per_player=10)}
# No number brings the first set's last mover near its target. The rest it meets in short games for four.
BUT_THE_LAST_MOVER = {"last_mover": None}
CHEAP_LIBRARY = {"library": {"cost": "3 power"}}
GENEROUS_ROSTAM = {"rostam": {"ability": "upkeep: gain 4; score: 10 per location"}}
RICH_SINDBAD = {"sindbad": {"ability": "upkeep: gain 4; always: spell cost -1; score: 6 per foothold"}}
KEEN_HOOPOE = {"hoopoe": {"ability": "play: draw 2, move 1"}}
FALCONER = {"type": "unit", "copies": "2", "cost": "2 power", "points": "3"}
FALCONER["ability"] = "activate (1 power): gain 2 points or draw 1"

# The cells that are planted, and what `tune` is asked.
TRIALS = {
    "set": (
        KEEN_HOOPOE | GENEROUS_ROSTAM | RICH_SINDBAD,
        {**SHORT_FOR_FOUR, "targets": BUT_THE_LAST_MOVER, "games": 30_000},
    ),
    "fair": ({}, {**SHORT_FOR_FOUR, "targets": BUT_THE_LAST_MOVER, "games": 30_000}),
    "length": ({}, {**SHORT_FOR_FOUR, "targets": BUT_THE_LAST_MOVER | {"rounds": (8.4, 9)}, "games": 20_000}),
    "card": (CHEAP_LIBRARY, {**SHORT_FOR_FOUR, "card": "library", "games": 20_000}),
    "leader": (GENEROUS_ROSTAM, {**SHORT_FOR_FOUR, "card": "rostam", "games": 30_000}),
    "new": ({"falconer": FALCONER}, {"card": "falconer", "games": 5000}),
}


def planted(changes):
    rows = {design.id: row_of(design) for design in shipped_cards("first").designs}
    rows |= {name: rows.get(name, {"id": name}) | cells for name, cells in changes.items()}
    return cards_from_rows(enumerate(rows.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(TRIALS))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--check", type=int, default=3000, help="the games of each check by impact")
    arguments = parser.parse_args()
    for name in arguments.trials or TRIALS:
        changes, question = TRIALS[name]
        started = sum(os.times()[:4])
        report = tune(**question, cards=planted(changes), seed=arguments.seed, workers=arguments.workers)
        print(
            f"\n== {name}: {changes}, {sum(os.times()[:4]) - started:.0f} CPU seconds\n{report}", flush=True
        )
        if "card" in question and report.proposals and arguments.check:
            table = {"players": report.setup.players, "rules": report.setup.rules, "cards": report.cards}
            again = impact(**table, games=arguments.check, seed=arguments.seed + 1, workers=arguments.workers)
            figure = again[question["card"]]
            print(f"impact: {figure.value:+.3f} ({figure.low:+.3f} to {figure.high:+.3f})", flush=True)


if __name__ == "__main__":
    main()
