"""The weights that make one greedy bot differ from another. Worth is measured in points.

The defaults were fitted by self-play over many card sets. They work together, so one alone means little.
"""

from dataclasses import astuple, dataclass, replace

_IN_POINTS = (
    "power", "card", "card_later", "last_card", "token", "hold", "closing", "stock",
    "swing", "swing_per_turn", "last_swing",
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    # What a thing is worth when nothing more is known about it.
    power: float = 1.6
    card: float = 9.1
    card_later: float = 0.2  # more for each turn to come, as cards grow scarcer than power
    last_card: float = 3.0  # in one's last turn
    token: float = 14.0

    # Cards.
    points: float = 1.0
    engine: float = 5.8  # income and other lasting effects
    patience: float = 0.91  # what a turn is worth against the one before it
    use: float = 0.31  # the share of turns in which a situational ability pays
    discount: float = 1.3  # purchases a turn that a discount applies to
    keep: float = 0.2  # the share of a card's profit that discarding it loses
    full: float = 0.099  # what a card is worth to a full hand, against an empty one
    spare: float = 0.94  # what even the worst card is worth as a means to pay, against a fresh one
    sift: float = 0.6  # discarding one's worst card, against drawing a fresh one
    toll: float = 2.8  # more for a discard that no draw makes up for, likewise
    outlay: float = 2.6  # having one card fewer after playing one, likewise
    hold: float = 1.2  # what a card's tokens may gain by waiting for a better moment
    closing: float = 13.0  # drawing the last card, which gives the last word

    # Power.
    saving: float = 1.4  # unspent power, against `power`
    burst: float = 1.1  # saving for the last turn, against saving for any other
    headroom: float = 8.1  # with a smaller reserve, saving wastes some of the next income
    plenty: float = 9.9  # with this much power, saving is worth half
    thrift: float = 3.5  # lower prefers cheap moves to big ones
    stock: float = 32.0  # the fear of running out of tokens

    # Locations.
    land: float = 0.39
    last_land: float = 1.3  # in one's last turn
    wait: float = 0.19  # how much less a token counts for each turn that rivals have to answer it
    rent: float = 1.7  # the share of a location's upkeep that its holder expects to collect
    denial: float = 2.2  # a rival's loss against one's own gain, shared among the rivals
    unchanged: float = 0.16  # the chance that a location stays as it is now
    swing: float = 16.0  # the worth that rivals may yet spend on a location
    swing_per_turn: float = 0.1
    last_unchanged: float = 0.36  # the same two in one's last turn
    last_swing: float = 3.9
    margin: float = 1.2  # the share of that spending which a lead should be ready for
    spite: float = 1.1  # removing a rival's token, against placing one's own

    def scaled(self, by: float) -> "Style":
        """The same style for a set in which everything scores `by` times as much."""
        return replace(self, **{name: getattr(self, name) * by for name in _IN_POINTS})

    def __reduce__(self) -> tuple[type["Style"], tuple[float, ...]]:
        return Style, astuple(self)


BALANCED = Style()
BUILDER = replace(BALANCED, points=1.5, engine=7.5, land=0.25, last_land=1.0)
CONQUEROR = replace(BALANCED, points=0.7, engine=3.5, land=0.55, last_land=1.5)
# A newcomer spends freely, thinks little of a full hand, and does not wait for the right moment.
NEWCOMER = Style(
    power=1.1, card=0.6, card_later=0.0, last_card=0.3, token=2.0, engine=0.6, discount=0.45, keep=0.67,
    outlay=0.2, hold=0.0, closing=0.0, saving=0.4, burst=1.0, thrift=2.0, land=0.7, wait=0.0, denial=0.5,
    swing=4.0, last_land=0.7, margin=0.4,
)  # fmt: skip
