"""What is legal, and why the rest is not.

Each `why_not_*` returns an obstacle, or None. The lists of moves here keep what has no obstacle,
and `refusals` puts the same obstacles into words.
"""

from collections.abc import Callable
from typing import Final

from .ability import Lasting
from .cards import Card, Step
from .moves import END, PASS, Move, two_part_move
from .state import Player, State

# A key under `refusal` in the catalogue, what is needed, and what the player has.
Obstacle = tuple[str, int, int]


def price(lasting: Lasting, card: Card) -> int:
    """The power in a card's cost or a location's fee, after discounts."""
    discount = lasting[card.discount_slot]
    if discount and card.power_cost:
        return max(1, card.power_cost - discount)
    return card.power_cost


def hand_limit(state: State, player: Player) -> int:
    return state.rules.hand_limit + player.lasting.hand_limit


def why_not_play(player: Player, card: Card) -> Obstacle | None:
    if player.power < card.power_cost and player.power < (power := price(player.lasting, card)):
        return "power", power, player.power
    if card.card_cost >= len(player.hand):
        key = "pays_for_itself" if card.card_cost == len(player.hand) else "other_cards"
        return key, card.card_cost, len(player.hand) - 1
    return None


def why_not_exhaust(player: Player, card: Card, power: int, cards: int) -> Obstacle | None:
    if player.exhausted and player.exhausted & card.bit:
        return "exhausted", 0, 0
    if player.power < power:
        return "power", power, player.power
    if cards > len(player.hand):
        return "cards", cards, len(player.hand)
    return None


def why_not_activate(player: Player, card: Card) -> Obstacle | None:
    if not card.can_activate:
        return "only_reacts" if card.react_steps else "no_activation", 0, 0
    return why_not_exhaust(player, card, card.activate_power, card.activate_cards)


def why_not_react(state: State, player: Player, card: Card) -> Obstacle | None:
    if card.react_to is None:
        return "no_reaction", 0, 0
    for trigger, only_for in state.triggers:
        if trigger == card.react_to and (only_for is None or only_for == state.actor):
            return why_not_exhaust(player, card, card.react_power, card.react_cards)
    return "not_triggered", 0, 0


def why_not_place(state: State, player: Player, location: Card) -> Obstacle | None:
    rules = state.rules
    if rules.placements_per_turn is not None and state.placements >= rules.placements_per_turn:
        return "placements", rules.placements_per_turn, state.placements
    fee = price(player.lasting, location)
    if rules.place_from == "power" and player.power <= fee:
        return "token_from_power", fee + 1, player.power
    if player.power < fee:
        return "power", fee, player.power
    if location.card_cost > len(player.hand):
        return "cards", location.card_cost, len(player.hand)
    if not player.reserve + fee and rules.place_from == "reserve":
        return "no_token", 1, 0
    return None


def why_not_remove(state: State, step: Step, site: int, victim: int) -> Obstacle | None:
    if victim == state.actor:
        return "own_token", 0, 0
    if not state.tokens[site][victim]:
        return "no_such_token", 0, 0
    if step.op == "remove_here" and site != state.players[state.actor].station_of(step.source):
        return "not_here", 0, 0
    for unit, station in state.players[victim].stations:
        if station == site and unit.is_guard:
            return "guarded", 0, 0
    return None


def why_not_lift(state: State, site: int, destination: int | None = None) -> Obstacle | None:
    """For moving a token of your own, or recalling it."""
    if not state.tokens[site][state.actor]:
        return "no_own_token", 0, 0
    return ("same_location", 0, 0) if site == destination else None


def why_not_ready(state: State, step: Step, card: Card) -> Obstacle | None:
    if card is step.source:
        return "readies_itself", 0, 0
    if not state.players[state.actor].exhausted & card.bit:
        return "already_ready", 0, 0
    return ("readied_once", 0, 0) if state.readied & card.bit else None


def main_moves(state: State) -> tuple[Move, ...]:
    # Plain loops: this is the engine's hottest code, and each comprehension costs a call.
    player = state.players[state.actor]
    moves = []
    for card in player.hand:
        if why_not_play(player, card) is None:
            moves.append(card.play_move)
    for card in player.in_play:
        if card.can_activate and why_not_activate(player, card) is None:
            moves.append(card.activate_move)
    for location in state.locations:
        if location is not None and why_not_place(state, player, location) is None:
            moves.append(location.place_move)
    moves.append(END)
    return tuple(moves)


def reaction_moves(state: State) -> tuple[Move, ...]:
    """Empty when the seat has nothing to react with, and so is skipped."""
    player = state.players[state.actor]
    moves = []
    for card in player.in_play:
        if card.react_to is not None and why_not_react(state, player, card) is None:
            moves.append(card.react_move)
    return (*moves, PASS) if moves else ()


def _discards(state: State, step: Step) -> list[Move]:
    return [card.discard_move for card in state.players[state.actor].hand]


def _stations(state: State, step: Step) -> list[Move]:
    return [location.station_move for location in state.locations if location]


def _placements(state: State, step: Step) -> list[Move]:
    if not state.players[state.actor].reserve:
        return []
    return [location.place_move for location in state.locations if location]


def _removals(state: State, step: Step) -> list[Move]:
    return [
        two_part_move("remove", location.id, victim)
        for site, location in enumerate(state.locations)
        if location
        for victim, tokens in enumerate(state.tokens[site])
        if tokens and why_not_remove(state, step, site, victim) is None
    ]


def _shifts(state: State, step: Step) -> list[Move]:
    sites = [(site, location.id) for site, location in enumerate(state.locations) if location]
    return [
        two_part_move("move", origin_id, destination_id)
        for origin, origin_id in sites
        if why_not_lift(state, origin) is None
        for destination, destination_id in sites
        if why_not_lift(state, origin, destination) is None
    ]


def _recalls(state: State, step: Step) -> list[Move]:
    return [
        location.recall_move
        for site, location in enumerate(state.locations)
        if location and why_not_lift(state, site) is None
    ]


def _readyings(state: State, step: Step) -> list[Move]:
    in_play = state.players[state.actor].in_play
    return [card.ready_move for card in in_play if why_not_ready(state, step, card) is None]


# The steps that ask for a choice, and the options of each.
OPTIONS: Final[dict[str, Callable[[State, Step], list[Move]]]] = {
    "pay_cards": _discards,
    "hand_limit": _discards,
    "discard": _discards,
    "station": _stations,
    "place": _placements,
    "remove": _removals,
    "remove_here": _removals,
    "move": _shifts,
    "recall": _recalls,
    "ready": _readyings,
}
