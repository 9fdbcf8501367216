"""What cards and locations are worth with so many turns to go, worked out once from their abilities.

Only arithmetic that is exact on every platform is used, so that the same table gets the same move anywhere.
"""

from functools import lru_cache, partial
from math import fsum, sqrt
from sys import intern
from typing import TYPE_CHECKING, Final, NamedTuple

from ..engine import Card, CardSet, Cost, Effect
from ..engine.ability import Body, Choice, If, effects_in
from ..engine.steps import steps_of
from .forms import aim_of, fork_of, has_price, is_simple, is_tried
from .memo import Memo
from .styles import Style
from .table import Table
from .trials import usual_scores, usual_worth

if TYPE_CHECKING:
    from .token_prices import TokenPrices

FARTHEST: Final = 14  # turns; beyond this the end makes no difference
WIDEST: Final = 8  # leads and plans of more tokens than this are all alike
_RICH: Final = 20  # power

# How many of each thing a player usually has, now and per turn still to come.
_USUAL = {
    "unit": (2.0, 0.2),
    "structure": (1.5, 0.15),
    "location": (1.1, 0.0),
    "foothold": (2.0, 0.0),
    "pair": (1.2, 0.1),
    "stationed unit": (0.8, 0.05),
}
_RARE = ("leave", "destroyed", "destroy", "sacrifice", "close", "start", "end")  # triggers


class Offer(NamedTuple):
    """A main-phase move or a reaction. `worth` is the part that does not depend on the table."""

    verb: str
    card: Card
    power: int
    cards: int
    worth: float
    delay: float  # what may be gained by making it later instead
    gain: int
    draws: int
    fresh: float  # its draws less its discards, in fresh cards
    effects: tuple[Effect, ...]  # the rest
    fork: Choice | If | None  # instead of any of those
    is_tried: bool  # it has no price, so what it does is tried instead


