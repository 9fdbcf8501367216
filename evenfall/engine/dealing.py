"""Setting a new game up."""

from ..errors import InputError, whole_number
from ..i18n import Phrase
from .cards import CardSet
from .chance import derive, shuffled
from .rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from .state import PREPARATION, Player, State
from .turns import advance, begin_turn


def deal(how_many: object, seed: int, cards: CardSet, rules: Rules) -> State:
    """The table after set-up. `start` plays it on to the first decision."""
    seats = check_seats(how_many)
    _check(seats, cards, rules)
    key = derive("deal", seed)
    deck = shuffled(cards.deck, key)
    dealt = seats * rules.starting_cards
    power = rules.starting_power
    players = [
        Player.seated(leader, power, rules.tokens - power, tuple(deck[seat:dealt:seats]))
        for seat, leader in enumerate(shuffled(cards.leaders, key)[:seats])
    ]
    pile = deck[dealt:]
    if rules.pile_per_player is not None:
        pile = pile[: seats * rules.pile_per_player]

    state = State(cards, rules, players, pile[::-1])
    state.face_down = tuple(shuffled(cards.locations, key)[: seats + rules.extra_locations])
    state.locations = (None,) * len(state.face_down)
    state.tokens = [(0,) * seats] * len(state.face_down)
    state.shuffle_key = derive("reshuffle", seed)
    state.phase = PREPARATION
    return state


def start(state: State) -> None:
    """Run up to the first decision, from a fresh deal or from a position."""
    if state.round == 0:
        begin_turn(state, 0)
    advance(state)


def check_seats(seats: object) -> int:
    return whole_number(seats, Phrase("input.players"), FEWEST_PLAYERS, MOST_PLAYERS)


def _check(seats: int, cards: CardSet, rules: Rules) -> None:
    needs = (
        ("leaders", seats, len(cards.leaders)),
        ("locations", seats + rules.extra_locations, len(cards.locations)),
        ("deck", seats * rules.starting_cards + 1, len(cards.deck)),
    )
    faults = [
        Phrase(f"deal.{what}", players=seats, need=need, have=have)
        for what, need, have in needs
        if have < need
    ]
    if faults:
        raise InputError(*faults)
