"""Makes the weights of `learned`, in two stages. `docs/bots.md` has the commands that made the shipped ones.

python benchmarks/train_learned.py basics --games 1000 -o basics.json
python benchmarks/train_learned.py shipped --games 1000 --start basics.json

The basics are learned on sets that never change, so only the second stage follows a change to ours.
"""

import argparse
from pathlib import Path
from random import Random

from evenfall import Rules, load_cards
from evenfall.bots import LearnedBot
from evenfall.bots.learned import SHIPPED_FILE
from evenfall.bots.learning.brain import Brain
from evenfall.bots.learning.lessons import untrained
from evenfall.cards import shipped_cards
from evenfall.engine import CardSet, Design
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.playtest.school import School
from evenfall.playtest.setups import Setup, make_setup

SHORT, FULL = Rules(pile_per_player=SHORT_GAME_PILE), Rules()
PRACTICE_SHEET = Path(__file__).with_name("training-cards.csv")
RATES = {"basics": 0.002, "shipped": 0.001}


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


def curriculum(stage: str, seed: int) -> list[Setup]:
    """A table that is listed twice gets twice the time. Short games are cheapest, and teach most."""
    first, example = shipped_cards("first"), shipped_cards("example")
    name, own = (
        ("practice", load_cards(PRACTICE_SHEET)) if stage == "basics" else ("evenfall", shipped_cards())
    )
    tables = [(name, own, players, SHORT) for players in (2, 4, 3, 2, 4, 2)]
    tables += [(name, own, 2, FULL), (name, own, 4, FULL)]
    tables += [("first", first, 2, SHORT), ("first", first, 4, SHORT), ("example", example, 2, SHORT)]
    if stage == "basics":
        tables += [
            ("practice, varied", varied(own, seed), 2, Rules(pile_per_player=8, equal_turns=True, income=1))
        ]
    else:
        tables += [(name, own, players, FULL) for players in (2, 3, 2, 5, 6)]
        tables += [(name, own, players, SHORT) for players in (3, 5)]
    return [make_setup(players, cards, rules, "greedy", seed, name) for name, cards, players, rules in tables]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stage", choices=RATES)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", metavar="FILE", help="a bot to go on from (default: random weights)")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_FILE)
    options = parser.parse_args()
    setups = curriculum(options.stage, options.seed)
    weights = LearnedBot.load(options.start).brain.weights if options.start else untrained(options.seed)
    start = Brain(weights, [])
    tenths = 0
    for training in School(setups, start, None, options.games, RATES[options.stage]).run(options.workers):
        if training and int(10 * training.share_done) > tenths:
            tenths = int(10 * training.share_done)
            training.save(options.output)
            print(f"{training.games} games, {training.seconds:.0f} s: {training.curve[-1:]}", flush=True)


if __name__ == "__main__":
    main()
