"""Carries a game on from one decision to the next."""

from typing import Final

from . import changes, legality
from .legality import STEPS
from .listening import report, report_control
from .lookup import open_sites
from .reckoning import count, holder, holders
from .sites import is_due_to_close
from .state import ENDING, IDLE, MAIN, NO_MARKS, OVER, PREPARATION, REACTION, State
from .steps import Step
from .verbs.flow import ANSWER
from .verbs.targets import viewpoint_of

_HAND_LIMIT: Final = Step("hand_limit", 1, None)


def advance(state: State, controllers: list[int | None] | None = None) -> None:
    """Resolve all that needs no decision, and leave the next decision's moves in `state.legal`.

    In a set that watches control, `controllers` is who held each site before the last change.
    """
    while True:
        if state.watches_control:
            controllers = holders(state) if controllers is None else report_control(state, controllers)
        step = state.step
        if step is not None:
            if state.left:
                options = legality.choice_moves(state, step)
                if options:
                    state.legal = tuple(options)
                    return
                STEPS[step.op].stop(state, step, "skipped")
            state.step = None
        if state.stack:
            step = state.stack.pop()
            STEPS[step.op].start(state, step, _amount(state, step))
        elif _reach_decision(state):
            return


def _amount(state: State, step: Step) -> int:
    per = step.per
    if per is None:
        return step.amount
    if step.is_plain and isinstance(per, str):
        return step.amount * count(state, state.actor, per)
    return viewpoint_of(state, step).amount(step.effect)


def _reach_decision(state: State) -> bool:
    """With nothing left to resolve: find a decision, or move the phase on and return False."""
    phase, progress = state.phase, state.progress
    if progress is not IDLE and progress.calls and not progress.held:
        state.stack.append(ANSWER)
        return False
    if state.cards.prices_vary:
        legality.update_prices(state)
    if phase == MAIN:
        if not state.triggers and (progress is IDLE or not progress.causes):
            _settle(state)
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
        report(state, "main", state.actor)
    elif phase == ENDING:
        _end_turn(state)
    else:
        state.legal = ()
        return True
    return False


def _settle(state: State) -> None:
    if state.progress is not IDLE:
        changes.clear_all_fallen(state)
        state.progress = IDLE


def next_reactor(state: State) -> None:
    state.actor = (state.actor + 1) % len(state.players)
    if state.actor == state.turn:
        state.phase = MAIN
        progress = state.progress
        if progress.held:
            state.stack.extend(progress.held)
            state.note(held=(), memory=IDLE.memory)
        else:
            state.triggers = ()
            _settle(state)


def _end_turn(state: State) -> None:
    """Called until nothing is left of it: the hand limit, then the clocks, then the next turn."""
    player = state.players[state.turn]
    excess = len(player.hand) - legality.hand_limit(state, player)
    if excess > 0:
        state.step, state.left = _HAND_LIMIT, excess
        return
    if state.marks is not NO_MARKS:
        due = [site for site in open_sites(state) if is_due_to_close(state, site)]
        for site in due:
            changes.close(state, site)
        if due or _expire(state, "this_turn", None):
            return
    _settle(state)
    if state.turns_left == 0:
        state.phase = OVER
        report(state, "over")
        return
    if state.turns_left is not None:
        state.turns_left -= 1
    begin_turn(state, (state.turn + 1) % len(state.players))


def _expire(state: State, until: str, seat: int | None) -> bool:
    boons = state.marks.boons
    kept = [boon for boon in boons if boon.lasts.until != until or (seat is not None and boon.seat != seat)]
    if len(kept) < len(boons):
        state.mark(boons=tuple(kept))
    return len(kept) < len(boons)


def begin_turn(state: State, seat: int) -> None:
    state.turn = state.actor = seat
    state.phase = PREPARATION
    state.readied = state.placements = 0
    state.reshuffled = False
    marks = state.marks
    if marks is not NO_MARKS:
        if marks.returned or marks.answered or marks.played:
            state.mark(returned=0, answered=(), played=())
        _expire(state, "next_turn", seat)
    if seat == 0:
        _begin_round(state)
    report(state, "turn", seat)

    player = state.players[seat]
    exhausted, player.exhausted = player.exhausted, 0
    if marks is not NO_MARKS and (frozen := state.marks.frozen):
        own = sum([card.bit for card in player.in_play])
        exhausted, player.exhausted = exhausted & ~frozen, exhausted & frozen
        state.mark(frozen=frozen & ~own)
    if exhausted and state.is_observing("readied_all"):
        report(state, "readied_all", seat, amount=exhausted.bit_count())
    if state.cards.prices_vary:
        legality.update_prices(state)
    changes.draw(state, state.rules.draw + player.lasting.draw)
    if state.rules.income:
        changes.gain(state, state.rules.income)
    _stack_upkeep(state, seat)
    if state.progress is not IDLE:
        state.stack.append(ANSWER)


def _begin_round(state: State) -> None:
    state.round += 1
    report(state, "round", amount=state.round)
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
        if location is not None and location.has_upkeep and holder(state, site) == seat:
            stack.extend(location.upkeep_steps)
    for card in reversed(player.in_play):
        if card.has_upkeep:
            stack.extend(card.upkeep_steps)
    stack.extend(player.leader.upkeep_steps)
