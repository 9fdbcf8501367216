"""Control of locations, and the score."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .cards import Card


class Score(NamedTuple):
    cards: int
    locations: int
    leader: int

    @property
    def total(self) -> int:
        return self.cards + self.locations + self.leader


class PlayArea(Protocol):
    @property
    def leader(self) -> Card: ...
    @property
    def in_play(self) -> tuple[Card, ...]: ...
    @property
    def stations(self) -> tuple[tuple[Card, int], ...]: ...


class Table(Protocol):
    """What scoring needs. A state and a view both have it."""

    @property
    def players(self) -> Sequence[PlayArea]: ...
    @property
    def locations(self) -> tuple[Card | None, ...]: ...
    @property
    def tokens(self) -> Sequence[tuple[int, ...]]: ...


def controller(tokens: tuple[int, ...]) -> int | None:
    most = max(tokens)
    return tokens.index(most) if tokens.count(most) == 1 else None


def tokens_to_lead(tokens: tuple[int, ...], seat: int) -> int:
    """How many more tokens would give this seat control; 0 if it has it."""
    best_rival = max(tokens[:seat] + tokens[seat + 1 :])
    return max(0, best_rival + 1 - tokens[seat])


def count(table: Table, seat: int, thing: str) -> int:
    """How many of one of `ability.THINGS` a seat has."""
    if thing == "location":
        return sum([controller(tokens) == seat for tokens in table.tokens])
    if thing == "foothold":
        return sum([tokens[seat] > 0 for tokens in table.tokens])
    player = table.players[seat]
    if thing == "stationed unit":
        return len(player.stations)
    units = sum([card.type == "unit" for card in player.in_play])
    structures = len(player.in_play) - units
    if thing == "pair":
        return min(units, structures)
    return units if thing == "unit" else structures


def scores(table: Table) -> list[Score]:
    location_points = [0] * len(table.players)
    for location, tokens in zip(table.locations, table.tokens, strict=True):
        if location is not None and (owner := controller(tokens)) is not None:
            location_points[owner] += location.points
    result = []
    for seat, player in enumerate(table.players):
        scoring = player.leader.ability.score
        leader = scoring.points * count(table, seat, scoring.per) if scoring else 0
        result.append(Score(sum([card.points for card in player.in_play]), location_points[seat], leader))
    return result


def winners(table: Table) -> list[int]:
    totals = [score.total for score in scores(table)]
    best = max(totals)
    return [seat for seat, total in enumerate(totals) if total == best]
