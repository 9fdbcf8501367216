"""The games that a search plays. They are `impact`'s lotteries, so that fair means the same in both.

For one card, a deal without it says nothing about any version of it. So each version plays only deals that
have the card, the other deals are played once for all versions, and the two are weighed by their chances.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import comb

from ...engine import CardSet, Design, State, deal
from ...stepwise import Steps
from ..experiments import play
from ..intervals import ratio
from ..measures import Usage, readings_of
from ..setups import Setup
from ..tally import Readings, Sums, Tally, summed
from ..trials import HeadStart, draw_readings
from ..worth import kind_of, worths
from .outcomes import Estimate

# Another deal for the same game number. It is a multiple of every number of players, so the bots sit alike.
_ANOTHER_DEAL = 60 * 2**32


def with_designs(setup: Setup, *changed: Design) -> Setup:
    by_id = {design.id: design for design in changed}
    return setup._replace(designs=tuple(by_id.get(design.id, design) for design in setup.designs))


def chances(setup: Setup, design: Design) -> tuple[Fraction, float]:
    """The chance that a deal has the design, and how many copies a deal has on average."""
    state = deal(setup.players, 0, setup.cards, setup.rules)
    dealt = len(_dealt(state, design))
    in_all = sum(other.copies for other in setup.designs if kind_of(other) == kind_of(design))
    missing = Fraction(comb(in_all - design.copies, dealt), comb(in_all, dealt))
    return 1 - missing, design.copies * dealt / in_all


def one_card(design: Design, is_dealt: bool | None, setup: Setup, numbers: range) -> Steps[Tally]:
    """On deals that have the design, that lack it, or with None on any."""
    cards, usage, readings = setup.cards, Usage(), []
    for first in numbers:
        for number in count(first, _ANOTHER_DEAL):
            if is_dealt is None or is_dealt == (design.id in _dealt(_deal(setup, cards, number), design)):
                break
            yield None
        lot = HeadStart(setup.deal_seed(number)) if design.type == "location" else None
        played = yield from play(setup, cards, number, notes_cards=not lot, head_start=lot)
        readings.append(lot.readings(played) if lot else draw_readings(played))
        usage.add(played)
    yield Tally(len(numbers), summed(readings) | usage.sums(), {})


def whole_set(
    has_head_start: Callable[[Setup, int], bool] | None, setup: Setup, numbers: range
) -> Steps[Tally]:
    """Every design's worth, with the figures of `simulate` from the games that nobody has meddled in."""
    cards, usage = setup.cards, Usage()
    readings: list[Readings] = []
    for number in numbers:
        if has_head_start and has_head_start(setup, number):
            lot = HeadStart(setup.deal_seed(number))
            readings.append(lot.readings((yield from play(setup, cards, number, head_start=lot))))
            continue
        played = yield from play(setup, cards, number, notes_cards=True)
        readings.append({**readings_of(played, setup.seated(number), setup.pace), **draw_readings(played)})
        usage.add(played)
    yield Tally(len(numbers), summed(readings) | usage.sums(), {})


def estimates(setup: Setup, tally: Tally) -> dict[str, Estimate]:
    """What `impact` would say of each design."""
    used = {name: ratio(sums).value for name, sums in tally.group("used").items()}
    figures = worths(setup, tally.group("worth"), tally.games)
    return {figure.name: Estimate.of(figure, used.get(figure.name)) for figure in figures}


def weighed_together(having: Tally, lacking: Tally, chance: Fraction) -> Tally:
    """As if the deals had been left to chance."""
    if not having.games or not lacking.games:
        return having
    weight = (1 - chance) / chance * Fraction(having.games, lacking.games)
    weighed = {
        ("worth", name): Sums(
            sums.games,
            tuple(round(total * weight) for total in sums.totals),
            tuple(round(product * weight**2) for product in sums.products),
        )
        for name, sums in lacking.group("worth").items()
    }
    return having.plus(Tally(lacking.games, weighed, {}))


def _deal(setup: Setup, cards: CardSet, number: int) -> State:
    return deal(setup.players, setup.deal_seed(number), cards, setup.rules)


def _dealt(state: State, like: Design) -> list[str]:
    """The designs of that kind that take part in this game, once for each copy."""
    cards = {
        "leader": [player.leader for player in state.players],
        "location": [*state.face_down],
        "deck": [*state.pile, *(card for player in state.players for card in player.hand)],
    }
    return [card.design.id for card in cards[kind_of(like)]]
