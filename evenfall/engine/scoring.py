"""Control of locations, and the score."""

from typing import TYPE_CHECKING, NamedTuple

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


def controller(tokens: tuple[int, ...]) -> int | None:
    most, owner = -1, -1
    for seat, held in enumerate(tokens):
        if held > most:
            most, owner = held, seat
        elif held == most:
            owner = -1
    return None if owner < 0 else owner


def tokens_to_lead(tokens: tuple[int, ...], seat: int) -> int:
    """How many more tokens would give this seat control; 0 if it has it."""
    best_rival = max(tokens[:seat] + tokens[seat + 1 :])
    return max(0, best_rival + 1 - tokens[seat])


def count(table: "State | View", seat: int, thing: str) -> int:
    """How many of one of `ability.THINGS` a seat has."""
    found = 0
    if thing == "location" or thing == "foothold":
        for tokens in table.tokens:
            if tokens[seat] and (thing == "foothold" or controller(tokens) == seat):
                found += 1
        return found
    player = table.players[seat]
    if thing == "stationed unit":
        return len(player.stations)
    for card in player.in_play:
        if card.is_unit:
            found += 1
    structures = len(player.in_play) - found
    if thing == "pair":
        return min(found, structures)
    return found if thing == "unit" else structures


def scores(table: "State | View") -> list[Score]:
    return [Score(*parts) for parts in _score_parts(table)]


def totals(table: "State | View") -> list[int]:
    return [cards + locations + leader for cards, locations, leader in _score_parts(table)]


def _score_parts(table: "State | View") -> list[tuple[int, int, int]]:
    location_points = [0] * len(table.players)
    for site, location in enumerate(table.locations):
        if location is not None and (owner := controller(table.tokens[site])) is not None:
            location_points[owner] += location.points
    parts = []
    for seat in range(len(table.players)):
        player, card_points = table.players[seat], 0
        for card in player.in_play:
            card_points += card.points
        scoring = player.leader.ability.score
        leader = 0 if scoring is None else scoring.points * count(table, seat, scoring.per)
        parts.append((card_points, location_points[seat], leader))
    return parts


def winners(table: "State | View") -> list[int]:
    final = totals(table)
    best = max(final)
    return [seat for seat, total in enumerate(final) if total == best]
