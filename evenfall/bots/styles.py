"""The weights that make one greedy bot differ from another. Worth is measured in points."""

from dataclasses import astuple, dataclass, replace


@dataclass(frozen=True)
class Style:
    # What a thing is worth when nothing more is known about it.
    power: float = 1.1
    card: float = 2.6
    card_later: float = 0.15  # more for each turn to come, as cards grow scarcer than power
    last_card: float = 2.7  # in one's last turn
    token: float = 6.4

    # Cards.
    points: float = 1.0
    engine: float = 1.0  # income and other lasting effects
    patience: float = 0.94  # what a turn is worth against the one before it
    use: float = 0.29  # the share of turns in which a situational ability pays
    discount: float = 0.45  # purchases a turn that a discount applies to
    keep: float = 0.67  # the share of a card's profit that discarding it loses
    full: float = 0.43  # what a card is worth to a full hand, against an empty one
    spare: float = 0.7  # what even the worst card is worth as a means to pay, against a fresh one
    sift: float = 0.38  # discarding one's worst card, against drawing a fresh one
    outlay: float = 0.2  # having one card fewer after playing one, likewise
    hold: float = 1.1  # what a card's tokens may gain by waiting for a better moment
    closing: float = 9.2  # drawing the last card, which gives the last word

    # Power.
    saving: float = 0.9  # unspent power, against `power`
    burst: float = 1.3  # saving for the last turn, against saving for any other
    headroom: float = 7.0  # with a smaller reserve, saving wastes some of the next income
    plenty: float = 9.6  # with this much power, saving is worth half
    thrift: float = 2.0  # lower prefers cheap moves to big ones
    stock: float = 19.0  # the fear of running out of tokens

    # Locations.
    land: float = 0.73
    last_land: float = 0.8  # in one's last turn
    wait: float = 0.15  # how much less a token counts for each turn that rivals have to answer it
    rent: float = 1.2  # the share of a location's upkeep that its holder expects to collect
    denial: float = 1.9  # a rival's loss against one's own gain, shared among the rivals
    grip: float = 0.086  # the chance that a location stays as it is now
    swing: float = 12.0  # the worth that rivals may yet spend on a location
    swing_per_turn: float = 0.65
    last_grip: float = 0.55  # the same two in one's last turn
    last_swing: float = 5.9
    margin: float = 0.4  # the share of that spending which a lead should be ready for
    spite: float = 1.0  # removing a rival's token, against placing one's own

    def __reduce__(self) -> tuple[type["Style"], tuple[float, ...]]:
        return Style, astuple(self)


BALANCED = Style()
BUILDER = replace(BALANCED, points=1.4, engine=1.6, use=0.2, land=0.4, last_land=1.0)
CONQUEROR = replace(BALANCED, points=0.85, land=1.15, swing=9.0, hold=0.3, token=8.5, last_land=1.0)
# A newcomer spends freely, thinks little of a full hand, and does not wait for the right moment.
NEWCOMER = replace(
    BALANCED,
    card=0.6, card_later=0.0, last_card=0.3, token=2.0, engine=0.6, hold=0.0, closing=0.0, saving=0.4,
    burst=1.0, land=0.7, wait=0.0, denial=0.5, swing=4.0, last_land=0.7,
)  # fmt: skip
