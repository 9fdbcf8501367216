"""Rates the moves of one decision, without playing any of them."""

from ..engine import Card, Effect, Move
from ..engine.legality import price
from ..engine.scoring import count
from .outlook import WIDEST, Almanac
from .table import Table, leads, station

_WORKING_STOCK = 5  # tokens that a player keeps off the locations until the last turn
_RUINOUS = 50.0
_TRIFLE = 0.01


class Judge:
    __slots__ = ("hand", "me", "outlook", "saving", "seat", "table")

    def __init__(self, almanac: Almanac, table: Table, hand: tuple[Card, ...], pile_size: int) -> None:
        self.table, self.hand = table, hand
        self.seat = seat = table.actor
        players = table.players
        self.me = me = players[seat]
        seats, to_come = len(players), table.turns_left
        if to_come is None:
            to_come = seats + 1 + int((pile_size - 1) / (table.rules.draw + almanac.extra_draws))
        turns = (to_come + (table.turn - seat) % seats) // seats
        self.outlook = almanac.outlook(seats, turns, not to_come)
        style = almanac.style
        if turns:
            glut = me.power / style.plenty
            self.saving = style.power * style.saving / (1 + glut * glut)
            if me.reserve < 3:  # the next income would be lost
                self.saving /= 3
        else:
            self.saving = 0.0

    def ratings(self) -> list[float]:
        """One for each legal move. Ending the turn and passing are 0."""
        table = self.table
        if table.step is None:
            ratings = [self._offer(move) for move in table.legal[:-1]]
            ratings.append(0.0)
            return ratings
        rate = _CHOICES[table.legal[0].verb]
        return [rate(self, move) for move in table.legal]

    def _offer(self, move: Move) -> float:
        """The move's profit, weighed against the power that it takes from other moves."""
        outlook, me = self.outlook, self.me
        verb, card, power, cards, worth, effects = outlook.offers.get(move) or outlook.offer(move)
        if verb == "play":
            power = price(me.lasting, card)
            if scoring := me.leader.ability.score:
                worth += scoring.points * self._counts_for(card, scoring.per)
            if outlook.turns and len(self.hand) < 4:
                worth -= outlook.draw / 4
        elif verb == "place":
            power = price(me.lasting, card)
            reach = me.power // power if power else WIDEST
            if cards:
                reach = min(reach, len(self.hand) // cards)
            reach = min(reach, me.power + me.reserve)
            worth = self._adding(self.table.locations.index(card), reach) - self._token_price(1)
        if effects:
            worth += self._effects(effects, card, power, verb != "play")
        if cards:
            worth -= self._cheapest_cards(cards, card)
        return (worth - power * self.saving - _TRIFLE) / (power + outlook.style.thrift)

    def _counts_for(self, card: Card, thing: str) -> float:
        if thing == "pair" and card.type != "spell":
            in_play = self.me.in_play
            if 2 * [other.type for other in in_play].count(card.type) < len(in_play):
                return 1.0
            return 0.4 if self.outlook.turns else 0.0
        return card.is_stationed if thing == "stationed unit" else card.type == thing

    def _effects(self, effects: tuple[Effect, ...], source: Card, paid: int, in_play: bool) -> float:
        outlook, me = self.outlook, self.me
        worth, reserve = 0.0, me.reserve + paid
        for verb, amount, here, per in effects:
            if per:
                amount *= count(self.table, self.seat, per)
            if verb == "gain":
                amount = min(amount, reserve)
                reserve -= amount
                worth += amount * outlook.style.power
            elif verb == "draw":
                worth += min(amount, WIDEST) * outlook.draw
            elif verb == "discard":
                worth -= min(amount, WIDEST) * outlook.draw * 0.6
            elif verb == "ready":
                worth += self._readying(amount, source)
            elif amount:
                site = station(me, source) if here and in_play else None
                sites = self._open_sites() if site is None else [site]
                if verb == "place":
                    amount = min(amount, reserve)
                    reserve -= amount
                    worth += self._placing(sites, amount)
                elif verb == "remove":
                    worth += self._removing(sites, amount)
                else:
                    worth += self._lifting(sites, amount, verb == "move")
        return worth

    # Cards in hand and in play.

    def _keeping(self, card: Card) -> float:
        outlook, me = self.outlook, self.me
        style = outlook.style
        power = price(me.lasting, card)
        worth = outlook.keeps.get(card.id) or outlook.keep(card)
        if not outlook.turns:
            return _TRIFLE * worth if power > me.power else style.keep * max(worth - power / 2, worth / 10)
        return outlook.draw / 2 + style.keep * max(worth - power * self.saving, worth / 10)

    def _cheapest_cards(self, cards: int, paid_for: Card) -> float:
        total = 0.0
        for worth in sorted([self._keeping(card) for card in self.hand if card is not paid_for])[:cards]:
            total += worth
        return total / 2 if len(self.hand) > self.table.rules.hand_limit else total

    def _second_use(self, card: Card) -> float:
        ability = card.ability
        return self.outlook.profit(ability.activate, ability.activate_cost)

    def _readying(self, cards: int, source: Card) -> float:
        spent = self.me.exhausted & ~self.table.readied & ~source.bit
        total = 0.0
        if spent:
            uses = [self._second_use(card) for card in self.me.in_play if card.bit & spent]
            for worth in sorted(uses)[-cards:] if cards else ():
                total += worth
        return total

    # Tokens.

    def _open_sites(self) -> list[int]:
        return [site for site, location in enumerate(self.table.locations) if location]

    def _token_price(self, tokens: int) -> float:
        """Tokens on locations cannot be power, so the last few are dear."""
        outlook, me = self.outlook, self.me
        if not outlook.turns:
            return 0.0
        stock = me.power + me.reserve - tokens
        if stock < _WORKING_STOCK and stock * 3 < self.table.rules.tokens:
            return _RUINOUS
        return tokens * outlook.style.stock * outlook.future / (stock * stock + 1)

    def _swing(self, site: int, lead: int, reach: int) -> float:
        """What one token adds at this lead, if it is the first of up to `reach`."""
        outlook, location = self.outlook, self.table.locations[site]
        assert location is not None
        stake, shares = outlook.contests.get(location.id) or outlook.contest(location)
        if lead not in shares:
            return 0.0
        scoring = self.me.leader.ability.score
        if scoring and scoring.per == "location":
            stake += scoring.points
        return outlook.style.land * stake * shares[lead][reach if reach < WIDEST else WIDEST]

    def _foothold(self) -> float:
        scoring = self.me.leader.ability.score
        return scoring.points if scoring and scoring.per == "foothold" else 0.0

    def _adding(self, site: int, reach: int) -> float:
        tokens = self.table.tokens[site]
        worth = self._swing(site, leads(tokens)[self.seat], reach)
        return worth if tokens[self.seat] else worth + self._foothold()

    def _losing(self, site: int) -> float:
        tokens = self.table.tokens[site]
        worth = self._swing(site, leads(tokens)[self.seat] - 1, 1)
        return worth + self._foothold() if tokens[self.seat] == 1 else worth

    def _cutting(self, site: int, victim: int, reach: int) -> float:
        tokens, seat = self.table.tokens[site], self.seat
        lead = leads(tokens)[seat]
        strongest = tokens[seat] - lead
        worth = self._swing(site, lead, min(reach, tokens[victim]))
        if tokens[victim] < strongest:
            return worth / 10
        return worth if tokens.count(strongest) - (lead == 0) == 1 else worth / 3

    def _placing(self, sites: list[int], tokens: int) -> float:
        if not tokens or not sites:
            return 0.0
        best = max([self._adding(site, tokens) for site in sites])
        return best * _diminished(tokens) - self._token_price(tokens)

    def _removing(self, sites: list[int], tokens: int) -> float:
        table, best, targets = self.table, 0.0, 0
        for site in sites:
            for victim, held in enumerate(table.tokens[site]):
                if held and victim != self.seat and not self._guarded(site, victim):
                    targets += held
                    best = max(best, self._cutting(site, victim, tokens))
        return best * _diminished(min(tokens, targets))

    def _guarded(self, site: int, seat: int) -> bool:
        stations = self.table.players[seat].stations
        return bool(stations) and any(at == site and unit.ability.always.guard for unit, at in stations)

    def _lifting(self, sites: list[int], tokens: int, to_move: bool) -> float:
        """Moving or recalling: the tokens that are missed least go first."""
        losses = sorted([(self._losing(site), site) for site in sites if self.table.tokens[site][self.seat]])
        if not losses:
            return 0.0
        loss, origin = losses[0]
        if to_move:
            gains = [self._adding(site, tokens) for site in sites if site != origin]
            return (max(gains) - loss - _TRIFLE) if gains else 0.0
        gain = self.outlook.style.power + min(self._token_price(0) + self._token_price(1), 3.0)
        if tokens > 1 and (len(losses) > 1 or self.table.tokens[origin][self.seat] > 1):
            return 2 * gain - loss - max(2 * loss, 1.0)
        return gain - loss

    # The choices inside a move.

    def _site(self, location_id: str) -> int:
        for site, location in enumerate(self.table.locations):
            if location and location.id == location_id:
                return site
        raise KeyError(location_id)

    def _card(self, move: Move) -> Card:
        return self.outlook.cards.by_id[move.target]

    def _discard(self, move: Move) -> float:
        return -self._keeping(self._card(move))

    def _station(self, move: Move) -> float:
        step, site = self.table.step, self._site(move.target)
        assert step is not None and step.source is not None
        ability = step.source.ability
        now = sum([effect.amount for effect in ability.play if effect.here])
        worth = self._adding(site, now or 2)
        if any(effect.here and effect.verb == "remove" for effect in ability.effects):
            worth = worth / 2 + self._removing([site], now or 1)
        return worth

    def _place(self, move: Move) -> float:
        return self._adding(self._site(move.target), self.table.left)

    def _remove(self, move: Move) -> float:
        victim, seats = int(move.extra), len(self.table.players)
        # Between equal targets the next to play suffers, so that no seat is picked on.
        order = (victim - self.seat) % seats
        return self._cutting(self._site(move.target), victim, self.table.left) - order * 1e-6

    def _move(self, move: Move) -> float:
        return self._adding(self._site(move.extra), self.table.left) - self._losing(self._site(move.target))

    def _recall(self, move: Move) -> float:
        return -self._losing(self._site(move.target))

    def _ready(self, move: Move) -> float:
        return self._second_use(self._card(move))


def _diminished(tokens: int) -> float:
    """The second token is seldom as well placed as the first."""
    return 1 + 0.75 * (min(tokens, WIDEST) - 1) if tokens else 0.0


_CHOICES = {
    "discard": Judge._discard,
    "station": Judge._station,
    "place": Judge._place,
    "remove": Judge._remove,
    "move": Judge._move,
    "recall": Judge._recall,
    "ready": Judge._ready,
}
