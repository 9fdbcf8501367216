"""What cards and locations are worth with so many turns to go, worked out once from their abilities.

Only arithmetic that is exact on every platform is used, so that the same table gets the same move anywhere.
"""

from functools import lru_cache
from math import fsum, sqrt
from typing import NamedTuple

from ..engine import Card, CardSet, Cost, Effect, Move
from .styles import Style

FARTHEST = 14  # turns; beyond this the end makes no difference
WIDEST = 8  # leads and plans of more tokens than this are all alike

# How many of each thing a player usually has, now and per turn still to come.
_USUAL = {
    "unit": (2.0, 0.2),
    "structure": (1.5, 0.15),
    "location": (1.1, 0.0),
    "foothold": (2.0, 0.0),
    "pair": (1.2, 0.1),
    "stationed unit": (0.8, 0.05),
}


class Offer(NamedTuple):
    """A main-phase move or a reaction. `worth` is the part that does not depend on the table."""

    verb: str
    card: Card
    power: int
    cards: int
    worth: float
    delay: float  # what may be gained by making it later instead
    effects: tuple[Effect, ...]


class Outlook:
    """`turns` counts a player's turns after this one. In the last, `answers` counts the rivals' turns."""

    def __init__(self, cards: CardSet, style: Style, seats: int, turns: int, answers: int) -> None:
        self.cards, self.style, self.seats, self.turns, self.answers = cards, style, seats, turns, answers
        self.future = 0.0
        for _ in range(turns):
            self.future = 1 + style.patience * self.future
        self.card = style.card + style.card_later * self.future if turns else style.last_card
        self.saving = style.power * style.saving * (style.burst if turns == 1 else 1) if turns else 0.0
        self.offers: dict[str, Offer] = {}
        self.keeps: dict[str, float] = {}
        self._token_worths: dict[tuple[str, int, int], tuple[tuple[float, ...], float]] = {}

    def offer(self, move: Move) -> Offer:
        card = self.cards.by_id[move.target]
        ability, worth, delay = card.ability, 0.0, 0.0
        if move.verb == "play":
            cost, effects, worth = card.design.cost, ability.play, self.in_play(card)
            if self.turns:
                tokens = sum([effect.amount for effect in effects if effect.verb in ("place", "remove")])
                delay = self.style.hold * min(tokens, 3)
        elif move.verb == "place":
            cost, effects = card.design.cost, ability.place
        elif move.verb == "activate":
            cost, effects = ability.activate_cost, ability.activate
        else:
            cost, effects = ability.react_cost, ability.react
        offer = self.offers[move] = Offer(move.verb, card, cost.power, cost.cards, worth, delay, effects)
        return offer

    def in_play(self, card: Card) -> float:
        """A card's points, and all that it will do from the table."""
        if card.type == "spell":
            return 0.0
        style, ability = self.style, card.ability
        always = ability.always
        activation = self.profit(ability.activate, ability.activate_cost)
        reaction = style.use * self.profit(ability.react, ability.react_cost)
        discounts = min(3, always.unit + always.structure + always.spell / 2 + always.location)
        each_turn = (
            self.usual(ability.upkeep)
            + max(activation, reaction)
            + discounts * style.discount * style.power
            + min(3, always.draw) * self.card
            + min(3, always.hand_limit) * self.card / 20
            + always.guard * style.token / 40
        )
        return style.points * card.points + style.engine * each_turn * self.future + activation

    def profit(self, effects: tuple[Effect, ...], cost: Cost) -> float:
        """What an optional ability yields in a usual turn."""
        if not effects:
            return 0.0
        style = self.style
        profit = self.usual(effects) - cost.power * style.power - cost.cards * self.card
        if any(cost) or any(effect.verb not in ("gain", "draw", "discard") for effect in effects):
            # It is used only when it is worth more than usual.
            return style.use * max(profit + style.power / 2, style.power / 5)
        return max(0.0, profit)

    def usual(self, effects: tuple[Effect, ...]) -> float:
        style = self.style
        token = style.token * style.land
        each = {
            "gain": style.power,
            "draw": self.card,
            "discard": -self.card * style.sift,
            "place": token,
            "remove": token * 0.7,
            "move": token * 0.3,
            "recall": style.power * 0.3,
            "ready": style.power * 0.6,
        }
        return fsum(
            each[verb] * min(WIDEST, amount * self._usual_count(per)) * (0.8 if here else 1.0)
            for verb, amount, here, per in effects
        )

    def _usual_count(self, thing: str | None) -> float:
        if thing is None:
            return 1.0
        now, per_turn = _USUAL[thing]
        return now + per_turn * self.turns

    def keep(self, card: Card) -> float:
        """What a card in hand would bring if played, before its power is paid."""
        worth = self.in_play(card) + self.usual(card.ability.play) - card.card_cost * self.card
        self.keeps[card.id] = worth
        return worth

    def token_worth(self, location_id: str, lead: int, bonus: int) -> tuple[tuple[float, ...], float]:
        """What one more token brings, as the first of up to so many; and what one less loses."""
        key = (location_id, lead, bonus)
        known = self._token_worths.get(key)
        if known is None:
            standings = self._standings(self.cards.by_id[location_id], lead - 1, bonus)
            best = [0.0]
            for tokens in range(1, WIDEST + 1):
                best.append(max(best[-1], (standings[tokens + 1] - standings[1]) / tokens))
            known = self._token_worths[key] = (tuple(best), standings[1] - standings[0])
        return known

    def _standings(self, location: Card, least: int, bonus: int) -> list[float]:
        """The worth of each lead from `least` up: one's own chance of the location, less the rival's."""
        style, ability = self.style, location.ability
        stake = location.points + style.rent * self.future * self.usual(ability.upkeep)
        fee = location.power_cost * style.power + location.card_cost * self.card - self.usual(ability.place)
        if self.turns:
            grip, swing = style.grip, style.swing + style.swing_per_turn * self.turns
        elif self.answers:
            grip, swing = style.last_grip, style.last_swing * sqrt(self.answers)
        else:
            grip, swing = 1.0, 1.0
        spread = swing / max(1.0, fee)
        if self.turns:
            scale, denial, margin = style.land / (1 + style.wait * self.future), style.denial, 0.0
        else:
            scale, denial, margin = style.last_land if self.answers else 1.0, 1.0, style.margin
        denial /= self.seats - 1

        def hold(lead: int, margin: float) -> float:
            safety = (lead - 0.5) / spread - margin
            return grip * (lead > 0) + (1 - grip) * (0.5 + safety / sqrt(4 + 4 * safety * safety))

        return [
            scale * ((stake + bonus) * hold(lead, margin) - denial * stake * hold(-lead, -margin))
            for lead in range(least, least + WIDEST + 2)
        ]


class Almanac(dict[tuple[int, int, int], Outlook]):
    """The outlooks of one style for one card set, by seats, turns and answers. Each is made when needed."""

    def __init__(self, cards: CardSet, style: Style) -> None:
        self.cards, self.style = cards, style
        self.free_gains = frozenset(
            card.activate_move
            for card in cards.deck
            if card.ability.only_gains and not any(effect.per for effect in card.ability.activate)
        )
        draws = [
            min(3, effect.amount)
            for card in cards.deck
            for effect in card.ability.effects
            if effect.verb == "draw"
        ]
        self.extra_draws = min(1.0, 2 * sum(draws) / max(1, len(cards.deck)))

    def __missing__(self, key: tuple[int, int, int]) -> Outlook:
        seats, turns, answers = key
        far = turns > FARTHEST
        self[key] = self[seats, FARTHEST, answers] if far else Outlook(self.cards, self.style, *key)
        return self[key]


almanac_for = lru_cache(maxsize=32)(Almanac)
