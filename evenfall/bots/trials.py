"""Judges a form that has no price by trying it on a copy of the table."""

from typing import TYPE_CHECKING, Final

from ..engine import PASS, Card, CardSet, Move, Rules, State, apply
from ..engine.ability import effects_in
from ..engine.chance import shuffled
from ..engine.lookup import counters_on, is_closed
from ..engine.reckoning import location_points, score_parts, sides
from ..engine.state import Player
from ..engine.steps import Step
from ..engine.turns import advance

if TYPE_CHECKING:
    from .prices import Prices

_MOST_PICKS: Final = 60  # in one trial
_MOST_OPTIONS: Final = 30  # beyond these, a choice inside a trial takes the first


class Trial:
    """Compares tables from one seat. Of the hidden cards it reads only those in `seen`."""

    def __init__(self, prices: "Prices", state: State, seen: set[Card], card_worth: float) -> None:
        self.prices, self.state, self.seen, self.card_worth = prices, state, seen, card_worth
        self.seat = state.actor
        self.losses = prices.losses(state.players[self.seat].power)
        self._unmoved: float | None = None

    def gain(self, move: Move) -> float:
        """What a main-phase move or a reaction brings, against not making it."""
        if self._unmoved is None:
            self._unmoved = self.outcome(PASS) if self.state.progress.held else self.worth(self.state)
        return self.outcome(move) - self._unmoved

    def outcome(self, move: Move) -> float:
        return self._after(self.state, move, True)

    def finished(self, state: State, looks_ahead: bool) -> float:
        """Plays the move out, with nobody reacting. With `looks_ahead`, the seat's next choice is tried."""
        for _ in range(_MOST_PICKS):
            legal, step = state.legal, state.step
            if step is None and not state.progress.held:
                break
            if step is None:
                apply(state, PASS)
            elif step.op == "pay_cards" and state.actor == self.seat:
                losses = [self.keeping(state.cards.by_id[move.target]) for move in legal]
                apply(state, legal[losses.index(min(losses))])
            elif looks_ahead and state.actor == self.seat and 1 < len(legal) <= _MOST_OPTIONS:
                return max([self._after(state, option, False) for option in legal])
            else:
                apply(state, legal[0])
        return self.worth(state)

    def _after(self, state: State, move: Move, looks_ahead: bool) -> float:
        trial = state.copy()
        apply(trial, move)
        return self.finished(trial, looks_ahead)

    def worth(self, state: State) -> float:
        prices, seat = self.prices, self.seat
        share, parts, worth = 1 / (len(state.players) - 1), score_parts(state), 0.0
        for each, player in enumerate(state.players):
            cards, _, leader = parts[each]
            own = prices.style.points * cards + leader + player.points[1] + self._holdings(state, player)
            worth += own if each == seat else -own * share
        for site, location in enumerate(state.locations):
            if location is not None:
                worth += self._standing(state, site, location, share)
        for boon in state.marks.boons:
            lasting = prices.style.power * sum(
                [min(3, abs(effect.amount)) for effect in effects_in(boon.lasts.body)]
            )
            worth += lasting if boon.seat == seat else -lasting * share
        for card in state.players[seat].hand:
            worth += self.keeping(card)
        # A rival is the next to draw.
        return worth - (self.keeping(state.pile[-1]) / 2 if state.pile else 0.0)

    def keeping(self, card: Card) -> float:
        """What a card in hand is worth beyond any other."""
        return self.losses[card.id] if card in self.seen else 0.0

    def standing_cost(self, card: Card) -> float:
        """Beside its points, a card in play is worth what it cost, while there is time to use it."""
        return (1 + card.power_cost) * self.prices.style.power * min(2.0, self.prices.future / 2)

    def _holdings(self, state: State, player: Player) -> float:
        power = self.prices.style.power
        worth = player.power * power + len(player.hand) * self.card_worth
        for card in player.in_play:
            worth += self.standing_cost(card)
            if card.can_activate and not player.exhausted & card.bit:
                worth += power
        if state.marks.counters and self.prices.turns:
            worth += power * sum([counters_on(state, card) for card in (player.leader, *player.in_play)])
        return worth

    def _standing(self, state: State, site: int, location: Card, share: float) -> float:
        row, seat, worth = sides(state, site), self.seat, 0.0
        lead = row[seat] - max(row[:seat] + row[seat + 1 :])
        if is_closed(state, site) or location.has_scores:
            points = location_points(state, site)
            if not is_closed(state, site):
                points = [
                    whole - printed
                    for whole, printed in zip(points, location_points(state, site, False), strict=True)
                ]
            worth = points[seat] - (sum(points) - points[seat]) * share
        return worth if is_closed(state, site) else worth + self.prices.standing(location, lead)


def usual_table(cards: CardSet, source: Card, in_play: int = 6) -> State:
    """A middling table for two, on which to try what `source` does. Seat 0 controls it, if it stays."""
    deck = shuffled([card for card in cards.deck if card is not source], 0)
    locations = [card for card in (source,) if card.type == "location"]
    locations += [card for card in shuffled(cards.locations, 0) if card is not source][: 3 - len(locations)]
    leader = source if source.type == "leader" or not cards.leaders else cards.leaders[0]
    players = [Player.seated(leader, 5, 10, tuple(deck[seat:6:2])) for seat in range(2)]
    staying = [card for card in deck[6:] if not card.is_spell][:in_play]
    for index, card in enumerate([source, *staying] if source.type in ("unit", "structure") else staying):
        player = players[index % 2]
        player.put_in_play(card)
        player.exhausted |= card.bit * (index % 4 < 2)
        if card.is_stationed and locations:
            player.stations += ((card, 0),)
    rest = [card for card in deck[6:] if card not in staying]
    state = State(cards, Rules(), players, rest[2:])
    state.discards, state.locations = tuple(rest[:2]), tuple(locations)
    state.tokens = [((1, 2), (2, 1), (1, 1))[site] for site in range(len(locations))]
    if source.type == "location":
        state.tokens[0] = (2, 1)
    state.round = 3
    return state


def usual_scores(prices: "Prices", location: Card) -> tuple[float, float, float]:
    """What its `score` clauses give for control, for a foothold and for each token, on a middling table."""
    state, points = usual_table(prices.cards, location, 6 + prices.turns), []
    for row in ((2, 1), (1, 3), (2, 3)):
        state.tokens[0] = row
        points.append(location_points(state, 0)[0] - location_points(state, 0, False)[0])
    leading, one, two = points
    return float(leading - two), float(2 * one - two), float(two - one)


def usual_worth(prices: "Prices", source: Card, steps: tuple[Step, ...]) -> float:
    """What these steps of a card bring on a middling table."""
    state = usual_table(prices.cards, source)
    trial = Trial(prices, state.copy(), set(), prices.card)
    state.stack.extend(steps)
    advance(state)
    return trial.finished(state, True) - trial.worth(trial.state)
