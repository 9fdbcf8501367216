"""What each move does: one short function for each."""

from . import changes, legality, turns
from .cards import Card
from .legality import STEPS
from .listening import memory_of, report
from .marks import Memory
from .moves import Move
from .reckoning import holders
from .state import ENDING, State
from .verbs.flow import OFFER_CANCEL


def apply(state: State, move: Move) -> None:
    """Make one of `state.legal`. It is not checked again: `Game.play` is the door for other input."""
    before = holders(state) if state.watches_control else None
    step = state.step
    if step is None:
        _decide(state, move)
    elif not step.is_plain and move == "done":
        STEPS[step.op].stop(state, step, "stopped")
    else:
        state.left -= 1
        STEPS[step.op].pick(state, step, move)
    turns.advance(state, before)


def _decide(state: State, move: Move) -> None:
    verb = move.verb
    if verb == "play":
        _play(state, move)
    elif verb == "end":
        _end(state, move)
    elif verb == "activate":
        _activate(state, move)
    elif verb == "place":
        _pay_to_place(state, move)
    elif verb == "react":
        _react(state, move)
    else:
        _pass(state, move)


def _play(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    power = legality.price(state.players[state.actor].lasting, card)
    changes.play_from_hand(state, card)
    changes.pay(state, power)
    state.stack.extend(card.play_steps)
    if card.is_spell and state.cards.can_cancel:
        state.stack.append(OFFER_CANCEL)
    if card.cost_steps:
        state.stack.extend(card.cost_steps)


def _activate(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    if card.is_restricted and card.ability.once_a_game:
        state.mark(used=state.marks.used | card.bit)
    _exhaust(state, card, "activated", card.activate_power)
    state.stack.extend(card.activate_steps)


def _react(state: State, move: Move) -> None:
    card = state.cards.by_id[move.target]
    if card.react_to is None:
        cause = legality.cause_of(state, card)
        memory = Memory() if cause is None else memory_of(state, cause, state.actor)
        state.note(memory=memory)
    if card.is_spell:
        power = legality.price(state.players[state.actor].lasting, card) + card.react_power
        changes.play_from_hand(state, card)
        changes.pay(state, power)
    else:
        _exhaust(state, card, "reacted", card.react_power)
    state.stack.extend(card.react_steps)


def _exhaust(state: State, card: Card, event: str, power: int) -> None:
    player = state.players[state.actor]
    player.exhausted |= card.bit
    report(state, event, state.actor, card)
    changes.pay(state, legality.activation_price(player, power))


def _pay_to_place(state: State, move: Move) -> None:
    player, location = state.players[state.actor], state.cards.by_id[move.target]
    state.placements += 1
    changes.pay(state, legality.price(player.lasting, location, player.fees))
    state.stack.extend(location.place_steps)


def _pass(state: State, move: Move) -> None:
    report(state, "passed", state.actor)
    turns.next_reactor(state)


def _end(state: State, move: Move) -> None:
    state.phase = ENDING
    report(state, "ended", state.actor)
