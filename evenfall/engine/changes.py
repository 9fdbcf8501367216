"""The small changes that both moves and effects are made of. Each reports itself as an event."""

from typing import Final

from .cards import Card
from .chance import derive, shuffled
from .listening import report
from .lookup import controller, counters_on, site_of, turn_number
from .marks import Opening
from .state import MAIN, State

MOST_COUNTERS: Final = 999


def pay(state: State, power: int, event: str = "paid") -> None:
    if power:
        player = state.players[state.actor]
        player.power -= power
        player.reserve += power
        report(state, event, state.actor, amount=power)


def gain(state: State, wanted: int) -> int:
    player = state.players[state.actor]
    power = wanted if wanted < player.reserve else player.reserve
    player.power += power
    player.reserve -= power
    if power:
        report(state, "gained", state.actor, amount=power)
    if power < wanted:
        report(state, "reserve_empty", state.actor)
    return power


def add_points(state: State, seat: int, source: Card, points: int) -> None:
    if points:
        player, part = state.players[seat], {"location": 1, "leader": 2}.get(source.type, 0)
        player.points = tuple([had + points * (each == part) for each, had in enumerate(player.points)])
        report(state, "scored" if points > 0 else "forfeited", seat, source, amount=abs(points))


def set_counters(state: State, card: Card, counters: int) -> None:
    others = [entry for entry in state.marks.counters if entry[0] is not card]
    entries = [*others, (card, min(counters, MOST_COUNTERS))] if counters else others
    state.mark(counters=tuple(sorted(entries, key=lambda entry: entry[0].id)))


def draw(state: State, cards: int) -> int:
    player = state.players[state.actor]
    for drawn in range(cards):
        if not state.pile and not reshuffle(state):
            report(state, "nothing_to_draw", state.actor)
            return drawn
        card = state.pile.pop()
        player.hand += (card,)
        report(state, "drew", state.actor, card)
        notice_empty_pile(state)
    return cards


def reshuffle(state: State) -> bool:
    if state.reshuffled or not state.discards:
        return False
    state.pile = shuffled(state.discards, derive(state.shuffle_key, state.salt, state.round, state.turn))
    forget(state, state.discards)
    state.discards = ()
    state.reshuffled = True
    report(state, "reshuffled", amount=len(state.pile))
    return True


def draw_lots(state: State, cards: tuple[Card, ...]) -> list[Card]:
    """The cards in a random order. The key moves on, so that the next lot is a new one."""
    state.shuffle_key = derive("lot", state.shuffle_key, state.salt)
    return shuffled(cards, state.shuffle_key)


def forget(state: State, cards: tuple[Card, ...], but: int = -1) -> None:
    """Nobody knows any more where these cards are, but for one seat."""
    if state.marks.shown or any(player.knows != 0 for player in state.players):
        others = ~sum([card.bit for card in cards])
        state.mark(shown=state.marks.shown & others)
        for seat, player in enumerate(state.players):
            if seat != but:
                player.knows &= others


def notice_empty_pile(state: State) -> None:
    if not state.pile and state.turns_left is None:
        seats = len(state.players)
        state.turns_left = seats + (seats - 1 - state.turn if state.rules.equal_turns else 0)
        report(state, "end_triggered", amount=state.turns_left)
        open_all_locations(state)


def open_next_location(state: State) -> None:
    site = state.locations.index(None)
    location, state.face_down = state.face_down[0], state.face_down[1:]
    state.locations = (*state.locations[:site], location, *state.locations[site + 1 :])
    if location.has_clock:
        opening = Opening(location, len(state.pile), turn_number(state))
        state.mark(openings=(*state.marks.openings, opening))
    report(state, "opened", location=location)


def open_all_locations(state: State) -> None:
    while state.face_down:
        open_next_location(state)


def close(state: State, site: int) -> None:
    state.mark(closed=state.marks.closed | 1 << site)
    report(state, "closed", location=state.locations[site])


def discard(state: State, card: Card, event: str = "discarded") -> None:
    state.players[state.actor].take_from_hand(card)
    state.discards += (card,)
    report(state, event, state.actor, card)


def play_from_hand(state: State, card: Card) -> None:
    """The caller pays, and puts the card's steps on the stack."""
    player = state.players[state.actor]
    player.take_from_hand(card)
    if card.is_spell:
        if state.spell is not None:
            state.note(waiting=(*state.progress.waiting, state.spell))
        state.spell = card
        meet_trigger(state, "spell", state.actor)
    else:
        player.put_in_play(card)
        if state.progress.fallen:
            _clear_fallen(state, card)
    if state.cards.counts_plays:
        player.spells += card.is_spell
        state.mark(played=(*state.marks.played, (state.actor, card)))
    report(state, "played", state.actor, card)


def leave_play(state: State, card: Card, owner: int) -> Card | None:
    """Returns where it was stationed. Its counters stay until the move is over, so that it can count them."""
    site = site_of(state, card)
    state.players[owner].take_from_play(card)
    state.readied &= ~card.bit
    if state.marks.frozen:
        state.mark(frozen=state.marks.frozen & ~card.bit)
    state.note(fallen=(*state.progress.fallen, (card, site)))
    return None if site is None else state.locations[site]


def clear_all_fallen(state: State) -> None:
    for card, _ in state.progress.fallen:
        _clear_fallen(state, card)


def _clear_fallen(state: State, card: Card) -> None:
    fallen = tuple([entry for entry in state.progress.fallen if entry[0] is not card])
    state.note(fallen=fallen)
    if counters_on(state, card):
        set_counters(state, card, 0)


def meet_trigger(state: State, trigger: str, by: int, only_for: int | None = None) -> None:
    if state.phase == MAIN and by == state.turn and (trigger, only_for) not in state.triggers:
        state.triggers += ((trigger, only_for),)


def place_token(state: State, site: int, from_power: bool = False) -> None:
    player = state.players[state.actor]
    if from_power:
        player.power -= 1
    else:
        player.reserve -= 1
    before = add_token(state, site, state.actor, 1)
    meet_trigger(state, "place", state.actor)
    report(state, "placed", state.actor, location=state.locations[site])
    report_lead(state, site, before)


def add_token(state: State, site: int, seat: int, change: int) -> tuple[int, ...]:
    """Returns the location's tokens as they were."""
    before = state.tokens[site]
    after = list(before)
    after[seat] += change
    state.tokens[site] = tuple(after)
    return before


def report_lead(state: State, site: int, before: tuple[int, ...]) -> None:
    """In a set that watches control, `turns.advance` reports it after every step instead."""
    if state.is_observing("control") and not state.watches_control:
        old, new = controller(before), controller(state.tokens[site])
        if old != new:
            report(state, "control", new, None, state.locations[site], max(state.tokens[site]), old)
