"""CPU seconds for a review, a hint and what the what-if page does unasked. `greedy` plays the games.

python benchmarks/coach.py
"""

from collections.abc import Callable
from time import process_time

from evenfall import Game, Rules
from evenfall.bots import make_bot
from evenfall.cards import shipped_cards
from evenfall.engine import CardSet
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.explore import hint, review
from evenfall.panels.whatif import WhatIf


def tenfold() -> CardSet:
    designs = shipped_cards().designs
    return CardSet(
        [
            one if one.type in ("location", "leader") else one._replace(copies=10 * one.copies)
            for one in designs
        ]
    )


GAMES: dict[str, Callable[[], Game]] = {
    "full, for two": lambda: Game(2, 1),
    "short, for two": lambda: Game(2, 1, rules=Rules(pile_per_player=SHORT_GAME_PILE)),
    "full, for six": lambda: Game(6, 1),
    "ten times the copies": lambda: Game(2, 1, tenfold()),
    "`draw` and `hand_limit` 999": lambda: Game(2, 1, rules=Rules(draw=999, hand_limit=999)),
    "the example set, for two": lambda: Game(2, 1, shipped_cards("example")),
}


def measure(game: Game) -> list[float]:
    started = process_time()
    hint(game.view(game.to_move))
    hinted = process_time()
    page = WhatIf(game)
    page.open_at()
    page.settle()
    page.close()
    figures = [hinted - started, process_time() - hinted]

    bot = make_bot("greedy", 1)
    while (seat := game.to_move) is not None:
        game.play(bot.choose(game.view(seat)))
    started = last = process_time()
    first = longest = 0.0
    for so_far in review.steps(game, seats=[0]):
        longest, last = max(longest, process_time() - last), process_time()
        first = first or (last - started if so_far else 0)
    return [*figures, first, longest, last - started]


def main() -> None:
    print("| game | first hint | what-if, unasked | review: first chart | longest step | whole |")
    print("|---|---|---|---|---|---|")
    for name, deal in GAMES.items():
        print(f"| {name} | " + " | ".join(f"{seconds:.1f}" for seconds in measure(deal())) + " |", flush=True)


if __name__ == "__main__":
    main()
