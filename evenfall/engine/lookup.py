"""Where things are on a table, and who has the most of a row of numbers."""

from typing import TYPE_CHECKING

from .ability import Filter
from .cards import Card

if TYPE_CHECKING:
    from .state import State
    from .view import View


def controller(tokens: tuple[int, ...]) -> int | None:
    """By tokens alone. `reckoning.holder` also knows the cards that count for control."""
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


def seats_from(table: "State | View", first: int) -> list[int]:
    seats = len(table.players)
    return [(first + after) % seats for after in range(seats)]


def open_sites(table: "State | View") -> list[int]:
    return [site for site, location in enumerate(table.locations) if location is not None]


def is_closed(table: "State | View", site: int) -> bool:
    return bool(table.marks.closed >> site & 1)


def turn_number(table: "State | View") -> int:
    return (table.round - 1) * len(table.players) + table.turn


def counters_on(table: "State | View", card: Card | None) -> int:
    for holder, counters in table.marks.counters:
        if holder is card:
            return counters
    return 0


def owner_of(table: "State | View", card: Card) -> int | None:
    for seat in range(len(table.players)):
        if card in table.players[seat].in_play:
            return seat
    return None


def site_of(table: "State | View", card: Card | None) -> int | None:
    """A Location's own site, or a Unit's station. A Unit that has just left play still knows its last."""
    if card is None:
        return None
    if card.type == "location":
        return table.locations.index(card) if card in table.locations else None
    for seat in range(len(table.players)):
        for unit, site in table.players[seat].stations:
            if unit is card:
                return site
    for unit, last in table.progress.fallen:
        if unit is card:
            return last
    return None


def is_printed_as(card: Card, only: Filter) -> bool:
    """The part of a filter that does not depend on the table."""
    if only.type and card.type != only.type:
        return False
    value = card.points if only.measure == "points" else card.power_cost
    return (only.least is None or value >= only.least) and (only.most is None or value <= only.most)
