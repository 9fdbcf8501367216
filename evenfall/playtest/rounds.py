"""How the board fills, round by round. A game that has ended keeps its last board in the later rounds."""

from itertools import accumulate
from typing import Final, NamedTuple

from .playing import Playthrough
from .tally import Key, Sums, Tally

MOST_ROUNDS: Final = 100


class Round(NamedTuple):
    """Averages as a round ends. `ending` and `over` are the shares of games that have come so far."""

    round: int
    tokens: float
    open: float
    controlled: float
    contested: float
    ending: float
    over: float


class RoundSums:
    """Each round's sums are of what changed in it. It takes finished games."""

    def __init__(self) -> None:
        self._rounds: dict[int, list[int]] = {}  # how many games, then the sums

    def add(self, played: Playthrough) -> None:
        last = played.board()
        before: tuple[int, ...] = (0,) * len(last)
        for number, board in [*played.boards, (played.state.round, last)]:
            sums = self._rounds.setdefault(min(number, MOST_ROUNDS), [0] * (1 + len(last)))
            sums[0] += 1
            for place, now in enumerate(board):
                sums[1 + place] += now - before[place]
            before = board

    def sums(self) -> dict[Key, Sums]:
        return {("round", str(number)): Sums(row[0], (*row[1:],), ()) for number, row in self._rounds.items()}


def rounds_of(tally: Tally) -> list[Round]:
    changes = sorted((int(number), sums) for number, sums in tally.group("round").items())
    games = sum(sums.totals[-1] for _, sums in changes)
    levels = accumulate([sums for _, sums in changes], Sums.plus)
    return [
        Round(number, *[total / games for total in level.totals])
        for (number, _), level in zip(changes, levels, strict=True)
    ]
