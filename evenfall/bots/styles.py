"""The weights that make one greedy bot differ from another. Worth is measured in points."""

from typing import NamedTuple


class Style(NamedTuple):
    # What a thing is worth when nothing more is known about it.
    power: float = 0.85
    card: float = 0.6
    card_later: float = 0.08  # more for each turn to come, as cards grow scarcer than power
    token: float = 2.0

    # Cards.
    points: float = 1.0
    engine: float = 1.0  # income and other lasting effects
    patience: float = 0.88  # what a turn is worth against the one before it
    use: float = 0.5  # the share of turns in which a situational ability pays
    discount: float = 0.5  # purchases a turn that a discount applies to
    keep: float = 0.5  # the share of a card's profit that discarding it loses
    hold: float = 0.3  # what a Spell may gain by waiting for a better moment
    closing: float = 3.0  # drawing the last card, which gives the last word

    # Power.
    saving: float = 0.8  # unspent power, against `power`
    plenty: float = 10.0  # with this much power, saving is worth half
    thrift: float = 2.0  # lower prefers cheap moves to big ones
    stock: float = 20.0  # the fear of running out of tokens

    # Locations.
    land: float = 1.0
    wait: float = 0.05  # how much less a token counts for each turn that rivals have to answer it
    rent: float = 0.5  # the share of a location's upkeep that its holder expects to collect
    denial: float = 0.9  # a rival's loss against one's own gain, shared among the rivals
    grip: float = 0.25  # the chance that a location stays as it is now
    swing: float = 3.0  # the worth that rivals may yet spend on a location
    swing_per_turn: float = 0.6
    last_grip: float = 0.35  # the same two in one's last turn
    last_swing: float = 3.0
    margin: float = 0.3  # the share of that spending which a lead should be ready for
    spite: float = 1.0  # removing a rival's token, against placing one's own


BALANCED = Style()
BUILDER = BALANCED._replace(engine=1.3, points=1.15, land=0.65)
CONQUEROR = BALANCED._replace(engine=0.85, points=0.8, land=1.5)
