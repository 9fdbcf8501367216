"""What things are worth to the seat that must decide, at this moment."""

from typing import Final, cast

from ..engine import Card, Effect, Move, State
from ..engine.ability import Body, Choice, If
from ..engine.reckoning import Viewpoint, count
from ..engine.verbs.targets import looked_at
from .prices import PriceBook
from .table import Table
from .token_prices import Guards, TokenPrices
from .trials import Trial

_WORKING_STOCK: Final = 5  # tokens that a player keeps off the locations until the last turn


class Pricer:
    """`card` and `saving` are what one more card in hand and one unspent power are worth."""

    __slots__ = (
        "_spare", "_to_come", "_token_prices", "_trial", "book", "card", "hand", "me", "pile_size",
        "prices", "room", "saving", "table",
    )  # fmt: skip

    def __init__(self, book: PriceBook, table: Table, hand: tuple[Card, ...], pile_size: int) -> None:
        self.book = book
        self.table = table
        self._trial: Trial | None = None
        self.hand = hand
        self.pile_size = pile_size
        self._token_prices: TokenPrices | None = None
        self._spare: list[float] | None = None
        seat, players, rules = table.actor, table.players, table.rules
        self.me = me = players[seat]
        seats, to_come = len(players), table.turns_left
        if to_come is None:
            to_come = seats + 1 + int((pile_size - 1) / (rules.draw + book.extra_draws))
        self._to_come = to_come
        self.prices = prices = book.prices_at(table, to_come)
        limit = rules.hand_limit + me.lasting.hand_limit
        self.room = room = limit - len(hand)
        if prices.turns:
            style = prices.style
            self.card = prices.card * (
                style.card_in_full_hand + (1 - style.card_in_full_hand) * room / limit
                if room > 0
                else style.card_in_full_hand
            )
            self.saving = prices.saving(me.power)
            if me.reserve + 1 < style.roomy_reserve:
                self.saving *= (me.reserve + 1) / style.roomy_reserve
        else:
            self.card = prices.card
            self.saving = 0.0

    def token_prices(self) -> TokenPrices:
        if self._token_prices is None:
            known = self.book.latest
            if known is None or not known.fits(self.table, self.prices, self.pile_size):
                known = TokenPrices(self.book, self.table, self.prices, self.pile_size, self._to_come)
            self._token_prices = self.book.latest = known
        return self._token_prices

    def trial(self) -> Trial:
        if self._trial is None:
            table = self.table
            state = table if isinstance(table, State) else table.sample()
            seen = {*self.hand, *state.discards, *looked_at(state)}
            for player in state.players:
                seen.update(player.in_play)
            self._trial = Trial(self.prices, state, seen, self.card)
        return self._trial

    def tried(self, move: Move, card: Card, power: int, cards: int) -> float:
        """What a move does, leaving out its cost and the card's own worth, which are priced already."""
        trial, style = self.trial(), self.prices.style
        worth = trial.gain(move) + power * style.power + cards * self.card
        if card in self.hand:
            worth += self.card + trial.keeping(card)
            if not card.is_spell:
                worth -= (
                    style.points * card.points + trial.standing_cost(card) + style.power * card.can_activate
                )
        elif move.verb != "place":
            worth += style.power * card.can_activate * (card.type != "leader")
        return worth

    def effects(self, effects: tuple[Effect, ...], source: Card, paid: int, in_play: bool) -> float:
        """For the effects whose worth depends on the table."""
        worth, reserve = 0.0, self.me.reserve + paid
        for effect in effects:
            verb, amount, here, per = effect.verb, effect.amount, effect.here, effect.per
            if isinstance(per, str):
                amount *= count(self.table, self.table.actor, per)
                if not amount:
                    continue
            if verb == "place":
                if amount := amount if amount < reserve else reserve:
                    reserve -= amount
                    site = self._station_of(source) if here and in_play else None
                    worth += self.token_prices().placing(site, amount) - self.token_price(amount)
            elif verb == "remove":
                site = self._station_of(source) if here and in_play else None
                worth += self.token_prices().removing(site, amount, self.guards())
            elif verb == "gain":
                worth += self.gaining(amount, reserve)
            elif verb == "move":
                worth += self.token_prices().moving(amount)
            elif verb == "ready":
                worth += self._readying(amount, source)
            elif verb == "recall":
                each = self.prices.style.power + min(self.token_price(1), 3.0)
                worth += self.token_prices().recalling(amount, each)
            elif verb == "points":
                worth += self.prices.style.points * amount
            elif verb == "steal":
                rivals = [player.power for player in self.table.players if player is not self.me]
                worth += self.gaining(min(amount, sum(rivals)), reserve) * (1 + 1 / len(rivals))
            elif verb != "look":
                worth += self.card * self.prices.fresh_cards(verb, amount)
        return worth

    def fork(self, fork: Choice | If, source: Card, paid: int, in_play: bool) -> float:
        """The best option of a choice, or the branch that a condition takes now."""
        if isinstance(fork, Choice):
            return max([self.branch(option, source, paid, in_play) for option in fork.options])
        seat = self.table.actor
        holds = Viewpoint(self.table, seat, source, None, seat).holds(fork.condition)
        return self.branch(fork.then if holds else fork.otherwise, source, paid, in_play)

    def branch(self, body: Body, source: Card, paid: int, in_play: bool) -> float:
        return self.effects(cast("tuple[Effect, ...]", body), source, paid, in_play)

    def gaining(self, power: int, reserve: int) -> float:
        # A gain that the reserve cannot meet had better wait until some power is spent.
        return (power if power <= reserve else reserve * reserve / power / 2) * self.prices.style.power

    def paying_cards(self, cards: int, played: Card | None) -> float:
        """What the worst cards in hand are worth, leaving out the one that they pay for."""
        prices = self.prices
        losses = prices.losses(self.me.power)
        if self._spare is None:
            self._spare = sorted([losses[card.id] for card in self.hand])
        spare = self._spare
        if played is not None:
            spare = spare[:]
            spare.remove(losses[played.id])
        total = cards * self.card if prices.turns else 0.0
        for loss in spare[:cards]:
            total += loss
        return total / 2 if self.room < 0 else total

    def token_price(self, tokens: int) -> float:
        """Tokens on locations cannot be power, so the last few are dear."""
        prices, me = self.prices, self.me
        if not prices.turns:
            return 0.0
        stock = me.power + me.reserve - tokens
        if stock < _WORKING_STOCK and stock * 3 < self.table.rules.tokens:
            return 2 * prices.style.token_shortage
        return tokens * prices.style.token_shortage * prices.future / (stock * stock + 1)

    def guards(self) -> Guards:
        guards: Guards = ()
        players = self.table.players
        for seat in range(len(players)):
            player = players[seat]
            if player.lasting.guard:
                guards += tuple([(site, seat) for unit, site in player.stations if unit.is_guard])
        return guards

    def _readying(self, cards: int, source: Card) -> float:
        spent = self.me.exhausted & ~self.table.readied & ~source.bit
        total = 0.0
        if spent:
            uses = [self.prices.activations[card.id] for card in self.me.in_play if card.bit & spent]
            for worth in sorted(uses, reverse=True)[:cards]:
                total += worth
        return total

    def _station_of(self, unit: Card) -> int | None:
        for card, site in self.me.stations:
            if card.id == unit.id:  # `unit` may come from an equal card set
                return site
        return None
