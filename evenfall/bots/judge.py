"""Rates the moves of one decision, without playing any of them."""

from ..engine import Card, Effect, Move
from ..engine.legality import price
from ..engine.scoring import count
from .basket import best_basket
from .ground import Ground, Guards, ground_for
from .outlook import WIDEST, Almanac
from .table import Table

_WORKING_STOCK = 5  # tokens that a player keeps off the locations until the last turn
_RUINOUS = 50.0
_TRIFLE = 0.01


class Judge:
    __slots__ = ("_ground", "_spare", "card", "hand", "me", "outlook", "pile_size", "room", "saving", "table")

    def __init__(self, almanac: Almanac, table: Table, hand: tuple[Card, ...], pile_size: int) -> None:
        self.table, self.hand, self.pile_size = table, hand, pile_size
        self._ground: Ground | None = None
        self._spare: list[tuple[float, str]] | None = None
        seat, players = table.actor, table.players
        self.me = me = players[seat]
        seats, to_come = len(players), table.turns_left
        if to_come is None:
            to_come = seats + 1 + int((pile_size - 1) / (table.rules.draw + almanac.extra_draws))
        turns = (to_come + (table.turn - seat) % seats) // seats
        self.outlook = outlook = almanac[seats, turns, 0 if turns else to_come]
        limit = table.rules.hand_limit + me.lasting.hand_limit
        self.room = room = limit - len(hand)
        self.card = outlook.card
        if turns:
            full = outlook.style.full
            self.card *= full + (1 - full) * room / limit if room > 0 else full
        glut = me.power / outlook.style.plenty
        self.saving = outlook.saving / (1 + glut * glut)
        if me.reserve + 1 < outlook.style.headroom:
            self.saving *= (me.reserve + 1) / outlook.style.headroom

    def ratings(self) -> list[float]:
        """One for each legal move. Ending the turn and passing are 0."""
        table = self.table
        if table.step is None:
            return self._offers()
        return _CHOICES[table.legal[0].verb](self, table.legal)

    def ground(self) -> Ground:
        if self._ground is None:
            table, scoring = self.table, self.me.leader.ability.score
            self._ground = ground_for(
                self.outlook, scoring, table.actor, table.locations, tuple(table.tokens)
            )
        return self._ground

    def _offers(self) -> list[float]:
        """Each move's profit, weighed against the power that it takes from other moves."""
        outlook, me, saving = self.outlook, self.me, self.saving
        offers, thrift, lasting, scoring = (
            outlook.offers,
            outlook.style.thrift,
            me.lasting,
            me.leader.ability.score,
        )
        ratings: list[float] = []
        purchases: list[tuple[int, int, float]] = []
        ground = None
        for move in self.table.legal[:-1]:
            verb, card, power, cards, worth, delay, effects = offers.get(move) or outlook.offer(move)
            times = 1
            if verb == "play":
                if outlook.turns and self.room >= 0:
                    worth -= delay + self.card * outlook.style.outlay
                if lasting[card.discount_slot]:
                    power = price(lasting, card)
                if scoring and card.type != "spell":
                    worth += scoring.points * self._counts_for(card, scoring.per)
            elif verb == "place":
                if ground is None:
                    ground, token_price = self.ground(), self._token_price(1)
                    rules = self.table.rules
                    from_power, most = rules.place_from == "power", rules.placements_per_turn
                    allowed = WIDEST if most is None else min(WIDEST, most - self.table.placements)
                if lasting.location:
                    power = price(lasting, card)
                power += from_power
                reach = me.power // power if power else me.power + me.reserve
                if reach > allowed:
                    reach = allowed
                if cards and reach * cards > len(self.hand):
                    reach = len(self.hand) // cards
                site = ground.sites[card.id]
                worth += ground.adding[site][reach] - token_price
                if ground.leads[site] < 0:
                    times = min(reach, 1 - ground.leads[site])
            if effects:
                worth += self._effects(effects, card, power, verb != "play")
            worth -= power * saving + _TRIFLE
            if cards and worth > 0:
                profit = worth - self._cheapest_cards(cards, card)
                # Cards kept past the last turn are lost, so the move then only waits for better ones.
                worth = profit if outlook.turns else max(profit, worth * _TRIFLE)
            if not outlook.turns and power and worth > 0:
                purchases.append((len(ratings), power * times, worth * times))
            ratings.append(worth / (power + thrift))
        if len(purchases) > 1:
            # Power left after the last turn is lost, so the moves that spend it best together come first.
            basket = best_basket(purchases, me.power)
            for index, _, _ in purchases:
                if index not in basket:
                    ratings[index] /= 10
        ratings.append(0.0)
        return ratings

    def _counts_for(self, card: Card, thing: str) -> float:
        if thing == "pair":
            types = [other.type for other in self.me.in_play]
            if 2 * types.count(card.type) < len(types):
                return 1.0
            return 0.4 if self.outlook.turns else 0.0
        return card.is_stationed if thing == "stationed unit" else card.type == thing

    def _effects(self, effects: tuple[Effect, ...], source: Card, paid: int, in_play: bool) -> float:
        outlook, me, table = self.outlook, self.me, self.table
        worth, reserve = 0.0, me.reserve + paid
        card = self.card
        if not outlook.turns and me.power - paid < 5:
            card *= (me.power - paid + 0.5) / 5  # a card drawn now needs power to play it with
        for verb, amount, here, per in effects:
            if per:
                amount *= count(table, table.actor, per)
                if not amount:
                    continue
            if verb == "gain":
                # A gain that the reserve cannot meet had better wait until some power is spent.
                worth += (
                    amount if amount <= reserve else reserve * reserve / amount / 2
                ) * outlook.style.power
            elif verb == "draw":
                worth += (amount if amount < WIDEST else WIDEST) * card
                if amount >= self.pile_size and table.turns_left is None and not table.rules.equal_turns:
                    worth += outlook.style.closing
            elif verb == "discard":
                worth -= (amount if amount < WIDEST else WIDEST) * card * outlook.style.sift
            elif verb == "ready":
                worth += self._readying(amount, source)
            elif verb == "move":
                worth += self.ground().moving(amount)
            elif verb == "recall":
                worth += self.ground().recalling(amount, outlook.style.power + min(self._token_price(1), 3.0))
            else:
                site = self._station_of(source) if here and in_play else None
                if verb == "remove":
                    worth += self.ground().removing(site, amount, self._guards())
                elif amount := min(amount, reserve):
                    reserve -= amount
                    worth += self.ground().placing(site, amount) - self._token_price(amount)
        return worth

    def _keeping(self, cards: tuple[Card, ...]) -> list[float]:
        """What discarding each would lose."""
        outlook, saving, power = self.outlook, self.saving, self.me.power
        keeps, share, losses = outlook.keeps, outlook.style.keep, []
        floor = self.card * outlook.style.spare
        for card in cards:
            worth = keeps.get(card.id) or outlook.keep(card)
            if outlook.turns:
                profit = worth - card.power_cost * saving
                losses.append(floor + share * (profit if profit > worth / 10 else worth / 10))
            elif price(self.me.lasting, card) > power:
                losses.append(_TRIFLE * worth)
            else:
                losses.append(share * max(worth - card.power_cost / 2, worth / 10))
        return losses

    def _cheapest_cards(self, cards: int, paid_for: Card) -> float:
        hand, total = self.hand, 0.0
        if self._spare is None:
            self._spare = sorted(zip(self._keeping(hand), [card.id for card in hand], strict=True))
        for loss, card_id in self._spare:
            if card_id != paid_for.id:
                total += loss
                cards -= 1
                if not cards:
                    break
        return total / 2 if self.room < 0 else total

    def _second_use(self, card: Card) -> float:
        ability = card.ability
        return self.outlook.profit(ability.activate, ability.activate_cost)

    def _readying(self, cards: int, source: Card) -> float:
        spent = self.me.exhausted & ~self.table.readied & ~source.bit
        total = 0.0
        if spent:
            uses = [self._second_use(card) for card in self.me.in_play if card.bit & spent]
            for worth in sorted(uses, reverse=True)[:cards]:
                total += worth
        return total

    def _token_price(self, tokens: int) -> float:
        """Tokens on locations cannot be power, so the last few are dear."""
        outlook, me = self.outlook, self.me
        if not outlook.turns:
            return 0.0
        stock = me.power + me.reserve - tokens
        if stock < _WORKING_STOCK and stock * 3 < self.table.rules.tokens:
            return _RUINOUS
        return tokens * outlook.style.stock * outlook.future / (stock * stock + 1)

    def _station_of(self, unit: Card) -> int | None:
        for card, site in self.me.stations:
            if card.id == unit.id:  # the outlook may come from an equal card set
                return site
        return None

    def _guards(self) -> Guards:
        guards: Guards = ()
        for seat, player in enumerate(self.table.players):
            if player.lasting.guard:
                guards += tuple([(site, seat) for unit, site in player.stations if unit.ability.always.guard])
        return guards

    # The choices inside a move.

    def _discards(self, moves: tuple[Move, ...]) -> list[float]:
        by_id = self.outlook.cards.by_id
        return [-loss for loss in self._keeping(tuple([by_id[move.target] for move in moves]))]

    def _stations(self, moves: tuple[Move, ...]) -> list[float]:
        step, ground = self.table.step, self.ground()
        assert step is not None and step.source is not None
        ability = step.source.ability
        reach = min(WIDEST, sum([effect.amount for effect in ability.play if effect.here])) or 2
        sites = [ground.sites[move.target] for move in moves]
        if any(effect.here and effect.verb == "remove" for effect in ability.effects):
            guards = self._guards()
            return [ground.adding[site][reach] / 2 + ground.removing(site, reach, guards) for site in sites]
        return [ground.adding[site][reach] for site in sites]

    def _placements(self, moves: tuple[Move, ...]) -> list[float]:
        ground, reach = self.ground(), min(self.table.left, WIDEST)
        return [ground.adding[ground.sites[move.target]][reach] for move in moves]

    def _removals(self, moves: tuple[Move, ...]) -> list[float]:
        ground, table, ratings = self.ground(), self.table, []
        for move in moves:
            victim = int(move.extra)
            # Between equal targets the next to play suffers, so that no seat is picked on.
            order = (victim - table.actor) % len(table.players)
            ratings.append(ground.cutting(ground.sites[move.target], victim, table.left) - order * 1e-6)
        return ratings

    def _shifts(self, moves: tuple[Move, ...]) -> list[float]:
        ground, reach = self.ground(), min(self.table.left, WIDEST)
        sites, adding, losing = ground.sites, ground.adding, ground.losing
        return [adding[sites[move.extra]][reach] - losing[sites[move.target]] for move in moves]

    def _recalls(self, moves: tuple[Move, ...]) -> list[float]:
        ground = self.ground()
        return [-ground.losing[ground.sites[move.target]] for move in moves]

    def _readyings(self, moves: tuple[Move, ...]) -> list[float]:
        return [self._second_use(self.outlook.cards.by_id[move.target]) for move in moves]


_CHOICES = {
    "discard": Judge._discards,
    "station": Judge._stations,
    "place": Judge._placements,
    "remove": Judge._removals,
    "move": Judge._shifts,
    "recall": Judge._recalls,
    "ready": Judge._readyings,
}
