"""What the greedy bots read of a table. A view has it all; so has a state, which spares playouts the views."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from ..engine import Card, Move, Rules, View, scoring
from ..engine.ability import Lasting
from ..engine.cards import Step
from ..errors import InputError, fault


class Seat(scoring.PlayArea, Protocol):
    @property
    def power(self) -> int: ...
    @property
    def reserve(self) -> int: ...
    @property
    def exhausted(self) -> int: ...
    @property
    def lasting(self) -> Lasting: ...


class Table(scoring.Table, Protocol):
    """Nothing here is secret."""

    @property
    def players(self) -> Sequence[Seat]: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def legal(self) -> tuple[Move, ...]: ...
    @property
    def actor(self) -> int: ...
    @property
    def turn(self) -> int: ...
    @property
    def turns_left(self) -> int | None: ...
    @property
    def readied(self) -> int: ...
    @property
    def step(self) -> Step | None: ...
    @property
    def left(self) -> int: ...


@lru_cache(maxsize=16384)
def leads(tokens: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's tokens on a location, less those of its strongest rival there."""
    second, first = sorted(tokens)[-2:]
    return tuple([own - (second if own == first else first) for own in tokens])


def station(player: Seat, unit: Card | None) -> int | None:
    for card, site in player.stations:
        if card is unit:
            return site
    return None


def nothing_to_choose(view: View) -> InputError:
    if view.is_over:
        return fault("bots.game_over")
    return fault("bots.not_to_move", seat=view.actor)