class Prices:
    """`turns` counts a player's turns after this one. In the last, `answers` counts the rivals' turns."""

    def __init__(self, cards: CardSet, style: Style, seats: int, turns: int, answers: int) -> None:
        self.cards, self.style, self.seats, self.turns, self.answers = cards, style, seats, turns, answers
        self.future = 0.0
        for _ in range(turns):
            self.future = 1 + style.next_turn * self.future
        self.card = style.card if turns else style.last_turn_card
        # A foothold taken early may be lost, and could as well have been taken late.
        self.land = style.location / (1 + style.early_token * self.future) if turns else 1.0
        self._saving = style.power * style.saved_power
        self.offers = Memo(self._offer)
        self.activations = Memo(self._activation)
        self._if_played = Memo(self._worth_if_played)
        self._losses: Memo[int, dict[str, float]] = Memo(lambda power: Memo(partial(self._loss, power)))
        self._tried: dict[tuple[str, Body], float] = {}
        self._standing: dict[tuple[str, int], float] = {}
        self._token_worths: dict[tuple[str, int, float, Prices], tuple[tuple[float, ...], float]] = {}
        self._scores: dict[str, tuple[float, float, float]] = {}

    def saving(self, power: int) -> float:
        """What one unspent power is worth to a player who holds this much."""
        glut = power / self.style.plenty_of_power
        return self._saving / (1 + glut * glut)

    def fresh_cards(self, verb: str, amount: int) -> float:
        """A draw or a discard, counted in fresh cards."""
        return min(amount, WIDEST) * (-self.style.worst_card if verb == "discard" else 1.0)

    def _offer(self, move: str) -> Offer:
        verb, _, card_id = move.partition(" ")
        card = self.cards.by_id[card_id]
        ability, worth, delay = card.ability, 0.0, 0.0
        if verb == "play":
            cost, body, worth = card.design.cost, ability.play, self.in_play(card)
            tokens = sum([effect.amount for effect in effects_in(body) if effect.verb in ("place", "remove")])
            delay = self.style.held_tokens * min(tokens, 3)
        elif verb == "place":
            cost, body = card.design.cost, ability.place
        elif verb == "activate":
            cost, body = ability.activate_cost, ability.activate
        else:
            cost, body = ability.react_cost, ability.react
        tried = is_tried(card, verb, body)
        fork = None if tried else fork_of(body)
        if verb == "activate" and ability.once_a_game:
            worth -= self.style.power * self.future
        gain, draws, fresh, others = 0, 0, 0.0, []
        for effect in () if tried or fork else effects_in(body):
            if effect.per or effect.verb not in ("gain", "draw", "keep", "discard"):
                others += [effect] if effect.amount else []
            elif effect.verb == "gain":
                gain += effect.amount
            else:
                draws += effect.amount if effect.verb != "discard" else 0
                fresh += self.fresh_cards(effect.verb, effect.amount)
        return Offer(intern(verb), card, *cost, worth, delay, gain, draws, fresh, tuple(others), fork, tried)

    def _activation(self, card_id: str) -> float:
        card = self.cards.by_id[card_id]
        return self.profit(card, card.ability.activate, card.ability.activate_cost)

    def in_play(self, card: Card) -> float:
        """A card's points, and all that it will do from the table."""
        if card.type == "spell":
            return 0.0
        style, ability = self.style, card.ability
        always = ability.always
        activation = self.profit(card, ability.activate, ability.activate_cost)
        reaction = style.use_rate * self.profit(card, ability.react, ability.react_cost)
        discounts = min(3, always.unit + always.structure + always.spell / 2 + always.location)
        each_turn = (
            self.usual(card, ability.upkeep)
            + max(activation, reaction)
            + discounts * style.power
            + min(3, always.draw) * self.card
            + min(3, always.hand_limit) * self.card / 20
            + always.guard * style.token / 40
        )
        for when in ability.whens:
            each_turn += (
                style.use_rate * self.usual(card, when.body) * (0.2 if when.trigger.kind in _RARE else 1.0)
            )
        each_turn += style.use_rate * style.power * min(3, len(ability.modifiers))
        aim = None if card.type == "leader" else aim_of(card)
        points = card.points + (aim.points / self.seats if aim else 0.0)
        return style.points * points + style.lasting_effects * each_turn * self.future + activation

    def profit(self, card: Card, body: Body, cost: Cost) -> float:
        """What an optional ability yields in a usual turn."""
        if not body:
            return 0.0
        style = self.style
        profit = self.usual(card, body) - cost.power * style.power - cost.cards * self.card
        if any(cost) or any(effect.verb not in ("gain", "draw", "discard") for effect in effects_in(body)):
            # It is used only when it is worth more than usual.
            return style.use_rate * max(profit + style.power / 2, style.power / 5)
        return max(0.0, profit)

    def usual(self, card: Card, body: Body) -> float:
        fork = fork_of(body)
        if isinstance(fork, Choice):
            return max([self.usual(card, option) for option in fork.options])
        if not is_simple(body):
            return self._tried_worth(card, body)
        style, effects = (
            self.style,
            [(effect.verb, effect.amount, effect.here, effect.per) for effect in effects_in(body)],
        )
        token = style.token * style.location
        each = {
            "gain": style.power,
            "draw": self.card,
            "discard": -self.card * style.worst_card,
            "place": token,
            "remove": token * 0.7,
            "move": token * 0.3,
            "recall": style.power * 0.3,
            "ready": style.power * 0.6,
            "points": style.points,
            "steal": style.power * self.seats / (self.seats - 1),
            "look": 0.0,
            "keep": self.card,
        }
        worths = [
            each[verb] * min(WIDEST, amount * self._usual_count(per)) * (0.8 if here else 1.0)
            for verb, amount, here, per in effects
        ]
        lost = sum([((verb == "discard") - (verb == "draw")) * amount for verb, amount, _, _ in effects])
        return fsum(worths) - max(0, min(lost, WIDEST)) * self.card * style.forced_discard

    def _tried_worth(self, card: Card, body: Body) -> float:
        key = (card.design.id, body)
        if key not in self._tried:
            first = self.cards.by_id[card.design.id]
            self._tried[key] = usual_worth(self, first, steps_of(body, first))
        return self._tried[key]

    def _usual_count(self, thing: object) -> float:
        if not isinstance(thing, str):
            return 1.0
        now, per_turn = _USUAL[thing]
        return now + per_turn * self.turns

    def losses(self, power: int) -> dict[str, float]:
        """What discarding each card loses to a player with this much power."""
        return self._losses[power if power < _RICH else _RICH]

    def _loss(self, power: int, card_id: str) -> float:
        card, worth = self.cards.by_id[card_id], self._if_played[card_id]
        if not self.turns and card.power_cost > power + 1:
            return worth / 100
        each = self.saving(power) if self.turns else 0.5
        return self.style.discard_loss * max(worth - card.power_cost * each, worth / 10)

    def _worth_if_played(self, card_id: str) -> float:
        card = self.cards.by_id[card_id]
        return self.in_play(card) + self.usual(card, card.ability.play) - card.card_cost * self.card

    def token_worth(
        self, location: Card, lead: int, bonus: float, until: "Prices"
    ) -> tuple[tuple[float, ...], float]:
        """What one more token brings, as the first of up to so many; and what one less loses.

        `until` is for the turns before the location closes.
        """
        key = (location.id, lead, bonus, until)
        known = self._token_worths.get(key)
        if known is None:
            standings = self._standings(location, lead - 1, bonus, until, True)
            best = [0.0]
            for tokens in range(1, WIDEST + 1):
                best.append(max(best[-1], (standings[tokens + 1] - standings[1]) / tokens))
            known = self._token_worths[key] = (tuple(best), standings[1] - standings[0])
        return known

    def standing(self, location: Card, lead: int) -> float:
        """By the location's points and fee alone, so that trying its effects can ask for it."""
        key = (location.id, lead)
        if key not in self._standing:
            self._standing[key] = self._standings(location, lead, 0.0, self, False)[0]
        return self._standing[key]

    def scores(self, location: Card) -> tuple[float, float, float]:
        """What a location's `score` clauses usually give for control, for a foothold and for each token."""
        if location.id not in self._scores:
            first = self.cards.by_id[location.design.id]
            self._scores[location.id] = usual_scores(self, first) if first.has_scores else (0.0, 0.0, 0.0)
        return self._scores[location.id]

    def _standings(
        self, location: Card, least: int, bonus: float, until: "Prices", with_effects: bool
    ) -> list[float]:
        """The worth of each lead from `least` up: one's own chance of the location, less the rival's."""
        style, ability = self.style, location.ability
        stake, each = float(location.points), 0.0
        fee = location.power_cost * style.power + location.card_cost * self.card
        if with_effects:
            incomes = [ability.upkeep, *[when.body for when in ability.whens if when.trigger.kind == "round"]]
            income = fsum([self.usual(location, body) for body in incomes])
            for_control, _, each = self.scores(location)
            stake += for_control + style.location_income * self.future * income
            fee -= self.usual(location, ability.place)
        if until.turns:
            scale, no_answer, spending = until.land, style.no_answer, style.rival_spending
        elif self.turns:
            scale, no_answer, spending = (
                style.closing_location,
                style.last_turn_no_answer,
                style.closing_spending,
            )
        else:
            scale = style.last_turn_location if until.answers else 1.0
            no_answer, spending = style.last_turn_no_answer, style.last_turn_spending
        if not until.turns:
            no_answer, spending = (no_answer, spending * sqrt(until.answers)) if until.answers else (1.0, 1.0)
        spread = spending / max(1.0, fee)
        # With no turn left to mend it, a lead should be ready for all that rivals may spend.
        rival_loss, margin = (style.rival_loss, 0.0) if until.turns else (1.0, 1.0)
        rival_loss /= self.seats - 1

        def hold(lead: int, margin: float) -> float:
            safety = (lead - 0.5) / spread - margin
            return no_answer * (lead > 0) + (1 - no_answer) * (0.5 + safety / sqrt(4 + 4 * safety * safety))

        return [
            scale * ((stake + bonus) * hold(lead, margin) - rival_loss * stake * hold(-lead, -margin))
            + each * lead
            for lead in range(least, least + WIDEST + 2)
        ]


