"""Verbs for power, points and counters."""

from typing import Final

from .. import changes
from ..listening import report
from ..lookup import counters_on, owner_of
from ..state import State
from ..steps import Step
from .targets import Automatic, OnNumber, Verb


def _gain(state: State, step: Step, amount: int) -> int:
    return changes.gain(state, amount)


def _lose(state: State, step: Step, amount: int) -> int:
    power = min(amount, state.players[state.actor].power)
    changes.pay(state, power, "lost")
    return power


def _pay(state: State, step: Step, amount: int) -> int:
    if state.players[state.actor].power < amount:
        report(state, "skipped", state.actor, step.source)
        del state.stack[len(state.stack) - step.buys :]
        return 0
    changes.pay(state, amount)
    return amount


def _has_no_power(state: State, step: Step, seat: int) -> str | None:
    return None if state.players[seat].power else "no_power"


def _steal(state: State, step: Step, seat: int) -> None:
    victim = state.players[seat]
    victim.power -= 1
    victim.reserve += 1
    report(state, "stole", state.actor, other=seat)
    changes.gain(state, 1)


def _points(state: State, step: Step, amount: int) -> int:
    assert step.source is not None
    changes.add_points(state, state.actor, step.source, amount if step.op == "points" else -amount)
    return amount


def _counters(state: State, step: Step) -> int:
    return counters_on(state, step.source)


def _charge(state: State, step: Step, amount: int) -> int:
    card, had = step.source, _counters(state, step)
    assert card is not None
    if card.type in ("unit", "structure") and owner_of(state, card) is None:
        return 0
    changes.set_counters(state, card, had + amount)
    if added := _counters(state, step) - had:
        report(state, "charged", state.actor, card, amount=added)
    return added


def _spend(state: State, step: Step, amount: int) -> int:
    card, had = step.source, _counters(state, step)
    assert card is not None
    if spent := min(amount, had):
        changes.set_counters(state, card, had - spent)
        report(state, "spent", state.actor, card, amount=spent)
    return spent


_POWER: Final = ("", "power", "token")
_ANY_NUMBER: Final = ("amount", "all")

VERBS: Final[list[Verb]] = [
    Automatic("gain", _gain, nouns=_POWER),
    Automatic("lose", _lose, "card.others", _POWER, _ANY_NUMBER),
    Automatic("pay", _pay, "card.choice", _POWER),
    OnNumber("steal", "seat", _steal, _has_no_power, nouns=_POWER),
    Automatic("points", _points, "score.markers", ("point",)),
    Automatic("forfeit", _points, "score.markers", ("point",)),
    Automatic("charge", _charge, "card.counters", ("counter",)),
    Automatic("spend", _spend, "card.counters", ("counter",), _ANY_NUMBER, _counters),
]
