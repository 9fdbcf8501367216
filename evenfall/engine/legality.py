"""What is legal, and why the rest is not.

Each `why_not_*` returns an obstacle, or None. The lists of moves here keep what has no obstacle,
and `refusals` puts the same obstacles into words. The choices inside a move are in `verbs`.
"""

from functools import cache
from typing import Final

from . import verbs
from .ability import Lasting
from .cards import Card
from .events import Event
from .listening import meets
from .lookup import open_sites
from .moves import DONE, END, PASS, Move
from .reckoning import modifiers
from .sites import why_not_come
from .state import NO_MARKS, Player, State
from .steps import Step
from .verbs.targets import Verb

# A key under `refusal` in the catalogue, what is needed, and what the player has.
Obstacle = tuple[str, int, int]

STEPS: Final[dict[str, Verb]] = verbs.STEPS
_END: Final = END  # compiled code finds its own constants sooner
_NOWHERE: Final[list[int | None]] = [None]


def discounted(power: int, discount: int) -> int:
    """A discount stops at 1, and leaves what is free free. A negative one is a surcharge."""
    return max(1, power - discount) if power else max(0, -discount)


def price(lasting: Lasting, card: Card, fees: tuple[tuple[Card, int], ...] = ()) -> int:
    """The power in a card's cost or a location's fee, after discounts."""
    discount = lasting[card.discount_slot]
    for location, more in fees:
        if location is card:
            discount -= more
    return discounted(card.power_cost, discount) if discount else card.power_cost


def activation_price(player: Player, power: int) -> int:
    return discounted(power, player.lasting.activation) if power else 0


def update_prices(state: State) -> None:
    """For a set whose discounts and limits depend on the table."""
    for player in state.players:
        if player.is_repriced:
            player.lasting, player.fees, player.is_repriced = player.printed_lasting(), (), False
    for kind in state.cards.varying_prices:
        for site in open_sites(state) if kind == "location" else _NOWHERE:
            for effect, viewpoint in modifiers(state, kind, site):
                player, amount = state.players[viewpoint.seat], viewpoint.amount(effect)
                player.is_repriced = True
                if site is not None and (location := state.locations[site]) is not None:
                    player.fees += ((location, amount),)
                else:
                    player.lasting = player.lasting.plus(_as_lasting(kind, amount))


@cache
def _as_lasting(kind: str, amount: int) -> Lasting:
    fields = ("unit", "structure", "spell") if kind == "card" else (kind,)
    return Lasting(**dict.fromkeys(fields, amount if kind in ("hand_limit", "draw") else -amount))


def hand_limit(state: State, player: Player) -> int:
    return max(0, state.rules.hand_limit + player.lasting.hand_limit)


def why_not_play(state: State, player: Player, card: Card) -> Obstacle | None:
    if card.only_reacts:
        return "only_reacts", 0, 0
    if player.power < card.power_cost or state.cards.prices_vary:
        power = price(player.lasting, card)
        if player.power < power:
            return "power", power, player.power
    if card.card_cost >= len(player.hand):
        key = "pays_for_itself" if card.card_cost == len(player.hand) else "other_cards"
        return key, card.card_cost, len(player.hand) - 1
    return _why_not_pay_extra(state, card, "play") if card.is_restricted else None


def _why_not_pay_extra(state: State, card: Card, clause: str) -> Obstacle | None:
    step = card.extra_costs.get(clause)
    if step is not None and (have := STEPS[step.op].supply(state, step)) < step.amount:
        return "extra_cost", step.amount, have
    return None


def _why_not_exhaust(player: Player, card: Card, power: int, cards: int) -> Obstacle | None:
    if player.exhausted and player.exhausted & card.bit:
        return "exhausted", 0, 0
    if power and player.power < (power := activation_price(player, power)):
        return "power", power, player.power
    if cards > len(player.hand):
        return "cards", cards, len(player.hand)
    return None


def why_not_activate(state: State, player: Player, card: Card) -> Obstacle | None:
    if not card.can_activate:
        return "only_reacts" if card.can_react else "no_activation", 0, 0
    if card.is_restricted and state.marks.used & card.bit:
        return "used_up", 0, 0
    obstacle = _why_not_exhaust(player, card, card.activate_power, card.activate_cards)
    return (
        _why_not_pay_extra(state, card, "activate") if card.is_restricted and obstacle is None else obstacle
    )


def cause_of(state: State, card: Card) -> Event | None:
    """The last event of the move that a card of the actor's can react to. None for a plain reaction."""
    trigger = card.ability.reaction
    if trigger is not None and card.react_to is None:
        for event in reversed(state.progress.causes):
            if meets(state, trigger, event, card, state.actor):
                return event
    return None


