"""The balance figures of docs/card-set.md, as Markdown tables. Every figure comes from the lab.

python benchmarks/balance.py table --players 2 3 4 --games 6000
python benchmarks/balance.py table --bots learned --games 2000
python benchmarks/balance.py styles
python benchmarks/balance.py cards --players 4 --lengths short --games 18000 --cards my-cards.csv
"""

import argparse
from collections.abc import Iterator
from functools import partial
from math import hypot
from typing import Any

from evenfall import InputError, Rules, load_cards
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.playtest import Figure, impact, simulate

PILES = {"short": SHORT_GAME_PILE, "full": None}
STYLES = ("builder", "conqueror")

Cells = dict[str, str]


def table(**options: Any) -> list[Cells]:
    """Who wins, in points from a fair win rate, and how games go. ± is the widest 95% interval's reach."""
    report, fair = simulate(**options), 1 / options["players"]
    seats, leaders, last = report.section("seat"), report.section("leader"), report["last_mover_edge"]
    wins = {
        "Last mover": f"{points(last.value)} {reach([last])}",
        "Seats, first to last": f"{', '.join(points(seat.value - fair) for seat in seats)} {reach(seats)}",
        **{leader.title("en"): points(leader.value - fair) for leader in leaders},
        "Leaders": reach(leaders),
    }
    course = {
        "Rounds": f"{report['rounds'].value:.1f}",
        "Decisions": f"{report['decisions'].value:.0f}",
        "Late tokens": f"{report['late_tokens'].value:.0%}",
        "Margin": f"{report['winning_margin'].value / report['winner_score'].value:.0%}",
        "Contested": f"{report['contested_locations'].value:.0%}",
        "From cards": f"{report['winner_cards'].value:.0%}",
        "From locations": f"{report['winner_locations'].value:.0%}",
        "Broke": f"{report['broke_players'].value:.0%}",
        "Least played": " ".join(f"{f.title('en')} {f.value:.0%}" for f in report.section("used")[:1]),
    }
    return [wins, course]


def styles(players: int, games: int, seed: int, **options: Any) -> list[Cells]:
    """The share of games that a builder wins. Each style has the odd seat, if any, in half of them."""
    shares, reaches = [], []
    for first in (0, 1):
        bots = [STYLES[(first + seat) % 2] for seat in range(players)]
        report = simulate(**options | {"bots": bots}, players=players, games=games // 2, seed=seed + first)
        builder, held = report["bot.builder"], bots.count("builder")
        shares.append(builder.value * held)
        reaches.append((builder.high - builder.low) / 2 * held)
    share = sum(shares) / 2
    return [{"Builder wins": f"{share:.1%} ±{50 * hypot(*reaches):.1f}"}]


def cards(**options: Any) -> list[Cells]:
    report = impact(**options)
    strongest, *_, weakest = report.section("worth_deck")
    verdicts = [figure.verdict for figure in report.cards]
    cells = {
        "Strongest card": f"{strongest.title('en')} {points(strongest.value)} {reach([strongest])}",
        "Weakest card": f"{weakest.title('en')} {points(weakest.value)} {reach([weakest])}",
        **{name.title(): str(verdicts.count(name)) for name in ("strong", "fair", "weak", "inconclusive")},
    }
    return [cells]


def points(share: float) -> str:
    return f"{100 * share:+.1f}".replace("-", "−")


def reach(figures: list[Figure]) -> str:
    return f"±{50 * max(figure.high - figure.low for figure in figures):.1f}"


PARTS = {"table": table, "styles": styles, "cards": cards}


def rows(arguments: argparse.Namespace) -> Iterator[list[Cells]]:
    """For each kind of game, its row of each table."""
    measure = partial(
        PARTS[arguments.part],
        bots=arguments.bots,
        seed=arguments.seed,
        workers=arguments.workers,
        cards=load_cards(arguments.cards) if arguments.cards else None,
        games=arguments.games,
    )
    house = dict(rule.partition("=")[::2] for rule in arguments.rule)
    for length in arguments.lengths:
        rules = Rules.from_mapping({"pile_per_player": PILES[length], **house})
        for players in arguments.players:
            yield [
                {"Game": f"{players}, {length}", **cells} for cells in measure(players=players, rules=rules)
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5, 6])
    parser.add_argument("--lengths", nargs="+", choices=PILES, default=list(PILES))
    parser.add_argument("--games", type=int, default=4000, help="for each row")
    parser.add_argument("--bots", default="greedy", help="not for `styles`")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--rule", action="append", default=[], metavar="K=V")
    parser.add_argument("--cards", metavar="SHEET")
    parser.add_argument("--workers", type=int)
    try:
        for found in zip(*rows(parser.parse_args()), strict=True):
            print(f"| {' | '.join(found[0])} |\n{'|---' * len(found[0])}|")
            print(*[f"| {' | '.join(cells.values())} |" for cells in found], sep="\n", end="\n\n")
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
