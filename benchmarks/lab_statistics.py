"""How often the lab is wrong where the truth is known: the long forms of tests/playtest/test_honesty.py.

python -m benchmarks.lab_statistics [alarms] [coverage] [equals] [pairs] [planted]

It borrows the tests' card sets, so run it as a module, from the top of the repository.
"""

import argparse
from statistics import mean

from scipy import stats

from evenfall import Rules
from evenfall.cards import cards_from_rows, row_of, shipped_cards
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.playtest import impact
from tests.playtest import studies
from tests.playtest.sets import HEADER, LEADERS, LOCATIONS, TWINS, quickly

PLANTS = [
    {"id": "giant", "type": "unit", "copies": "2", "cost": "1", "points": "100"},
    {"id": "dud", "type": "structure", "copies": "2", "cost": "9", "points": "0"},
]


def alarms(runs: int) -> str:
    record = studies.comparing_a_set_with_itself(runs, games=100, **quickly())
    return f"a set against itself, 100 games a side: {_alarms(record)}; {_coverage(record)}"


def coverage(runs: int) -> str:
    record = studies.estimating_a_long_run(runs, games=100, long_run=100 * runs, **quickly())
    return f"100 games against {100 * runs:,}: {_coverage(record)}"


def equals(runs: int) -> str:
    record = studies.weighing_equal_cards(runs, games=150, **quickly(TWINS))
    return f"impact of equal cards, 150 games: {_alarms(record)}; {_coverage(record)}"


def pairs(runs: int) -> str:
    gems = HEADER + LEADERS + LOCATIONS + "".join(f"gem-{n},unit,4,,0,{n * n},\n" for n in range(8))
    record = studies.pairing_cards_that_only_add_up(runs // 4, games=300, **quickly(gems, bots="greedy"))
    return f"pairs of cards that only add up, 300 games: {_alarms(record)}"


def planted(runs: int) -> str:
    """Among the shipped cards, in short games for two."""
    rows = [*map(row_of, shipped_cards("first").designs), *PLANTS]
    options = {"cards": cards_from_rows(enumerate(rows)), "rules": Rules(pile_per_player=SHORT_GAME_PILE)}
    reports = [impact(games=1500, seed=run, **options) for run in range(max(1, runs // 40))]
    first = sum((report.cards[0].name, report.cards[0].verdict) == ("giant", "strong") for report in reports)
    strong = sum(report["dud"].verdict == "strong" for report in reports)
    giant, dud = (100 * mean(report[name].value for report in reports) for name in ("giant", "dud"))
    return (
        f"{len(reports)} runs of 1,500 games: the giant ({giant:+.1f}) is first and strong in {first},"
        f" the dud ({dud:+.1f}) is strong in {strong}"
    )


def _alarms(record: studies.Record) -> str:
    low, high = stats.binomtest(record.alarms, record.runs).proportion_ci()
    return f"{record.alarms} of {record.runs} runs claim something ({low:.1%} to {high:.1%})"


def _coverage(record: studies.Record) -> str:
    worst = min(record.covered, key=lambda name: mean(record.covered[name]))
    return f"{record.coverage:.1%} of intervals cover, at worst {mean(record.covered[worst]):.1%} ({worst})"


STUDIES = {study.__name__: study for study in (alarms, coverage, equals, pairs, planted)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("studies", nargs="*", default=list(STUDIES), metavar="STUDY")
    parser.add_argument("--runs", type=int, default=400, help="`pairs` and `planted` take fewer")
    arguments = parser.parse_args()
    if unknown := set(arguments.studies) - set(STUDIES):
        parser.error(f"no such study: {', '.join(sorted(unknown))}")
    for name in arguments.studies:
        print(f"{name}: {STUDIES[name](arguments.runs)}", flush=True)


if __name__ == "__main__":
    main()
