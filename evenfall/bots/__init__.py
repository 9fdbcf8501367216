"""Given a view, choose a move."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ..engine import Move, View
from ..errors import checked_seed, excerpt, fault, suggestion
from .casual import CasualBot, GentleBot
from .greedy import GreedyBot
from .random_bot import RandomBot
from .search import NORMAL, SearchBot
from .styles import BUILDER, CONQUEROR

__all__ = ["BOTS", "Bot", "GentleBot", "GreedyBot", "SearchBot", "make_bot"]


class Bot(Protocol):
    def choose(self, view: View) -> Move: ...


BOTS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "builder": partial(GreedyBot, style=BUILDER),
    "conqueror": partial(GreedyBot, style=CONQUEROR),
    "search": SearchBot,
    "gentle": GentleBot,
    "easy": CasualBot,
    "normal": partial(SearchBot, budget=NORMAL),
    "hard": SearchBot,
}


def make_bot(name: str, seed: int | None = None) -> Bot:
    """The same name, seed and views give the same moves."""
    if name not in BOTS:
        raise fault("input.unknown_bot", name=excerpt(name), hint=suggestion(name, BOTS))
    return BOTS[name](None if seed is None else checked_seed(seed))
