"""The weights that make one greedy bot differ from another. Worth is measured in points."""

from typing import NamedTuple


class Style(NamedTuple):
    # What a thing is worth when nothing more is known about it.
    power: float = 0.85
    card: float = 0.8
    token: float = 2.0

    # Cards.
    points: float = 1.0
    engine: float = 1.0  # income and other lasting effects
    patience: float = 0.88  # what a turn is worth against the one before it
    use: float = 0.5  # the share of turns in which a situational ability pays
    discount: float = 0.5  # purchases a turn that a discount applies to
    keep: float = 0.5  # the share of a card's profit that discarding it loses

    # Power.
    saving: float = 0.8  # unspent power, against `power`
    plenty: float = 10.0  # at this much power in hand, saving is worth half
    thrift: float = 2.0  # lower prefers cheap moves to big ones
    stock: float = 20.0  # the fear of running out of tokens

    # Locations.
    land: float = 1.0
    rent: float = 0.5  # the share of a location's upkeep that its holder expects to collect
    denial: float = 0.9  # a rival's loss against one's own gain, shared among the rivals
    grip: float = 0.25  # the chance that a location stays as it is now
    swing: float = 3.0  # the worth that rivals may yet spend on a location
    swing_per_turn: float = 0.6
    last_grip: float = 0.35
    last_swing: float = 3.0


BALANCED = Style()
BUILDER = BALANCED._replace(engine=1.3, points=1.15, land=0.65)
CONQUEROR = BALANCED._replace(engine=0.85, points=0.8, land=1.5)
