"""Makes the weights of `learned`. `docs/bots.md` has the commands that made the shipped ones.

python benchmarks/train_learned.py --games 60000
"""

import argparse
from pathlib import Path
from random import Random

from evenfall import Rules, load_cards
from evenfall.bots import LearnedBot
from evenfall.bots.learned import SHIPPED_FILE
from evenfall.bots.learning.lessons import untrained
from evenfall.cards import shipped_cards
from evenfall.engine import CardSet, Design
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.playtest.school import School
from evenfall.playtest.setups import Setup, make_setup

SHORT, FULL = Rules(pile_per_player=SHORT_GAME_PILE), Rules()
OWN_TABLES = [(2, SHORT), (4, SHORT), (3, SHORT), (2, FULL), (4, FULL), (2, SHORT), (3, FULL), (4, SHORT)]
OWN_TABLES += [(5, SHORT), (6, SHORT), (2, SHORT)]


def varied(cards: CardSet, seed: int) -> CardSet:
    """With other costs and points, so that the network learns what they mean and not which card has them."""
    random = Random(seed)

    def changed(design: Design) -> Design:
        if design.type == "leader":
            return design
        power = max(min(1, design.cost.power), design.cost.power + random.choice((-2, -1, 0, 0, 1, 2)))
        points = round(design.points * random.uniform(0.5, 1.6))
        return design._replace(cost=design.cost._replace(power=power), points=points)

    return CardSet(map(changed, cards.designs))


def curriculum(own: CardSet, seed: int) -> list[Setup]:
    first, example = shipped_cards("first"), shipped_cards("example")
    tables = [("evenfall", own, players, rules) for players, rules in OWN_TABLES]
    tables += [("first", first, 2, SHORT), ("first", first, 4, SHORT), ("first", first, 2, FULL)]
    tables += [("example", example, 2, SHORT), ("example", example, 3, SHORT)]
    tables += [("evenfall, varied", varied(own, seed), 2, SHORT)]
    tables += [("example, varied", varied(example, seed), 2, Rules(equal_turns=True, income=1))]
    return [make_setup(players, cards, rules, "greedy", seed, name) for name, cards, players, rules in tables]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--start", metavar="FILE", help="a bot to go on from (default: random weights)")
    parser.add_argument("--cards", metavar="SHEET", help="in place of the shipped set")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_FILE)
    options = parser.parse_args()
    setups = curriculum(load_cards(options.cards) if options.cards else shipped_cards(), options.seed)
    start = LearnedBot.load(options.start).brain.weights if options.start else untrained(options.seed)
    tenths = 0
    for training in School(setups, start, None, options.games, options.rate).run(options.workers):
        if training and int(10 * training.share_done) > tenths:
            tenths = int(10 * training.share_done)
            training.save(options.output)
            print(f"{training.games} games, {training.seconds:.0f} s: {training.curve[-1:]}", flush=True)


if __name__ == "__main__":
    main()
