"""What each move does: one short function for each verb."""

from collections.abc import Callable
from typing import Final

from . import changes, legality, turns
from .cards import Card, Step
from .events import Event
from .moves import Move
from .state import ENDING, State

_HAND_LIMIT: Final = Step("hand_limit", 1, None)


def apply(state: State, move: Move) -> None:
    """Make one of `state.legal`. It is not checked again: `Game.play` is the door for other input."""
    if state.step is None:
        _DECISIONS[move.verb](state, move)
    else:
        state.left -= 1
        _CHOICES[move.verb](state, move)
    turns.advance(state)


def _play(state: State, move: Move) -> None:
    player, card = state.players[state.actor], state.cards.by_id[move.target]
    power = legality.price(player.lasting, card)
    player.take_from_hand(card)
    if card.type == "spell":
        state.spell = card
        changes.meet_trigger(state, "spell")
    else:
        player.put_in_play(card)
    if state.observer:
        state.observer(Event("played", state.actor, card))
    changes.pay(state, power)
    state.stack.extend(card.play_steps)


def _activate(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    _exhaust(state, card, "activated", card.activate_power)
    state.stack.extend(card.activate_steps)


def _react(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    _exhaust(state, card, "reacted", card.react_power)
    state.stack.extend(card.react_steps)


def _exhaust(state: State, card: Card, event: str, power: int) -> None:
    state.players[state.actor].exhausted |= card.bit
    if state.observer:
        state.observer(Event(event, state.actor, card))
    changes.pay(state, power)


def _pay_to_place(state: State, move: Move) -> None:
    location = state.cards.by_id[move.target]
    state.placements += 1
    changes.pay(state, legality.price(state.players[state.actor].lasting, location))
    state.stack.extend(location.place_steps)


def _pass(state: State, move: Move) -> None:
    if state.observer:
        state.observer(Event("passed", state.actor))
    turns.next_reactor(state)


def _end(state: State, move: Move) -> None:
    player = state.players[state.actor]
    state.phase = ENDING
    if state.observer:
        state.observer(Event("ended", state.actor))
    excess = len(player.hand) - legality.hand_limit(state, player)
    if excess > 0:
        state.step, state.left = _HAND_LIMIT, excess


def _discard(state: State, move: Move) -> None:
    changes.discard(state, state.cards.by_id[move.target])


def _station(state: State, move: Move) -> None:
    assert state.step is not None and state.step.source is not None
    unit, site = state.step.source, state.site_of(move.target)
    state.players[state.actor].stations += ((unit, site),)
    if state.observer:
        state.observer(Event("stationed", state.actor, unit, state.locations[site]))


def _place(state: State, move: Move) -> None:
    changes.place_token(state, state.site_of(move.target))


def _remove(state: State, move: Move) -> None:
    changes.remove_token(state, state.site_of(move.target), int(move.extra))


def _move(state: State, move: Move) -> None:
    changes.move_token(state, state.site_of(move.target), state.site_of(move.extra))


def _recall(state: State, move: Move) -> None:
    changes.recall_token(state, state.site_of(move.target))


def _ready(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    state.players[state.actor].exhausted &= ~card.bit
    state.readied |= card.bit
    if state.observer:
        state.observer(Event("readied", state.actor, card))


_Action = Callable[[State, Move], None]
_DECISIONS: Final[dict[str, _Action]] = {
    "play": _play,
    "activate": _activate,
    "place": _pay_to_place,
    "end": _end,
    "react": _react,
    "pass": _pass,
}
_CHOICES: Final[dict[str, _Action]] = {
    "discard": _discard,
    "station": _station,
    "place": _place,
    "remove": _remove,
    "move": _move,
    "recall": _recall,
    "ready": _ready,
}
