"""Rates main-phase moves and reactions, without playing any of them."""

from typing import Final

from ..engine import Card, Move
from ..engine.legality import price
from ..engine.sites import room_left
from .pricer import Pricer
from .prices import WIDEST

_TRIFLE: Final = 0.01
_ENOUGH_TO_PLAY: Final = 5  # power

Purchase = tuple[int, int, float]  # the move's place in the list, its cost and its profit


def rate_offers(pricer: Pricer, moves: tuple[Move, ...]) -> list[float]:
    """Each move's profit, weighed against the power that it takes from other moves. Stopping is 0.

    Bots spend most of their time in this loop, so it reads what it needs once and makes few calls.
    """
    prices, me, table = pricer.prices, pricer.me, pricer.table
    offers, style, is_last = prices.offers, prices.style, not prices.turns
    lasting, purse = me.lasting, me.power
    aim, aimed_at = pricer.book.aims[me.leader.id]
    can_wait = not is_last and pricer.room >= 0
    ratings: list[float] = []
    purchases: list[Purchase] = []
    token_prices = None
    for move in moves[:-1]:
        verb, card, power, cards, worth, delay, gain, draws, fresh, effects, fork, is_tried = offers[move]
        times = 1
        if verb == "play":
            if lasting[card.discount_slot]:
                power = price(lasting, card)
            if can_wait:
                worth -= delay + pricer.card * pricer.book.thinner_hand
            if aim and card.type != "spell":
                worth += aim * _counts_for(pricer, card, aimed_at)
        elif verb == "place":
            if token_prices is None:
                token_prices, token_price = pricer.token_prices(), pricer.token_price(1)
                from_power, most = table.rules.place_from == "power", table.rules.placements_per_turn
                allowed = WIDEST if most is None else min(WIDEST, most - table.placements)
            power = (price(lasting, card, me.fees) if lasting.location or me.fees else power) + from_power
            reach = purse // power if power else purse + me.reserve
            if reach > allowed:
                reach = allowed
            if cards and reach * cards > len(pricer.hand):
                reach = len(pricer.hand) // cards
            site = token_prices.sites[card.id]
            if table.cards.limits_tokens:
                reach = min(reach, room_left(table, site, table.actor) or reach)
            worth += (0.0 if is_tried else token_prices.adding[site][reach]) - token_price
            if is_last and token_prices.leads[site] < 0:
                times = min(reach, 1 - token_prices.leads[site])
        elif card.is_spell:
            power, cards = power + price(lasting, card), cards + card.card_cost
            worth -= pricer.card
            is_tried, fork = True, None
        if is_tried:
            worth += pricer.tried(move, card, power, cards)
        if gain:
            worth += pricer.gaining(gain, me.reserve + power)
        if fresh:
            if is_last and purse - power < _ENOUGH_TO_PLAY:
                fresh *= (purse - power + 0.5) / _ENOUGH_TO_PLAY
            worth += fresh * pricer.card
        if draws >= pricer.pile_size and table.turns_left is None and not table.rules.equal_turns:
            worth += style.last_draw
        if effects:
            worth += pricer.effects(effects, card, power, verb != "play")
        if fork is not None:
            worth += pricer.fork(fork, card, power, verb != "play")
        worth -= power * pricer.saving + _TRIFLE
        if worth > 0:
            if cards:
                profit = worth - pricer.paying_cards(cards, card if verb == "play" or card.is_spell else None)
                # Cards kept past the last turn are lost, so the move then only waits for better ones.
                worth = max(profit, worth * _TRIFLE) if is_last else profit
            if is_last and power:
                purchases.append((len(ratings), power * times, worth * times))
        ratings.append(worth / (power + style.big_moves))
    if len(purchases) > 1:
        # So is power, and the moves that spend it best together come first.
        basket = _best_basket(purchases, purse)
        for index, _, _ in purchases:
            if not basket >> index & 1:
                ratings[index] /= 10
    ratings.append(0.0)
    return ratings


def _counts_for(pricer: Pricer, card: Card, thing: str) -> float:
    """How much a card adds to what the Leader scores for."""
    if thing == "pair":
        in_play = pricer.me.in_play
        if 2 * len([other for other in in_play if other.is_unit == card.is_unit]) < len(in_play):
            return 1.0
        return 0.4 if pricer.prices.turns else 0.0
    return card.is_stationed if thing == "stationed unit" else card.type == thing


def _best_basket(purchases: list[Purchase], power: int) -> int:
    """The purchases that are worth most within `power`, as a mask of their places."""
    worths, baskets = [0.0] * (power + 1), [0] * (power + 1)
    for index, cost, profit in purchases:
        bit = 1 << index
        for spent in range(power - cost, -1, -1):
            if worths[spent] + profit > worths[spent + cost]:
                worths[spent + cost] = worths[spent] + profit
                baskets[spent + cost] = baskets[spent] | bit
    return baskets[power]
