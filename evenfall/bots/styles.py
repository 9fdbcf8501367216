"""The weights that make one greedy bot differ from another. Worth is measured in points.

`benchmarks/fit_greedy.py` fits the defaults. They work together, so one alone means little.
"""

from dataclasses import astuple, dataclass, replace

_IN_POINTS = (
    "power", "card", "last_turn_card", "token", "held_tokens", "last_draw", "token_shortage",
    "rival_spending", "closing_spending", "last_turn_spending",
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    # What a thing is worth when nothing more is known about it.
    power: float = 1.6
    card: float = 9.9
    last_turn_card: float = 3.0
    token: float = 14.0

    # Cards.
    points: float = 1.0
    lasting_effects: float = 5.8  # such as income
    next_turn: float = 0.91  # against this one
    use_rate: float = 0.31  # the share of turns in which a situational ability pays
    condition: float = 0.3  # the share of a condition's points that one more of what it counts brings
    discard_loss: float = 0.2  # the share of a card's profit that discarding it loses
    last_draw: float = 13.0  # drawing the last card, which gives the last word
    held_tokens: float = 1.2  # what a card's tokens may gain by waiting for a better moment
    # These four are against `card`.
    card_in_full_hand: float = 0.099
    worst_card: float = 0.6
    forced_discard: float = 2.8  # more for a discard that no draw makes up for
    thinner_hand: float = 2.6  # having one card fewer after playing one

    # Power.
    saved_power: float = 1.4  # against `power`
    roomy_reserve: float = 8.1  # with a smaller one, saving wastes some of the next income
    plenty_of_power: float = 9.9  # with this much, saving is worth half
    big_moves: float = 3.5  # lower prefers cheap moves
    token_shortage: float = 32.0  # the fear of running out

    # Locations. `closing` is one's last turn before a location closes.
    location: float = 0.39
    closing_location: float = 2.0
    last_turn_location: float = 1.3
    early_token: float = 0.19  # how much less it counts for each turn that rivals have to answer it
    location_income: float = 1.7  # the share of it that the holder expects to collect
    rival_loss: float = 2.2  # against one's own gain, shared among the rivals
    no_answer: float = 0.16  # the chance that a location stays as it is now
    last_turn_no_answer: float = 0.36  # also when it is closing
    rival_spending: float = 16.5  # the worth that rivals may yet spend on a location
    closing_spending: float = 8.0
    last_turn_spending: float = 3.9

    def scaled(self, by: float) -> "Style":
        """The same style for a set in which everything scores `by` times as much."""
        return replace(self, **{name: getattr(self, name) * by for name in _IN_POINTS})

    def __reduce__(self) -> tuple[type["Style"], tuple[float, ...]]:
        return Style, astuple(self)


BALANCED = Style()
BUILDER = replace(
    BALANCED, points=1.5, lasting_effects=7.5, location=0.25, closing_location=1.4, last_turn_location=1.0
)
CONQUEROR = replace(
    BALANCED, points=0.7, lasting_effects=3.5, location=0.55, closing_location=2.6, last_turn_location=1.5
)
# A newcomer spends freely, thinks little of a full hand, and does not wait for the right moment.
NEWCOMER = Style(
    power=1.1, card=0.6, last_turn_card=0.3, token=2.0, lasting_effects=0.6, discard_loss=0.67,
    thinner_hand=0.2, held_tokens=0.0, last_draw=0.0, saved_power=0.4, big_moves=2.0, location=0.7,
    closing_location=0.7, last_turn_location=0.7, early_token=0.0, rival_loss=0.5, rival_spending=4.0,
    closing_spending=4.0,
)  # fmt: skip
