"""How the board fills, round by round. A game that has ended keeps its last board in the later rounds."""

from collections.abc import Iterable
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from .playing import Playthrough
from .tally import Key, Sums, Tally

MOST_ROUNDS = 100


class Round(NamedTuple):
    """Averages as a round ends. `ending` and `over` are the shares of games that have come so far."""

    round: int
    tokens: float
    open: float
    controlled: float
    contested: float
    ending: float
    over: float


def round_sums(games: Iterable[Playthrough]) -> dict[Key, Sums]:
    """Each round's sums are of what changed in it."""
    changes: dict[int, list[tuple[int, ...]]] = {}
    for played in games:
        if played.state.to_move is None:
            before: tuple[int, ...] = (0,) * (len(Round._fields) - 1)
            for number, board in [*played.boards, (played.state.round, played.board())]:
                changes.setdefault(min(number, MOST_ROUNDS), []).append(tuple(map(sub, board, before)))
                before = board
    return {
        ("round", str(number)): Sums(len(rows), tuple(map(sum, zip(*rows, strict=True))), ())
        for number, rows in changes.items()
    }


def rounds_of(tally: Tally) -> list[Round]:
    changes = sorted((int(number), sums) for number, sums in tally.group("round").items())
    games = sum(sums.totals[-1] for _, sums in changes)
    levels = accumulate((sums for _, sums in changes), Sums.plus)
    return [
        Round(number, *(total / games for total in level.totals))
        for (number, _), level in zip(changes, levels, strict=True)
    ]
