"""Verbs for hands, the two piles and what is face down."""

from typing import Final

from .. import changes
from ..cards import Card
from ..listening import report
from ..lookup import is_printed_as
from ..state import State
from ..steps import Step
from .in_play import cannot_come_back, come_back
from .targets import Automatic, OnCard, OnLooked, OnNumber, Verb, looked_at


def _draw(state: State, step: Step, amount: int) -> int:
    drawn = changes.draw(state, amount)
    if looking := state.progress.memory.looking:
        state.remember(looking=max(0, looking - drawn))
    return drawn


def _discard(state: State, step: Step, card: Card) -> None:
    changes.discard(state, card)


def _drop(state: State, step: Step, amount: int) -> int:
    cards = changes.draw_lots(state, state.players[state.actor].hand)[:amount]
    for card in cards:
        changes.discard(state, card, "dropped")
    return len(cards)


def _retrieve(state: State, step: Step, card: Card) -> None:
    state.discards = tuple([other for other in state.discards if other is not card])
    come_back(state, card, state.actor)
    report(state, "retrieved", state.actor, card)


def _salvage(state: State, step: Step, amount: int) -> int:
    for taken in range(amount):
        if not state.discards or cannot_come_back(state, step, state.discards[-1]):
            return taken
        _retrieve(state, step, state.discards[-1])
    return amount


def _offer(state: State, step: Step, card: Card) -> None:
    state.mark(shown=state.marks.shown | card.bit)
    report(state, "offered", state.actor, card)
    if state.actor == state.owner:
        state.stack.append(step.followed_by("recipient", 1))
    else:
        _hand_over(state, step, state.owner)


def _hand_over(state: State, step: Step, seat: int) -> None:
    card = state.progress.memory.that_card
    assert card is not None
    state.players[state.actor].take_from_hand(card)
    state.players[seat].hand += (card,)
    report(state, "gave", state.actor, card, other=seat)


def _cannot_play(state: State, step: Step, card: Card) -> str | None:
    return "only_reacts" if card.only_reacts else None


def _play(state: State, step: Step, card: Card) -> None:
    changes.play_from_hand(state, card)
    state.stack.extend(card.play_steps)


def _look(state: State, step: Step, amount: int) -> int:
    if not state.pile:
        changes.reshuffle(state)
    state.remember(looking=min(amount, len(state.pile)))
    cards = looked_at(state)
    for card in cards:
        state.players[state.actor].knows |= card.bit
        report(state, "looked", state.actor, card)
    return len(cards)


def _dig(state: State, step: Step, amount: int) -> int:
    if not state.pile:
        changes.reshuffle(state)
    depths = [
        depth for depth, card in enumerate(state.pile[::-1], 1) if is_printed_as(card, step.effect.only)
    ]
    return _look(state, step, depths[0] if depths else len(state.pile))


def _take_looked(state: State, card: Card) -> None:
    """The others do not see which card it is, so they lose track of them all."""
    changes.forget(state, tuple(looked_at(state)), state.actor)
    state.pile.remove(card)
    state.remember(looking=state.progress.memory.looking - 1)


def _keep(state: State, card: Card) -> None:
    _take_looked(state, card)
    state.players[state.actor].hand += (card,)
    report(state, "kept", state.actor, card)
    changes.notice_empty_pile(state)


def _mill(state: State, card: Card) -> None:
    _take_looked(state, card)
    state.discards += (card,)
    report(state, "milled", state.actor, card)
    changes.notice_empty_pile(state)


def _bury(state: State, card: Card) -> None:
    _take_looked(state, card)
    state.pile.insert(0, card)
    report(state, "buried", state.actor, card)


def _restack(state: State, card: Card) -> None:
    _take_looked(state, card)
    state.pile.insert(len(state.pile) - state.progress.memory.looking, card)
    report(state, "restacked", state.actor, card)


def _shuffle(state: State, step: Step, amount: int) -> None:
    state.pile = changes.draw_lots(state, tuple(state.pile))
    changes.forget(state, tuple(state.pile))
    state.remember(looking=0)
    report(state, "shuffled", state.actor)


def _peek(state: State, step: Step, place: int) -> None:
    location = state.face_down[state.locations[: place - 1].count(None)]
    state.players[state.actor].knows |= location.bit
    report(state, "peeked", state.actor, location, amount=place)


def _scout(state: State, step: Step, amount: int) -> int:
    places = [place for place, location in enumerate(state.locations, 1) if location is None][:amount]
    for place in places:
        _peek(state, step, place)
    return len(places)


def _has_no_cards(state: State, step: Step, seat: int) -> str | None:
    return None if state.players[seat].hand else "empty_hand"


def _spy(state: State, step: Step, seat: int) -> None:
    # In order of id, since the order of a hand tells when each card came.
    for card in sorted(state.players[seat].hand, key=lambda card: card.id):
        state.players[state.actor].knows |= card.bit
        report(state, "spied", state.actor, card, other=seat)


def _rob(state: State, step: Step, seat: int) -> None:
    victim, thief = state.players[seat], state.players[state.actor]
    card, known = changes.draw_lots(state, victim.hand)[0], thief.knows
    known |= sum([held.bit for held in victim.hand]) & state.marks.shown
    changes.forget(state, victim.hand)
    victim.take_from_hand(card)
    victim.knows |= card.bit
    thief.hand, thief.knows = (*thief.hand, card), known
    report(state, "robbed", state.actor, card, other=seat)


_ANY_NUMBER: Final = ("amount", "all")
_LOOKED: Final = ("amount", "all", "filter")

VERBS: Final[list[Verb]] = [
    Automatic("draw", _draw, nouns=("", "card")),
    OnCard("discard", "hand", _discard),
    Automatic("drop", _drop, "card.others", ("random", "card")),
    OnCard("retrieve", "discards", _retrieve, cannot_come_back, "card.comes-back", ("", "card", "discards")),
    OnCard(
        "cast",
        "hand",
        _play,
        _cannot_play,
        "card.borrow",
        ("free", "card"),
        ("amount", "filter"),
        ("unfolds",),
        "play",
    ),
    Automatic("salvage", _salvage, "card.comes-back", ("top discard",)),
    OnCard("give", "hand", _offer, None, "card.others", takes=("amount", "filter"), traits=("unfolds",)),
    Automatic("look", _look, "card.look", ("", "card"), _ANY_NUMBER),
    Automatic("dig", _dig, "card.look", ("card",), ("filter",)),
    OnLooked("keep", _keep, ("", "card", "looked"), _LOOKED),
    OnLooked("mill", _mill, ("looked", "card"), _LOOKED),
    OnLooked("bury", _bury, ("", "card", "looked"), _LOOKED),
    OnLooked("restack", _restack, ("", "card", "looked"), ("whole",)),
    Automatic("shuffle", _shuffle, "card.look", takes=()),
    OnNumber("peek", "face_down", _peek, None, "card.look", ("location",)),
    Automatic("scout", _scout, "card.look", ("next location",)),
    OnNumber("spy", "seat", _spy, _has_no_cards, "card.look", ("hand",), ()),
    OnNumber("rob", "seat", _rob, _has_no_cards, nouns=("card", "random")),
]
STEPS: Final[list[Verb]] = [
    OnNumber("recipient", "seat", _hand_over, traits=("steers",), word="opponent"),
    OnCard("pay_cards", "hand", _discard, rule="card.payment", word="discard"),
    OnCard("hand_limit", "hand", _discard, rule="turn.hand-limit", word="discard"),
]
