"""Parses costs and abilities. `docs/cards.md` describes the language."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..engine.ability import (
    FREE,
    NOTHING_LASTING,
    THINGS,
    TRIGGERS,
    VERBS,
    VERBS_WITH_HERE,
    Ability,
    Cost,
    Effect,
    Lasting,
    Scoring,
)
from ..errors import InputError, excerpt, fault, suggestion
from ..i18n import Phrase, fold

MOST_AMOUNT = 999

# Which types of card may have each clause.
CLAUSES = {
    "play": ("unit", "structure", "spell"),
    "activate": ("unit", "structure"),
    "upkeep": ("unit", "structure", "leader", "location"),
    "place": ("location",),
    "react": ("unit", "structure"),
    "always": ("unit", "structure", "leader"),
    "score": ("leader",),
}
# Each field of `Lasting` that takes a number, as its words and its sign.
MODIFIERS = {
    "unit": ("unit cost", "-"),
    "structure": ("structure cost", "-"),
    "spell": ("spell cost", "-"),
    "location": ("place cost", "-"),
    "hand_limit": ("hand limit", "+"),
    "draw": ("draw", "+"),
}
GUARD = "guard here"

_HEAD = re.compile(r"(?P<kind>[^\s(]+)(?: to (?P<trigger>[^\s(]+))? ?(?:\((?P<cost>[^()]*)\))?")
_EFFECT = re.compile(r"\S+ (?P<amount>\S+)(?P<here> here)?(?: per (?P<per>.+))?")
_COST_PART = re.compile(r"(?P<amount>\d+(?:\.0+)?) ?(?P<what>power|cards?)?")
_DATE = re.compile(r"\d+[-/][a-z]{3}.*|[a-z]{3}[-/]\d+|\d+[-/]\d+([-/]\d+.*)?")
_Part = TypeVar("_Part")


def number(text: str, least: int = 1, most: int = MOST_AMOUNT) -> int:
    match = re.fullmatch(r"([-+]?\d{1,18})(\.0*)?", fold(text))
    if not match:
        raise fault("language.not_a_number", text=excerpt(text))
    if not least <= int(match[1]) <= most:
        raise fault("language.out_of_range", text=match[1], least=least, most=most)
    return int(match[1])


def parse_cost(text: str) -> Cost:
    folded = fold(text)
    if folded in ("", "-"):
        return FREE
    if _DATE.fullmatch(folded):
        raise fault("language.cost_is_date", text=excerpt(text))
    amounts: dict[str, int] = {}
    for part in folded.split("+"):
        match = _COST_PART.fullmatch(part.strip())
        what = "cards" if "card" in part else "power"
        if not match or what in amounts:
            raise fault("language.bad_cost", text=excerpt(text))
        amounts[what] = number(match["amount"], least=0)
    return Cost(**amounts)


def parse_ability(text: str, card_type: str | None) -> Ability:
    """With `card_type` None, only the wording is checked."""
    fields: dict[str, Any] = {}
    for kind, clause in _each(re.split(r"[;؛\n]", text), lambda part: _clause(part, card_type)):
        if kind in fields:
            raise fault("language.clause_twice", clause=kind)
        fields |= clause
    ability = Ability(**fields)
    if ability.says_here and card_type not in ("unit", None):
        raise fault("language.here_only_unit")
    if any(effect.verb == "recall" for effect in ability.place):
        raise fault("language.endless_recall")
    return ability


def _each(parts: Iterable[str], parse: Callable[[str], _Part]) -> list[_Part]:
    """Parse every part, and report the faults of all of them together."""
    results: list[_Part] = []
    faults: list[Phrase] = []
    for part in filter(None, map(fold, parts)):
        try:
            results.append(parse(part))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return results


def _clause(text: str, card_type: str | None) -> tuple[str, dict[str, Any]]:
    head, colon, body = text.partition(":")
    match = _HEAD.fullmatch(head.strip())
    if not colon or not match or not body.strip(" ,"):
        raise fault("language.bad_clause", text=excerpt(text))
    kind = _known(match["kind"], CLAUSES)
    if card_type is not None and card_type not in CLAUSES[kind]:
        raise fault("language.clause_not_for_type", clause=kind, type=card_type, types=list(CLAUSES[kind]))
    if (match["trigger"] is not None) != (kind == "react"):
        raise fault("language.trigger", words=list(TRIGGERS))
    if match["cost"] is not None and kind not in ("activate", "react"):
        raise fault("language.clause_has_no_cost", clause=kind)

    if kind == "score":
        return kind, {kind: _scoring(body.strip())}
    if kind == "always":
        lasting = NOTHING_LASTING
        for modifier in _each(body.split(","), _modifier):
            lasting = lasting.plus(modifier)
        return kind, {kind: lasting._replace(guard=min(1, lasting.guard))}
    fields: dict[str, Any] = {kind: tuple(_each(body.split(","), _effect))}
    if match["cost"] is not None:
        fields[f"{kind}_cost"] = parse_cost(match["cost"])
    if kind == "react":
        fields["react_to"] = _known(match["trigger"], TRIGGERS)
    return kind, fields


def _effect(text: str) -> Effect:
    verb = _known(text.split()[0], VERBS)
    match = _EFFECT.fullmatch(text)
    if not match or (match["here"] and verb not in VERBS_WITH_HERE):
        raise fault("language.bad_effect", text=excerpt(text), example=f"{verb} 1")
    per = _known(match["per"], THINGS) if match["per"] else None
    return Effect(verb, number(match["amount"], least=0), bool(match["here"]), per)


def _modifier(text: str) -> Lasting:
    if text == GUARD:
        return Lasting(guard=1)
    for field, (words, sign) in MODIFIERS.items():
        if match := re.fullmatch(rf"{words} ?{re.escape(sign)} ?(\d+)", text):
            return Lasting(**{field: number(match[1])})
    examples = [f"{words} {sign}1" for words, sign in MODIFIERS.values()]
    raise fault("language.unknown_word", word=excerpt(text), hint=suggestion(text, [*examples, GUARD]))


def _scoring(text: str) -> Scoring:
    points, per, thing = text.partition(" per ")
    if not per:
        raise fault("language.bad_effect", text=excerpt(text), example="2 per unit")
    return Scoring(number(points, least=0), _known(thing, THINGS))


def _known(word: str, words: Iterable[str]) -> str:
    if word not in words:
        raise fault("language.unknown_word", word=excerpt(word), hint=suggestion(word, words))
    return word