def _is_triggered(state: State, card: Card) -> bool:
    if card.react_to is None:
        return cause_of(state, card) is not None
    for trigger, only_for in state.triggers:
        if trigger == card.react_to and (only_for is None or only_for == state.actor):
            return True
    return False


def why_not_react(state: State, player: Player, card: Card) -> Obstacle | None:
    """It reads nothing of the hand but its size, so that who is asked gives no hand away."""
    if not card.can_react:
        return "no_reaction", 0, 0
    held = state.progress.held
    if held and not card.cancels:
        return "too_early", 0, 0
    if not _is_triggered(state, card):
        return "not_triggered", 0, 0
    if card.cancels and len(held) < 2:
        return "too_late", 0, 0
    if not card.is_spell:
        obstacle = _why_not_exhaust(player, card, card.react_power, card.react_cards)
    elif player.power < (power := price(player.lasting, card) + card.react_power):
        obstacle = "power", power, player.power
    elif card.card_cost + card.react_cards >= len(player.hand):
        obstacle = "other_cards", card.card_cost + card.react_cards, max(0, len(player.hand) - 1)
    else:
        obstacle = _why_not_pay_extra(state, card, "play")
    return _why_not_pay_extra(state, card, "react") if card.is_restricted and obstacle is None else obstacle


def why_not_place(state: State, player: Player, location: Card, site: int) -> Obstacle | None:
    rules = state.rules
    return _why_not_place(
        state, player, location, site, rules.placements_per_turn, rules.place_from == "power"
    )


def _why_not_place(
    state: State, player: Player, location: Card, site: int, most: int | None, from_power: bool
) -> Obstacle | None:
    """The house rules are slow to read, so they are read once for the whole row."""
    if (state.marks is not NO_MARKS or state.cards.limits_tokens) and (
        key := why_not_come(state, site, state.actor)
    ):
        return key, 0, 0
    if most is not None and state.placements >= most:
        return "placements", most, state.placements
    fee = price(player.lasting, location, player.fees)
    if player.power <= fee and from_power:
        return "token_from_power", fee + 1, player.power
    if player.power < fee:
        return "power", fee, player.power
    if location.card_cost > len(player.hand):
        return "cards", location.card_cost, len(player.hand)
    if not player.reserve + fee and not from_power:
        return "no_token", 1, 0
    return _why_not_pay_extra(state, location, "play") if location.is_restricted else None


def main_moves(state: State) -> tuple[Move, ...]:
    # Plain loops: this is the engine's hottest code, and each comprehension costs a call.
    player = state.players[state.actor]
    moves = []
    for card in player.hand:
        if why_not_play(state, player, card) is None:
            moves.append(card.play_move)
    for card in player.in_play:
        if card.can_activate and why_not_activate(state, player, card) is None:
            moves.append(card.activate_move)
    if player.leader.can_activate and why_not_activate(state, player, player.leader) is None:
        moves.append(player.leader.activate_move)
    most, from_power = state.rules.placements_per_turn, state.rules.place_from == "power"
    for site, location in enumerate(state.locations):
        if location is not None and _why_not_place(state, player, location, site, most, from_power) is None:
            moves.append(location.place_move)
    moves.append(_END)
    return tuple(moves)


def reaction_moves(state: State) -> tuple[Move, ...]:
    """Empty when the seat is skipped. One that could hold a Spell to react with is always asked."""
    player = state.players[state.actor]
    moves = []
    for card in player.in_play:
        if card.can_react and why_not_react(state, player, card) is None:
            moves.append(card.react_move)
    if player.leader.can_react and why_not_react(state, player, player.leader) is None:
        moves.append(player.leader.react_move)
    might_react = False
    for card in state.cards.reacting_spells:
        if (
            card not in state.discards
            and card is not state.spell
            and why_not_react(state, player, card) is None
        ):
            might_react = True
            if card in player.hand:
                moves.append(card.react_move)
    return (*moves, PASS) if moves or might_react else ()


def choice_moves(state: State, step: Step) -> list[Move]:
    """Empty when the step cannot be done."""
    moves = STEPS[step.op].options(state, step)
    if not step.is_plain:
        first = state.progress.memory.pick
        if step.effect.together and first is not None:
            moves = [move for move in moves if move == first]
        # Among hidden cards the player is asked even with none that fits, or skipping would tell.
        target = STEPS[step.op].target
        has_hidden = (
            state.players[state.actor].hand
            if target == "hand"
            else target == "looked" and state.progress.memory.looking
        )
        if step.effect.up_to and (moves or has_hidden):
            moves.append(DONE)
    return moves
