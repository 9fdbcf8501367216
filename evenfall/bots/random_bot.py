"""The bot that picks any legal move."""

from random import Random

from ..engine import Move, View
from .table import nothing_to_choose


class RandomBot:
    def __init__(self, seed: int | None = None) -> None:
        # Of `Random`'s methods, only `random` promises the same numbers on every Python.
        self._random = Random(seed).random

    def choose(self, view: View) -> Move:
        legal = view.legal
        if not legal:
            raise nothing_to_choose(view)
        return legal[int(self._random() * len(legal))]
