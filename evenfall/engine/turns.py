"""Carries a game on from one decision to the next."""

from . import changes, legality
from .events import Event
from .legality import OPTIONS
from .scoring import controller, count
from .state import ENDING, MAIN, OVER, PREPARATION, REACTION, State
from .steps import AUTOMATIC


def advance(state: State) -> None:
    """Resolve all that needs no decision, and leave the next decision's moves in `state.legal`."""
    while True:
        step = state.step
        if step is not None:
            if state.left:
                options = OPTIONS[step.op](state, step)
                if options:
                    state.legal = tuple(options)
                    return
                state.left = 0
                if state.observer:
                    state.observer(Event("skipped", state.actor, step.source))
            state.step = None
        if state.stack:
            step = state.stack.pop()
            amount = step.amount if step.per is None else step.amount * count(state, state.actor, step.per)
            resolve = AUTOMATIC.get(step.op)
            if resolve is not None:
                resolve(state, step, amount)
            else:
                state.step, state.left = step, amount
        elif _reach_decision(state):
            return


def _reach_decision(state: State) -> bool:
    """With nothing left to resolve: find a decision, or move the phase on and return False."""
    phase = state.phase
    if phase == MAIN:
        if not state.triggers:
            state.legal = legality.main_moves(state)
            return True
        state.phase = REACTION
        next_reactor(state)
    elif phase == REACTION:
        state.legal = legality.reaction_moves(state)
        if state.legal:
            return True
        next_reactor(state)
    elif phase == PREPARATION:
        state.phase = MAIN
        if state.observer:
            state.observer(Event("main", state.actor))
    elif phase == ENDING:
        _next_turn(state)
    else:
        state.legal = ()
        return True
    return False


def next_reactor(state: State) -> None:
    state.actor = (state.actor + 1) % len(state.players)
    if state.actor == state.turn:
        state.phase = MAIN
        state.triggers = ()


def _next_turn(state: State) -> None:
    if state.turns_left == 0:
        state.phase = OVER
        if state.observer:
            state.observer(Event("over"))
        return
    if state.turns_left is not None:
        state.turns_left -= 1
    begin_turn(state, (state.turn + 1) % len(state.players))


def begin_turn(state: State, seat: int) -> None:
    state.turn = state.actor = seat
    state.phase = PREPARATION
    state.readied = state.placements = 0
    state.reshuffled = False
    if seat == 0:
        _begin_round(state)
    if state.observer:
        state.observer(Event("turn", seat))

    player = state.players[seat]
    exhausted, player.exhausted = player.exhausted, 0
    if exhausted and state.observer:
        state.observer(Event("readied_all", seat, amount=exhausted.bit_count()))
    changes.draw(state, state.rules.draw + player.lasting.draw)
    if state.rules.income:
        changes.gain(state, state.rules.income)
    _stack_upkeep(state, seat)


def _begin_round(state: State) -> None:
    state.round += 1
    if state.observer:
        state.observer(Event("round", amount=state.round))
    interval = state.rules.rounds_per_location
    if not interval:
        changes.open_all_locations(state)
    elif state.face_down and (state.round - 1) % interval == 0:
        changes.open_next_location(state)


def _stack_upkeep(state: State, seat: int) -> None:
    """The last to resolve goes on the stack first."""
    player, stack = state.players[seat], state.stack
    for site in range(len(state.locations) - 1, -1, -1):
        location = state.locations[site]
        if location is not None and location.has_upkeep and controller(state.tokens[site]) == seat:
            stack.extend(location.upkeep_steps)
    for card in reversed(player.in_play):
        if card.has_upkeep:
            stack.extend(card.upkeep_steps)
    stack.extend(player.leader.upkeep_steps)
