"""Who would win, told from what lies open on the table, without playing on.

`appraise` is the coach's only judge of positions. A better one can take its place as any `Appraiser`.
"""

from collections.abc import Callable
from functools import lru_cache
from math import exp, fsum, sqrt

from ..bots.prices import Prices, price_book_for
from ..bots.styles import BALANCED
from ..engine import Card, State
from ..engine.reckoning import score_parts

# Given a table at the start of a turn, each seat's chance.
Appraiser = Callable[[State], tuple[float, ...]]

# Fitted by `python benchmarks/appraisal.py`.
WEIGHTS = {
    "points": 0.0792,
    "locations": 0.00298,
    "cards_to_come": 0.00222,
    "leader_to_come": -0.00672,
    "power": -0.0199,
    "hand": 0.43,
    "placed": 0.1,
    "has_turn": -0.0689,
}


def appraise(state: State) -> tuple[float, ...]:
    strengths = [
        fsum([weight * asset for weight, asset in zip(WEIGHTS.values(), row, strict=True)])
        for row in assets(state)
    ]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    # Rounded, since the last digit of `exp` differs between machines.
    return tuple([round(each / fsum(odds), 9) for each in odds])


def assets(state: State) -> list[list[float]]:
    """By seat, in the order of `WEIGHTS`. The more rounds there are to go, the less each counts."""
    seats, book = len(state.players), price_book_for(state.cards, BALANCED)
    rounds = turns_to_go(state) / seats
    prices = book.prices(seats, max(1, int(rounds)), 0)
    point = book.style.power / BALANCED.power  # how richly this set scores
    rows = []
    for seat, (player, (cards, locations, leader)) in enumerate(
        zip(state.players, score_parts(state), strict=True)
    ):
        held = locations - player.points[1]
        row = (
            (cards + leader + player.points[1]) / point,
            held / point,
            fsum([_to_come(prices, card) for card in player.in_play]) / point,
            _to_come(prices, player.leader) / point,
            player.power,
            min(len(player.hand), state.rules.hand_limit + player.lasting.hand_limit),
            sum([tokens[seat] for tokens in state.tokens]),
            seat == state.turn,
        )
        rows.append([asset / sqrt(1 + rounds) for asset in row])
    return rows


def turns_to_go(state: State) -> int:
    """After this one. It is a guess until the end is triggered."""
    if state.turns_left is not None:
        return state.turns_left
    draws = state.rules.draw + price_book_for(state.cards, BALANCED).extra_draws
    return len(state.players) + int(len(state.pile) / draws)


@lru_cache(maxsize=8192)
def _to_come(prices: Prices, card: Card) -> float:
    return prices.in_play(card) - prices.style.points * card.points
