"""How soon the what-if page has a first chance to show, from a game's first move, without a browser.

python benchmarks/first_estimate.py
"""

import time

from evenfall import Game, Rules
from evenfall.engine.rules import SHORT_GAME_PILE
from evenfall.panels.whatif import WhatIf

POLL_SECONDS = 0.15


def seconds_until_shown(game: Game) -> float:
    started = time.perf_counter()
    page = WhatIf(game)
    page.open_at()
    while "data-chance" not in page.html:
        if page.notice:
            raise SystemExit(page.notice.lines[0].say("en"))
        time.sleep(POLL_SECONDS)
        page.act("poll")
    page.close()
    return time.perf_counter() - started


def main() -> None:
    print("| players | pile | seconds |\n|---|---|---|")
    for players, pile in ((2, None), (6, None), (2, SHORT_GAME_PILE)):
        seconds = seconds_until_shown(Game(players, 1, rules=Rules(pile_per_player=pile)))
        print(f"| {players} | {'short' if pile else 'full'} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
