"""Writes costs and abilities the one way that `language` reads back unchanged."""

from ..engine.ability import FREE, NOTHING_LASTING, Ability, Cost, Effect, Lasting
from ..i18n import digits
from .effects import SIGNS
from .keywords import CLAUSES, LINKS, MODIFIERS, NOUNS, THINGS, TRIGGERS, VERBS


def cost_notation(cost: Cost, persian: bool = False) -> str:
    card = NOUNS.taught("card", persian) + ("" if persian or cost.cards == 1 else "s")
    parts = [(cost.power, NOUNS.taught("power", persian)), (cost.cards, card)]
    return " + ".join(f"{amount} {noun}" for amount, noun in parts if amount)


def ability_notation(ability: Ability, persian: bool = False) -> str:
    bodies = [
        (kind, cost, ", ".join(_effect(effect, persian) for effect in effects))
        for kind, cost, effects in (
            ("play", FREE, ability.play),
            ("activate", ability.activate_cost, ability.activate),
            ("upkeep", FREE, ability.upkeep),
            ("place", FREE, ability.place),
            ("react", ability.react_cost, ability.react),
        )
        if effects
    ]
    if ability.always != NOTHING_LASTING:
        bodies.append(("always", FREE, _modifiers(ability.always, persian)))
    if ability.score:
        bodies.append(("score", FREE, f"{ability.score.points}{_per(ability.score.per, persian)}"))
    text = "; ".join(f"{_head(kind, cost, ability, persian)}: {body}" for kind, cost, body in bodies)
    return digits(text.replace(",", "،").replace(";", "؛"), "fa") if persian else text


def _head(kind: str, cost: Cost, ability: Ability, persian: bool) -> str:
    head = CLAUSES.taught(kind, persian)
    if kind == "react" and ability.react_to:
        head += f" {'به' if persian else 'to'} {TRIGGERS.taught(ability.react_to, persian)}"
    return head if cost == FREE else f"{head} ({cost_notation(cost, persian)})"


def _effect(effect: Effect, persian: bool) -> str:
    here = f" {LINKS.taught('here', persian)}" if effect.here else ""
    return f"{VERBS.taught(effect.verb, persian)} {effect.amount}{here}{_per(effect.per, persian)}"


def _per(thing: str | None, persian: bool) -> str:
    return f" {LINKS.taught('per', persian)} {THINGS.taught(thing, persian)}" if thing else ""


def _modifiers(lasting: Lasting, persian: bool) -> str:
    return ", ".join(
        MODIFIERS.taught(field, persian) + (f" {SIGNS[field]}{amount}" if field in SIGNS else "")
        for field, amount in lasting._asdict().items()
        if amount
    )
