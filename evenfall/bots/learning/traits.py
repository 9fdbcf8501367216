"""Describes a design by named amounts read off its ability. The network learns what each is worth."""

from collections import defaultdict
from collections.abc import Iterator

from ...engine import CardSet, Design, Effect
from ...engine.ability import CLOCKS, Body, Choice, Condition, If, Lasts, Prize, Scope, Some, Thing, Trigger

_LARGEST = 8  # amounts beyond this are all alike
_FOR_RIVALS = ("each_opponent", "an_opponent", "that_player")

_Traits = Iterator[tuple[str, float]]


def unit_of(cards: CardSet) -> float:
    """The points that the network counts as 1, so that it reads alike sets that score little and much."""
    location, card = (
        sum(abs(card.points) for card in part) / max(1, len(part)) for part in (cards.locations, cards.deck)
    )
    return max(2.0, location / 2 + 2 * card)


def traits_of(design: Design, unit: float) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)
    for name, amount in _of_design(design, unit):
        found[name] += amount
    # In sixty-fourths, so that sums of them are exact on every machine.
    return {name: round(64 * max(-4, min(4, amount))) / 64 for name, amount in found.items() if amount}


def _of_design(design: Design, unit: float) -> _Traits:
    ability = design.ability
    yield from (("card", 1), (design.type, 1), ("points", 2 * design.points / unit))
    costs = {"play": design.cost, "activate": ability.activate_cost, "react": ability.react_cost}
    for clause, (power, cards) in costs.items():
        yield from ((f"{clause} costs power", power / 4), (f"{clause} costs cards", cards / 2))
    for clause, cost in ability.extra_costs:
        yield f"{clause} costs {cost.verb}", min(cost.amount, _LARGEST) / 2
    yield from (("once a game", ability.once_a_game), ("stationed", ability.says_here))
    clauses = [
        *((name, getattr(ability, name)) for name in ("play", "activate", "upkeep", "place", "react")),
        *(("when", when.body) for when in ability.whens),
        ("always", ability.lasting),
        ("score", ability.scoring),
    ]
    for clause, body in clauses:
        yield clause, bool(body)
        for name, amount in _of_body(body, unit):
            yield from ((f"{clause} {name}", amount), (f"any {name}", amount / 2))
    for trigger in filter(None, [ability.reaction, *(when.trigger for when in ability.whens)]):
        yield from _of_trigger(trigger)


def _of_trigger(trigger: Trigger) -> _Traits:
    yield from ((f"on {word}", 1) for word in (trigger.kind, trigger.who, trigger.only.type) if word)


def _of_body(body: Body, unit: float, share: float = 1, whose: str = "") -> _Traits:
    """`share` is how often this part is likely to be reached."""
    for node in body:
        if isinstance(node, Effect):
            yield from _of_effect(node, unit, share, whose)
        elif isinstance(node, Prize):
            yield f"place {node.place}", 4 * node.points / unit
        elif isinstance(node, Choice):
            yield "may" if node.optional else "or", share
            for option in node.options:
                yield from _of_body(option, unit, share / len(node.options), whose)
        elif isinstance(node, If):
            yield from _of_condition(node.condition, share)
            yield from _of_body(node.then + node.otherwise, unit, share / 2, whose)
        elif isinstance(node, Scope):
            yield node.kind, share
            yield from _of_body(node.body, unit, share, "rival " * (node.kind in _FOR_RIVALS))
        elif isinstance(node, Lasts):
            yield node.until, share
            yield from _of_body(node.body, unit, share, whose)


def _of_effect(effect: Effect, unit: float, share: float, whose: str) -> _Traits:
    amount = 8 * effect.amount / unit if effect.verb == "points" else effect.amount
    if effect.verb in CLOCKS:
        amount = 1  # the table tells when it closes
    size = share * max(-_LARGEST, min(_LARGEST, amount)) / 2
    if effect.per is None:
        yield f"{whose}{effect.verb}", size
    else:
        yield f"{whose}{effect.verb} per", size / effect.every
        yield f"per {_noun(effect.per)}", size / effect.every
    yield from (("here", share * effect.here), ("up to", share * effect.up_to))
    yield from ((f"only {word}", share) for word in effect.only[:5] if word)


def _of_condition(condition: Condition, share: float) -> _Traits:
    yield f"if {'not ' * condition.negated}{condition.kind}", share
    if condition.thing is not None:
        yield f"if {_noun(condition.thing)}", share
        yield "if amount", share * min(condition.amount, _LARGEST) / 4
    for part in condition.parts:
        yield from _of_condition(part, share)


def _noun(thing: Thing) -> str:
    return thing.noun if isinstance(thing, Some) else thing
