"""The fast bot: it makes the move that looks best now."""

from ..engine import Card, Move, View
from .choices import rate_choices
from .offers import rate_offers
from .pricer import Pricer
from .prices import PriceBook, price_book_for
from .styles import BALANCED, Style
from .table import Table, nothing_to_choose


class GreedyBot:
    """It leaves nothing to chance, so `seed` changes nothing."""

    def __init__(self, seed: int | None = None, style: Style = BALANCED) -> None:
        self.style = style
        self._cards: object = None

    def choose(self, view: View) -> Move:
        legal = view.legal
        if len(legal) == 1:
            return legal[0]
        if view.cards is not self._cards or not legal:
            self._prepare(view)
        return best_move(self._book, view, view.hand, view.pile_size)

    def rate(self, view: View) -> dict[Move, float]:
        """Each legal move with its value, best first. `end` and `pass` are 0."""
        self._prepare(view)
        ratings = _ratings(self._book, view, view.hand, view.pile_size)
        rated = dict(zip(view.legal, ratings, strict=True))
        chosen = self.choose(view)
        rated[chosen] = max(ratings)  # free power is taken first, whatever else is on offer
        return dict(sorted(rated.items(), key=lambda item: (item[0] != chosen, -item[1])))

    def _prepare(self, view: View) -> None:
        if not view.legal:
            raise nothing_to_choose(view)
        self._book = price_book_for(view.cards, self.style)
        self._cards = view.cards

    def __reduce__(self) -> tuple[type["GreedyBot"], tuple[None, Style]]:
        return GreedyBot, (None, self.style)


def best_move(book: PriceBook, table: Table, hand: tuple[Card, ...], pile_size: int) -> Move:
    legal, free_gains = table.legal, book.free_gains
    if not free_gains.isdisjoint(legal) and table.players[table.actor].reserve > 2:
        for move in legal:
            if move in free_gains:
                return move
    ratings = _ratings(book, table, hand, pile_size)
    best = 0
    for index, rating in enumerate(ratings):
        if rating > ratings[best]:
            best = index
    return legal[best]


def _ratings(book: PriceBook, table: Table, hand: tuple[Card, ...], pile_size: int) -> list[float]:
    pricer, legal = Pricer(book, table, hand, pile_size), table.legal
    return rate_offers(pricer, legal) if table.step is None else rate_choices(pricer, table.step, legal)
