"""Writes costs and abilities the one way that `language` reads back unchanged."""

from ..engine.ability import FREE, NOTHING_LASTING, Ability, Cost, Effect, Lasting
from .effects import SIGNS
from .keywords import MODIFIERS


def cost_notation(cost: Cost) -> str:
    parts = [f"{cost.power} power"] if cost.power else []
    if cost.cards:
        parts.append("1 card" if cost.cards == 1 else f"{cost.cards} cards")
    return " + ".join(parts)


def ability_notation(ability: Ability) -> str:
    heads = (
        ("play", FREE, ability.play),
        ("activate", ability.activate_cost, ability.activate),
        ("upkeep", FREE, ability.upkeep),
        ("place", FREE, ability.place),
        (f"react to {ability.react_to}", ability.react_cost, ability.react),
    )
    clauses = [
        f"{head}{f' ({cost_notation(cost)})' if cost != FREE else ''}: {', '.join(map(_effect, effects))}"
        for head, cost, effects in heads
        if effects
    ]
    if ability.always != NOTHING_LASTING:
        clauses.append(f"always: {_modifiers(ability.always)}")
    if ability.score:
        clauses.append(f"score: {ability.score.points} per {ability.score.per}")
    return "; ".join(clauses)


def _effect(effect: Effect) -> str:
    here, per = " here" if effect.here else "", f" per {effect.per}" if effect.per else ""
    return f"{effect.verb} {effect.amount}{here}{per}"


def _modifiers(lasting: Lasting) -> str:
    return ", ".join(
        MODIFIERS.taught(field, persian=False) + (f" {SIGNS[field]}{amount}" if field in SIGNS else "")
        for field, amount in lasting._asdict().items()
        if amount
    )
