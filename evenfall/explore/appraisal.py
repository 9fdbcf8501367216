"""Who would win, as a trained bot tells it from the table, without playing on."""

from statistics import fmean

from ..bots import LearnedBot
from ..engine import State
from .spot import Knower, Spot

_DEALS = 8


def knows_table(judge: LearnedBot, state: State) -> bool:
    return judge.knows(state.cards, len(state.players), state.rules)


def first_look(spot: Spot, knower: Knower, judge: LearnedBot) -> tuple[float, ...]:
    """Each seat's chance, over a few guesses at the hands that the knower cannot see."""
    guesses = [judge.brain.appraise(spot.deal(knower, number)) for number in range(_DEALS)]
    return tuple(map(fmean, zip(*guesses, strict=True)))
