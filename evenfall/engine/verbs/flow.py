"""The steps that steer a move: choices, conditions, scopes, answers and a Spell's way to the discard pile."""

from functools import lru_cache
from typing import Final, cast

from .. import changes
from ..ability import LOCATION_SCOPES, If, Lasts, Scope
from ..listening import memory_of, report
from ..marks import Boon, Frame, Memory
from ..reckoning import Viewpoint
from ..state import IDLE, REACTION, State
from ..steps import Step
from .targets import Automatic, OnLocation, OnNumber, Verb, here_of, viewpoint_of

ANSWER: Final = Step("answer", 1, None)
OFFER_CANCEL: Final = Step("offer_cancel", 1, None)


def _choose(state: State, step: Step, option: int) -> None:
    report(state, "chose", state.actor, step.source, amount=option * (not step.effect.up_to))
    state.stack.extend(step.bodies[option - 1])


def _if(state: State, step: Step, amount: int) -> None:
    holds = viewpoint_of(state, step).holds(cast(If, step.data).condition)
    if not holds and not step.bodies[1]:
        report(state, "unmet", state.actor, step.source)
    state.stack.extend(step.bodies[0 if holds else 1])


@lru_cache(maxsize=4096)
def _frame_step(actor: int, frame: Frame) -> Step:
    step = Step("frame", actor, None)
    step.data = frame
    return step


def _set_frame(state: State, step: Step, actor: int) -> None:
    state.actor = actor
    state.note(frame=cast(Frame, step.data))


def _within(state: State, step: Step) -> list[Viewpoint]:
    return viewpoint_of(state, step).within(cast(Scope, step.data))


def _go_through(state: State, step: Step, viewpoints: list[Viewpoint]) -> None:
    frame = state.progress.frame
    state.stack.append(_frame_step(state.actor, frame))
    for each in reversed(viewpoints):
        here = each.here if step.op in LOCATION_SCOPES else frame.here
        state.stack.extend(step.bodies[0])
        state.stack.append(_frame_step(each.seat, Frame(state.owner, here, frame.is_answer)))


def _each(state: State, step: Step, amount: int) -> None:
    _go_through(state, step, _within(state, step))


def _cannot_target(state: State, step: Step, site: int) -> str | None:
    return None if site in [each.here for each in _within(state, step)] else "unfit"


def _target(state: State, step: Step, site: int) -> None:
    report(state, "targeted", state.actor, step.source, state.locations[site])
    _go_through(state, step, [viewpoint_of(state, step).at(site)])


def _cannot_name(state: State, step: Step, seat: int) -> str | None:
    return None if seat in [each.seat for each in _within(state, step)] else "unfit_player"


def _name(state: State, step: Step, seat: int) -> None:
    report(state, "named", state.actor, step.source, other=seat)
    _go_through(state, step, [viewpoint_of(state, step).of(seat)])


def _lasts(state: State, step: Step, amount: int) -> None:
    assert step.source is not None
    lasts = cast(Lasts, step.data)
    boon = Boon(state.actor, step.source, lasts, here_of(state, step))
    state.mark(boons=(*state.marks.boons, boon))
    report(
        state,
        "began_turn_effect" if lasts.until == "this_turn" else "began_round_effect",
        state.actor,
        step.source,
    )


def _answer(state: State, step: Step, amount: int) -> None:
    """Resolves the first `when` clause that waits, and then comes back for the next."""
    progress = state.progress
    if progress.calls:
        card, clause, seat, event = progress.calls[0]
        state.stack += [ANSWER, _frame_step(state.actor, progress.frame), *card.when_steps[clause]]
        state.actor = seat
        state.note(
            frame=Frame(is_answer=True), memory=memory_of(state, event, seat), calls=progress.calls[1:]
        )
        report(state, "answered", seat, card)


def _offer_cancel(state: State, step: Step, amount: int) -> None:
    state.note(held=tuple(state.stack))
    state.stack.clear()
    state.phase, state.actor = REACTION, (state.turn + 1) % len(state.players)


def _cancel(state: State, step: Step, amount: int) -> int:
    held = state.progress.held
    if len(held) < 2:
        return 0
    state.note(held=held[:1])  # the step that discards it
    report(state, "cancelled", state.actor, held[0].source)
    return 1


def _place_paid(state: State, step: Step, amount: int) -> None:
    changes.place_token(state, state.site_of_card(step.source), state.rules.place_from == "power")


def _upkeep(state: State, step: Step, amount: int) -> None:
    card = step.source
    if state.progress is not IDLE and card is not None:
        state.note(memory=Memory())
        if card.type in ("unit", "structure") and card not in state.players[state.actor].in_play:
            del state.stack[1 - len(card.upkeep_steps) :]  # an earlier effect has taken it away
            return
    report(state, "upkeep", state.actor, card)


def _finish_spell(state: State, step: Step, amount: int) -> None:
    assert state.spell is not None
    state.discards += (state.spell,)
    state.spell = None
    if waiting := state.progress.waiting:
        state.spell = waiting[-1]
        state.note(waiting=waiting[:-1])
    report(state, "spell_done", state.actor, step.source)


_STEERS: Final = ("steers",)
_EACH: Final = (
    "each_opponent",
    "each_player",
    "that_player",
    "controller",
    "you",
    "each_location",
    "that_location",
)

VERBS: Final[list[Verb]] = [Automatic("cancel", _cancel, "card.react-spell", ("", "card"), ())]
STEPS: Final[list[Verb]] = [
    OnNumber("choose", "option", _choose, None, "card.choice", traits=_STEERS),
    OnLocation("a_location", _target, _cannot_target, "card.choice", traits=_STEERS, word="target"),
    OnLocation("another_location", _target, _cannot_target, "card.choice", traits=_STEERS, word="target"),
    OnNumber("an_opponent", "seat", _name, _cannot_name, traits=_STEERS, word="opponent"),
    *[Automatic(kind, _each) for kind in _EACH],
    Automatic("if", _if),
    Automatic("frame", _set_frame),
    Automatic("lasts", _lasts),
    Automatic("answer", _answer),
    Automatic("offer_cancel", _offer_cancel),
    Automatic("place_paid", _place_paid),
    Automatic("upkeep", _upkeep),
    Automatic("finish_spell", _finish_spell),
]