class PriceBook:
    """The prices of one style for one card set, by seats, turns and answers. Each is made when needed."""

    def __init__(self, cards: CardSet, style: Style) -> None:
        self.cards, self.style = cards, style.scaled(_scale_of(cards))
        self._price_lists: dict[tuple[int, int, int], Prices] = {}
        self.free_gains = frozenset(
            card.activate_move
            for card in cards.deck
            if card.ability.only_gains and not any(effect.per for effect in effects_in(card.ability.activate))
        )
        draws = [
            min(3, effect.amount)
            for card in cards.deck
            for effect in card.ability.effects
            if effect.verb in ("draw", "keep")
        ]
        self.extra_draws = min(1.0, 2 * sum(draws) / max(1, len(cards.deck)))
        self.priced = frozenset([card.id for card in cards if all(map(has_price, card.ability.bodies))])
        self.aims = {leader.id: _aim(leader, style) for leader in cards.leaders}
        # Most moves shift no token, so one decision's prices usually serve the next.
        self.latest: TokenPrices | None = None

    def prices_at(self, table: Table, to_come: int) -> Prices:
        """For the seat that must decide, with so many turns of anyone's after this one."""
        seats = len(table.players)
        turns = (to_come + (table.turn - table.actor) % seats) // seats
        return self.prices(seats, turns, 0 if turns else to_come)

    def prices(self, seats: int, turns: int, answers: int) -> Prices:
        turns = min(turns, FARTHEST)
        known = self._price_lists.get((seats, turns, answers))
        if known is None:
            known = self._price_lists[seats, turns, answers] = Prices(
                self.cards, self.style, seats, turns, answers
            )
        return known


def _aim(leader: Card, style: Style) -> tuple[float, str]:
    """What a Leader scores for, and the worth of one more of it."""
    points, thing = leader.ability.score or aim_of(leader) or (0, "")
    return points * (1.0 if leader.ability.score else style.condition), thing


def _scale_of(cards: CardSet) -> float:
    """How much things score, against a set with locations of 10 points and cards of two or three."""
    location, card = [
        sum([abs(card.points) for card in part]) / max(1, len(part)) for part in (cards.locations, cards.deck)
    ]
    return max(0.25, (location + 4 * card) / 20)


price_book_for = lru_cache(maxsize=32)(PriceBook)
