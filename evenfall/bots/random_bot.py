"""The bot that picks any legal move."""

from random import Random

from ..engine import Move, View


class RandomBot:
    def __init__(self, seed: int | None = None) -> None:
        # Of `Random`'s methods, only `random` promises the same numbers on every Python.
        self._random = Random(seed).random

    def choose(self, view: View) -> Move:
        return view.legal[int(self._random() * len(view.legal))]
