"""What the greedy bots read of a table. A view has it all, and so has a state: playouts need no views."""

from collections.abc import Sequence
from typing import Protocol

from ..engine import Move, Rules, View, scoring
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
    def placements(self) -> int: ...
    @property
    def readied(self) -> int: ...
    @property
    def step(self) -> Step | None: ...
    @property
    def left(self) -> int: ...


def nothing_to_choose(view: View) -> InputError:
    if view.is_over:
        return fault("bots.game_over")
    return fault("bots.not_to_move", seat=view.actor)
