"""A card's text, generated from its ability."""

from functools import reduce
from typing import NamedTuple

from ..engine.ability import FREE, Cost, Effect
from ..engine.cards import Design
from ..i18n import Phrase


class Clause(NamedTuple):
    kind: str
    when: Phrase
    what: Phrase

    def say(self, lang: str) -> str:
        return f"{self.when.say(lang)} {self.what.say(lang)}"


def cost_phrase(cost: Cost) -> Phrase:
    power, cards = Phrase("count.power", n=cost.power), Phrase("cost.cards", n=cost.cards)
    if cost.power and cost.cards:
        return Phrase("cost.both", power=power, cards=cards)
    return power if cost.power else cards if cost.cards else Phrase("cost.free")


def clauses(design: Design) -> list[Clause]:
    ability = design.ability
    upkeep = "clause.upkeep_location" if design.type == "location" else "clause.upkeep"
    trigger = Phrase(f"trigger.{ability.react_to}")
    timed = (
        ("play", Phrase("clause.play"), ability.play),
        ("upkeep", Phrase(upkeep), ability.upkeep),
        ("activate", _paid("clause.activate", ability.activate_cost), ability.activate),
        ("place", Phrase("clause.place"), ability.place),
        ("react", _paid("clause.react", ability.react_cost, trigger=trigger), ability.react),
    )
    found = [
        Clause(kind, when, _sentence("clause.then", [_effect(effect) for effect in effects]))
        for kind, when, effects in timed
        if effects
    ]
    modifiers = [Phrase(f"modifier.{name}", n=n) for name, n in ability.always._asdict().items() if n]
    if modifiers:
        found.append(Clause("always", Phrase("clause.always"), _sentence("clause.also", modifiers)))
    if ability.score:
        scoring = _effect(Effect("score", ability.score.points, per=ability.score.per))
        found.append(Clause("score", Phrase("clause.score"), Phrase("clause.sentence", text=scoring)))
    return found


def _paid(key: str, cost: Cost, **values: Phrase) -> Phrase:
    return Phrase(key if cost == FREE else f"{key}_paid", cost=cost_phrase(cost), **values)


def _effect(effect: Effect) -> Phrase:
    phrase = Phrase(f"effect.{effect.verb}{'_here' if effect.here else ''}", n=effect.amount)
    return Phrase("clause.per", effect=phrase, thing=Phrase(f"thing.{effect.per}")) if effect.per else phrase


def _sentence(joiner: str, parts: list[Phrase]) -> Phrase:
    joined = reduce(lambda first, second: Phrase(joiner, first=first, second=second), parts)
    return Phrase("clause.sentence", text=joined)
