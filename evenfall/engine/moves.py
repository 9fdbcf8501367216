"""Moves and their notation."""

from functools import lru_cache
from typing import Final


class Move(str):
    """A move is its own notation, already split: `remove ford 1` has verb, target and extra."""

    __slots__ = ("extra", "target", "verb")
    verb: str
    target: str
    extra: str

    def __new__(cls, notation: str) -> "Move":
        move = super().__new__(cls, notation)
        move.verb, move.target, move.extra = [*notation.split(maxsplit=2), "", "", ""][:3]
        return move

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


END: Final = Move("end")
PASS: Final = Move("pass")
DONE: Final = Move("done")


@lru_cache(maxsize=8192)
def two_part_move(verb: str, target: str, extra: str | int) -> Move:
    return Move(f"{verb} {target} {extra}")
