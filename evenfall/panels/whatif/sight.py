"""A moment as one reader knows it. The templates get this, and never the moment itself."""

from typing import NamedTuple

from ...engine import Card, View, winners
from ...explore.spot import Knower, Spot


class Sight(NamedTuple):
    """`hands` are the known cards of each, and `row` has None for a location that is not known."""

    view: View
    hands: list[tuple[Card, ...]]
    row: list[Card | None]
    next_draw: Card | None
    is_guess: bool

    @property
    def owners(self) -> list[int | None]:
        return [self.view.holder(site) for site in range(len(self.view.locations))]

    @property
    def winners(self) -> list[int]:
        return winners(self.view)


def sight_of(spot: Spot, knower: Knower) -> Sight:
    """The referee sits with whoever must decide."""
    view = spot.view(knower if isinstance(knower, int) else spot.state.actor)
    hands = [spot.known_hand(seat, knower) for seat in range(len(view.players))]
    is_guess = spot.guessed_for is not None
    return Sight(view, hands, spot.known_locations(knower), spot.known_draw(knower), is_guess)
