"""Given a view, choose a move."""

from collections.abc import Callable
from typing import Protocol

from ..engine import Move, View
from ..errors import excerpt, fault, suggestion
from .random_bot import RandomBot

__all__ = ["BOTS", "Bot", "make_bot"]


class Bot(Protocol):
    def choose(self, view: View) -> Move: ...


BOTS: dict[str, Callable[[int | None], Bot]] = {"random": RandomBot}


def make_bot(name: str, seed: int | None = None) -> Bot:
    """The same name, seed and views give the same moves."""
    if name not in BOTS:
        raise fault("input.unknown_bot", name=excerpt(name), hint=suggestion(name, BOTS))
    return BOTS[name](seed)
