"""What a card does, as data. `evenfall.cards` makes these from a sheet's text."""

from operator import add
from typing import NamedTuple

TYPES = ("unit", "structure", "spell", "location", "leader")
VERBS = ("gain", "draw", "discard", "place", "remove", "move", "recall", "ready")
VERBS_WITH_HERE = ("place", "remove")
TRIGGERS = ("spell", "place", "remove")
THINGS = ("unit", "structure", "location", "foothold", "pair", "stationed unit")


class Cost(NamedTuple):
    power: int = 0
    cards: int = 0


FREE = Cost()


class Effect(NamedTuple):
    verb: str
    amount: int
    here: bool = False
    per: str | None = None


class Lasting(NamedTuple):
    """Modifiers that hold while a card is in play. The first four are discounts."""

    unit: int = 0
    structure: int = 0
    spell: int = 0
    location: int = 0
    hand_limit: int = 0
    draw: int = 0
    guard: int = 0

    def plus(self, other: "Lasting") -> "Lasting":
        return tuple.__new__(Lasting, map(add, self, other))


NOTHING_LASTING = Lasting()


class Scoring(NamedTuple):
    points: int
    per: str


class Ability(NamedTuple):
    play: tuple[Effect, ...] = ()
    activate: tuple[Effect, ...] = ()
    activate_cost: Cost = FREE
    upkeep: tuple[Effect, ...] = ()
    place: tuple[Effect, ...] = ()
    react: tuple[Effect, ...] = ()
    react_to: str | None = None
    react_cost: Cost = FREE
    always: Lasting = NOTHING_LASTING
    score: Scoring | None = None

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.play + self.activate + self.upkeep + self.place + self.react

    @property
    def says_here(self) -> bool:
        return bool(self.always.guard) or any(effect.here for effect in self.effects)

    @property
    def only_gains(self) -> bool:
        """Activating is free, gives only power, and gives up no chance to react."""
        gains = all(effect.verb == "gain" for effect in self.activate)
        return bool(self.activate) and gains and self.activate_cost == FREE and not self.react
