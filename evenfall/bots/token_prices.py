"""What tokens are worth to one seat, with the locations as they stand."""

from typing import Final

from ..engine import Card
from ..engine.ability import Scoring
from .prices import WIDEST, Prices

Guards = tuple[tuple[int, int], ...]  # (site, seat)

_FACE_DOWN: Final = ((0.0,) * (WIDEST + 1), 0.0)


class TokenPrices:
    """`adding[site][reach]` is the worth of a token there, as the first of up to `reach`.

    `price_lists` is empty, or has one for each site, since some close early.
    """

    __slots__ = (
        "_known", "_locations", "_open", "_price_lists", "_rows", "_scoring", "_tokens", "adding", "leads",
        "losing", "prices", "seat", "sites",
    )  # fmt: skip

    def __init__(
        self,
        prices: Prices,
        scoring: Scoring | None,
        seat: int,
        locations: tuple[Card | None, ...],
        tokens: list[tuple[int, ...]],
        price_lists: list[Prices | None],
    ) -> None:
        self.prices, self.seat, self._tokens = prices, seat, tokens
        self._scoring, self._locations, self._price_lists = scoring, locations, price_lists
        self._known: dict[tuple[object, ...], float] = {}
        self.sites: dict[str, int] = {}
        self._open: list[int] = []
        self.leads: list[int] = []
        self.adding: list[tuple[float, ...]] = []
        self.losing: list[float] = []
        self._rows: list[tuple[float, ...]] = []
        for_control = scoring.points if scoring and scoring.per == "location" else 0
        for_foothold = scoring.points * prices.land if scoring and scoring.per == "foothold" else 0.0
        for site, location in enumerate(locations):
            own, lead = tokens[site][seat], _lead(tokens[site], seat)
            here = price_lists[site] if price_lists else prices
            row, loss = here.token_worth(location, lead, for_control) if location and here else _FACE_DOWN
            self._rows.append(row)
            if location:
                self.sites[location.id] = site
                self._open.append(site)
                if for_foothold and not own and here:
                    row = tuple([worth + for_foothold for worth in row])
            self.leads.append(lead)
            self.adding.append(row)
            self.losing.append(loss + for_foothold if own == 1 else loss)

    def fits(
        self,
        prices: Prices,
        scoring: Scoring | None,
        seat: int,
        locations: tuple[Card | None, ...],
        tokens: list[tuple[int, ...]],
        price_lists: list[Prices | None],
    ) -> bool:
        return (
            prices is self.prices and seat == self.seat and scoring is self._scoring
            and locations is self._locations and tokens == self._tokens and price_lists == self._price_lists
        )  # fmt: skip

    def cutting(self, site: int, victim: int, reach: int) -> float:
        tokens, lead = self._tokens[site], self.leads[site]
        strongest = tokens[self.seat] - lead
        worth = self._rows[site][min(min(reach, tokens[victim]), WIDEST)] * self.prices.style.spite
        if tokens[victim] < strongest:
            return worth / 10
        return worth if tokens.count(strongest) - (lead == 0) == 1 else worth / 3

    def placing(self, here: int | None, amount: int) -> float:
        reach, best = amount if amount < WIDEST else WIDEST, 0.0
        for row in self.adding if here is None else [self.adding[here]]:
            if row[reach] > best:
                best = row[reach]
        return best * _DIMINISHED[reach]

    def removing(self, here: int | None, amount: int, guards: Guards) -> float:
        key: tuple[object, ...] = (here, amount, guards)
        known = self._known.get(key)
        if known is None:
            best, targets = 0.0, 0
            for site in self._open if here is None else [here]:
                for victim, held in enumerate(self._tokens[site]):
                    if held and victim != self.seat and not (guards and (site, victim) in guards):
                        worth = self.cutting(site, victim, amount)
                        best = max(best, worth) if targets else worth
                        targets += held
            known = self._known[key] = best * _DIMINISHED[min(min(amount, targets), WIDEST)]
        return known

    def moving(self, amount: int) -> float:
        key = ("move", amount)
        if key not in self._known:
            reach, worth = min(amount, WIDEST), 0.0
            if len(self.sites) > 1 and (spare := self._spare_tokens()):
                loss, origin = min(spare)
                worth = max([row[reach] for site, row in enumerate(self.adding) if site != origin]) - loss
            # Without a margin, a token would go back and forth between two like places.
            self._known[key] = worth - 0.05 if worth else 0.0
        return self._known[key]

    def recalling(self, amount: int, each: float) -> float:
        """`each` is what a token brings back. Those that are missed least go first."""
        worth = 0.0
        for loss, site in sorted(self._spare_tokens()):
            for taken in range(min(amount, self._tokens[site][self.seat])):
                worth += each - (max(loss, 0.5) * (1 + taken) if taken else loss)
                amount -= 1
        return worth

    def _spare_tokens(self) -> list[tuple[float, int]]:
        return [(loss, site) for site, loss in enumerate(self.losing) if self._tokens[site][self.seat]]


_latest: Final[list[TokenPrices | None]] = [None]


def token_prices_for(
    prices: Prices,
    scoring: Scoring | None,
    seat: int,
    locations: tuple[Card | None, ...],
    tokens: list[tuple[int, ...]],
    price_lists: list[Prices | None],
) -> TokenPrices:
    """Most moves shift no token, so the last decision's prices usually serve the next."""
    token_prices = _latest[0]
    if token_prices is None or not token_prices.fits(prices, scoring, seat, locations, tokens, price_lists):
        token_prices = _latest[0] = TokenPrices(prices, scoring, seat, locations, tokens, price_lists)
    return token_prices


# The second token is seldom as well placed as the first.
_DIMINISHED: Final = [0.0, *[1 + 0.75 * more for more in range(WIDEST)]]


def _lead(tokens: tuple[int, ...], seat: int) -> int:
    """A seat's tokens on a location, less those of its strongest rival there."""
    strongest = 0
    for rival, held in enumerate(tokens):
        if held > strongest and rival != seat:
            strongest = held
    return tokens[seat] - strongest
