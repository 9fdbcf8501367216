"""The score."""

from typing import TYPE_CHECKING, NamedTuple

from .reckoning import score_parts

if TYPE_CHECKING:
    from .state import State
    from .view import View


class Score(NamedTuple):
    cards: int
    locations: int
    leader: int

    @property
    def total(self) -> int:
        return self.cards + self.locations + self.leader


def scores(table: "State | View") -> list[Score]:
    return [Score(*parts) for parts in score_parts(table)]


def totals(table: "State | View") -> list[int]:
    return [cards + locations + leader for cards, locations, leader in score_parts(table)]


def winners(table: "State | View") -> list[int]:
    final = totals(table)
    best = max(final)
    return [seat for seat, total in enumerate(final) if total == best]
