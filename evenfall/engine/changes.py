"""The small changes that moves and effects are made of. Each reports itself as an event."""

from .cards import Card
from .chance import derive, shuffled
from .events import Event
from .scoring import controller
from .state import MAIN, State


def pay(state: State, power: int) -> None:
    if power:
        player = state.players[state.actor]
        player.power -= power
        player.reserve += power
        if state.observer:
            state.observer(Event("paid", state.actor, amount=power))


def gain(state: State, wanted: int) -> None:
    player = state.players[state.actor]
    power = wanted if wanted < player.reserve else player.reserve
    player.power += power
    player.reserve -= power
    if state.observer:
        if power:
            state.observer(Event("gained", state.actor, amount=power))
        if power < wanted:
            state.observer(Event("reserve_empty", state.actor))


def draw(state: State, cards: int) -> None:
    player = state.players[state.actor]
    for _ in range(cards):
        if not state.pile and not _reshuffle(state):
            if state.observer:
                state.observer(Event("nothing_to_draw", state.actor))
            return
        card = state.pile.pop()
        player.hand += (card,)
        if state.observer:
            state.observer(Event("drew", state.actor, card))
        if not state.pile and state.turns_left is None:
            _trigger_end(state)


def _reshuffle(state: State) -> bool:
    if state.reshuffled or not state.discards:
        return False
    state.pile = shuffled(state.discards, derive(state.shuffle_key, state.salt, state.round, state.turn))
    state.discards = ()
    state.reshuffled = True
    if state.observer:
        state.observer(Event("reshuffled", amount=len(state.pile)))
    return True


def _trigger_end(state: State) -> None:
    seats = len(state.players)
    state.turns_left = seats + (seats - 1 - state.turn if state.rules.equal_turns else 0)
    if state.observer:
        state.observer(Event("end_triggered", amount=state.turns_left))
    open_all_locations(state)


def open_next_location(state: State) -> None:
    site = state.locations.index(None)
    location, state.face_down = state.face_down[0], state.face_down[1:]
    state.locations = (*state.locations[:site], location, *state.locations[site + 1 :])
    if state.observer:
        state.observer(Event("opened", location=location))


def open_all_locations(state: State) -> None:
    while state.face_down:
        open_next_location(state)


def discard(state: State, card: Card) -> None:
    state.players[state.actor].take_from_hand(card)
    state.discards += (card,)
    if state.observer:
        state.observer(Event("discarded", state.actor, card))


def meet_trigger(state: State, trigger: str, only_for: int | None = None) -> None:
    if state.phase == MAIN and (trigger, only_for) not in state.triggers:
        state.triggers += ((trigger, only_for),)


def place_token(state: State, site: int, from_power: bool = False) -> None:
    player = state.players[state.actor]
    if from_power:
        player.power -= 1
    else:
        player.reserve -= 1
    before = _add_token(state, site, state.actor, 1)
    meet_trigger(state, "place")
    if state.observer:
        state.observer(Event("placed", state.actor, location=state.locations[site]))
        _report_control(state, site, before)


def remove_token(state: State, site: int, victim: int) -> None:
    before = _add_token(state, site, victim, -1)
    state.players[victim].reserve += 1
    meet_trigger(state, "remove", only_for=victim)
    if state.observer:
        state.observer(Event("removed", state.actor, location=state.locations[site], other=victim))
        _report_control(state, site, before)


def recall_token(state: State, site: int) -> None:
    before = _add_token(state, site, state.actor, -1)
    state.players[state.actor].power += 1
    if state.observer:
        state.observer(Event("recalled", state.actor, location=state.locations[site]))
        _report_control(state, site, before)


def move_token(state: State, origin: int, site: int) -> None:
    origin_before = _add_token(state, origin, state.actor, -1)
    before = _add_token(state, site, state.actor, 1)
    if state.observer:
        locations = state.locations
        state.observer(Event("moved", state.actor, location=locations[site], origin=locations[origin]))
        _report_control(state, origin, origin_before)
        _report_control(state, site, before)


def _add_token(state: State, site: int, seat: int, change: int) -> tuple[int, ...]:
    """Returns the location's tokens as they were."""
    before = state.tokens[site]
    after = list(before)
    after[seat] += change
    state.tokens[site] = tuple(after)
    return before


def _report_control(state: State, site: int, before: tuple[int, ...]) -> None:
    old, new = controller(before), controller(state.tokens[site])
    if old != new and state.observer:
        most = max(state.tokens[site])
        state.observer(Event("control", new, location=state.locations[site], amount=most, other=old))
