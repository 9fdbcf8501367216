"""How long a new game is likely to take, from a few that bots play as the form is drawn."""

import time
from functools import lru_cache

from ...bots import make_bot
from ...engine import CardSet, Rules
from ...game import Game
from ...i18n import Phrase
from ...match import Seat
from ...playtest.setups import DEFAULT_PACE
from .new_game import USUAL_BOT

_GAMES, _ENOUGH_MOVES = 6, 1000
_MOST_SECONDS = 0.25  # of processor time, which only a very large set needs
_BOT_PACE = 1  # the seconds for which the table shows a bot's move


def likely_minutes(seats: list[Seat], cards: CardSet, rules: Rules) -> Phrase:
    moves, is_whole = _moves_in_a_game(len(seats), cards, rules)
    pace = sum(_BOT_PACE if seat.bot else DEFAULT_PACE for seat in seats) / len(seats)
    minutes = 5 * max(1, round(moves * pace / 300))
    return Phrase("setup.minutes" if is_whole else "setup.more_minutes", n=minutes, pace=round(DEFAULT_PACE))


@lru_cache(maxsize=32)
def _moves_in_a_game(players: int, cards: CardSet, rules: Rules) -> tuple[float, bool]:
    """The average, or else how far the first game got in the time, and False."""
    lengths: list[int] = []
    deadline = time.thread_time() + _MOST_SECONDS
    while len(lengths) < _GAMES and sum(lengths) < _ENOUGH_MOVES:
        game, bot = Game(players, len(lengths), cards, rules), make_bot(USUAL_BOT, 0)
        while not game.is_over:
            if time.thread_time() > deadline:
                return (sum(lengths) / len(lengths), True) if lengths else (len(game.moves), False)
            game.play(bot.choose(game.view(game.to_move)))
        lengths.append(len(game.moves))
    return sum(lengths) / len(lengths), True
