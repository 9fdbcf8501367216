"""What tokens are worth to one seat, with the locations as they stand."""

from math import ceil
from typing import Final

from ..engine.reckoning import sides
from ..engine.sites import clock_of, why_not_come, why_stuck
from .prices import WIDEST, PriceBook, Prices
from .table import Table

Guards = tuple[tuple[int, int], ...]  # (site, seat)

_NOTHING: Final = (0.0,) * (WIDEST + 1)


class TokenPrices:
    """`adding[site][reach]` is the worth of a token there, as the first of up to `reach`.

    `to_come` is how many turns the game has after this one.
    """

    __slots__ = (
        "_known", "_loose", "_made_for", "_rows", "_tokens", "adding", "leads", "losing", "seat", "sites",
    )  # fmt: skip

    def __init__(self, book: PriceBook, table: Table, prices: Prices, pile_size: int, to_come: int) -> None:
        self.seat = seat = table.actor
        self._made_for = _all_that_counts(table, prices, pile_size)
        self._known: dict[tuple[object, ...], float] = {}
        self.sites: dict[str, int] = {}
        self._loose: list[int] = []  # the sites that a token can leave
        self._tokens: list[tuple[int, ...]] = []
        self.leads: list[int] = []
        self.adding: list[tuple[float, ...]] = []
        self.losing: list[float] = []
        self._rows: list[tuple[float, ...]] = []
        aim, thing = book.aims[table.players[seat].leader.id]
        for_control = aim if thing == "location" else 0.0
        is_usual, closed = table.cards.is_plain, table.marks.closed
        for site, location in enumerate(table.locations):
            tokens = sides(table, site)
            own, lead = tokens[seat], _lead(tokens, seat)
            row, adding, loss = _NOTHING, _NOTHING, 0.0
            if location is not None:
                self.sites[location.id] = site
            if location is not None and not closed >> site & 1:
                until = _until_closed(book, table, site, pile_size, to_come) if location.has_clock else prices
                row, loss = prices.token_worth(location, lead, for_control, until)
                for_foothold = aim if thing == "foothold" else 0.0
                if location.has_scores:
                    for_foothold += prices.scores(location)[1]
                for_foothold *= until.land
                if is_usual or not why_not_come(table, site, seat):
                    adding = (
                        tuple([worth + for_foothold for worth in row]) if for_foothold and not own else row
                    )
                if is_usual or not why_stuck(table, site, seat):
                    self._loose.append(site)
                if own == 1:
                    loss += for_foothold
            self._tokens.append(tokens)
            self._rows.append(row)
            self.leads.append(lead)
            self.adding.append(adding)
            self.losing.append(loss)

    def fits(self, table: Table, prices: Prices, pile_size: int) -> bool:
        """Never in a set where more than the locations and their tokens count."""
        cards = table.cards
        if cards.control_varies or cards.players_limit_tokens or cards.locations_vary:
            return False
        return self._made_for == _all_that_counts(table, prices, pile_size)

    def cutting(self, site: int, victim: int, reach: int) -> float:
        tokens, lead = self._tokens[site], self.leads[site]
        strongest = tokens[self.seat] - lead
        worth = self._rows[site][min(min(reach, tokens[victim]), WIDEST)]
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
            for site in self._loose if here is None else [here] if here in self._loose else []:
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
        return [(self.losing[site], site) for site in self._loose if self._tokens[site][self.seat]]


def _all_that_counts(table: Table, prices: Prices, pile_size: int) -> list[object]:
    seat, marks = table.actor, table.marks
    counts: list[object] = [seat, prices, table.players[seat].leader, table.locations, *table.tokens]
    if marks.openings or marks.closed:
        counts += [marks.openings, marks.closed, pile_size, table.round, table.turn, table.turns_left]
        counts.append(table.rules.draw)
    return counts


def _until_closed(book: PriceBook, table: Table, site: int, pile_size: int, to_come: int) -> Prices:
    """A location that closes has an end of its own."""
    clock = clock_of(table, site)
    if clock is not None:
        pile, turns = clock
        if turns is not None:
            to_come = min(to_come, turns - 1)
        if pile is not None:
            to_come = min(to_come, max(0, ceil((pile_size - pile) / (table.rules.draw + book.extra_draws))))
    return book.prices_at(table, to_come)


# The second token is seldom as well placed as the first.
_DIMINISHED: Final = [0.0, *[1 + 0.75 * more for more in range(WIDEST)]]


def _lead(tokens: tuple[int, ...], seat: int) -> int:
    """A seat's tokens on a location, less those of its strongest rival there."""
    strongest = 0
    for rival, held in enumerate(tokens):
        if held > strongest and rival != seat:
            strongest = held
    return tokens[seat] - strongest
