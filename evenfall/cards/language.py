"""Parses abilities, clause by clause. `docs/cards.md` describes the language."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..engine.ability import NOTHING_LASTING, Ability
from ..errors import InputError, excerpt, fault
from ..i18n import Phrase
from . import keywords
from .amounts import MOST_AMOUNT, is_blank, parse_cost
from .effects import has_only_known_words, known, parse_effect, parse_modifier, parse_scoring
from .spelling import is_persian, plain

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

_HEAD = re.compile(r"(?P<kind>[^()]+?)(?: (?:to|به) (?P<trigger>[^()]+?))? ?(?:\((?P<cost>[^()]*)\))?")
_NEXT_EFFECT = re.compile(r",| (?:and then|then|and|و سپس|سپس|و) ")
_BULLETS_AND_QUOTES = " -*•·.\"“”„«»'‘’"
_Part = TypeVar("_Part")


def parse_ability(text: str, card_type: str | None) -> Ability:
    """With `card_type` None, only the wording is checked."""
    fields: dict[str, Any] = {}
    faults: list[Phrase] = []
    for kind, clause in _each(_clause_texts(text), lambda part: _clause(part, card_type), faults):
        if kind in fields:
            faults.append(Phrase("language.clause_twice", clause=_named(kind, text)))
        fields |= clause
    ability = Ability(**fields)
    if ability.says_here and card_type not in ("unit", None):
        faults.append(Phrase("language.here_only_unit"))
    if any(effect.verb == "recall" for effect in ability.place):
        faults.append(Phrase("language.endless_recall"))
    if faults:
        raise InputError(*faults)
    return ability


def clause_kind(text: str) -> str | None:
    """The kind of clause that the text starts like, if any."""
    head, colon, _ = plain(text[:100]).strip(_BULLETS_AND_QUOTES).partition(":")
    match = _HEAD.fullmatch(head.strip())
    return keywords.CLAUSES.get(match["kind"]) if colon and match else None


def last_clause(text: str) -> str | None:
    return next(filter(None, map(clause_kind, reversed(_clause_texts(text)))), None)


def is_part_of_ability(text: str) -> bool:
    start = re.split("[;,]", plain(text[:100]))[0].strip(_BULLETS_AND_QUOTES)
    for parse in (parse_effect, parse_modifier) if has_only_known_words(start) else ():
        try:
            parse(start)
        except InputError:
            continue
        return True
    return clause_kind(text) is not None


def _clause_texts(text: str) -> list[str]:
    """A semicolon ends a clause. So does a line break or a full stop, if another clause follows."""
    texts: list[str] = []
    for line in [] if is_blank(text) else text.splitlines():
        line = plain(line).lstrip(_BULLETS_AND_QUOTES)
        runs_on = texts and texts[-1].endswith((",", ":")) and ":" not in line.partition(";")[0]
        texts += re.split(r";|\. (?=[^.:;]*:)", f"{texts.pop()} {line}".strip() if runs_on else line)
    return texts


def _each(parts: Iterable[str], parse: Callable[[str], _Part], faults: list[Phrase]) -> list[_Part]:
    """Parse every part, so that one fault does not hide the next."""
    results: list[_Part] = []
    for part in parts:
        try:
            if part := part.strip(_BULLETS_AND_QUOTES.replace("-", "")):
                results.append(parse(part))
        except InputError as error:
            faults += error.faults
    return results


def _clause(text: str, card_type: str | None) -> tuple[str, dict[str, Any]]:
    head, colon, body = text.partition(":")
    match = _HEAD.fullmatch(head.strip())
    parts = [part for part in _NEXT_EFFECT.split(body) if part.strip(_BULLETS_AND_QUOTES)]
    if not colon or not match or not parts:
        raise fault("language.bad_clause", text=excerpt(text))
    if ":" in body:
        raise fault("language.two_colons", text=excerpt(text))
    kind = known(match["kind"], keywords.CLAUSES)
    faults = _head_faults(kind, match, card_type)
    fields: dict[str, Any]
    if kind == "score":
        fields = {kind: next(iter(_each([body], parse_scoring, faults)), None)}
    elif kind == "always":
        lasting = NOTHING_LASTING
        for modifier in _each(parts, parse_modifier, faults):
            lasting = lasting.plus(modifier)
        if max(lasting) > MOST_AMOUNT:
            faults.append(Phrase("language.out_of_range", text=max(lasting), least=1, most=MOST_AMOUNT))
        fields = {kind: lasting._replace(guard=min(1, lasting.guard))}
    else:
        fields = {kind: tuple(_each(parts, parse_effect, faults))}
    for cost in _each([match["cost"] or ""], parse_cost, faults):
        fields[f"{kind}_cost"] = cost
    for trigger in _each([match["trigger"] or ""], lambda word: known(word, keywords.TRIGGERS), faults):
        fields["react_to"] = trigger
    if faults:
        raise InputError(*faults)
    return kind, fields


def _head_faults(kind: str, head: re.Match[str], card_type: str | None) -> list[Phrase]:
    clause = _named(kind, head[0])
    faults = []
    if card_type is not None and card_type not in CLAUSES[kind]:
        this, types = Phrase(f"type.{card_type}"), [Phrase(f"type.{name}") for name in CLAUSES[kind]]
        faults.append(Phrase("language.clause_not_for_type", clause=clause, type=this, types=types))
    if bool((head["trigger"] or "").strip(_BULLETS_AND_QUOTES)) != (kind == "react"):
        words = [keywords.TRIGGERS.taught(word, is_persian(head[0])) for word in keywords.TRIGGERS.spellings]
        faults.append(Phrase("language.trigger", words=words))
    if head["cost"] is not None and kind not in ("activate", "react"):
        faults.append(Phrase("language.clause_has_no_cost", clause=clause))
    return faults


def _named(kind: str, text: str) -> str:
    return keywords.CLAUSES.taught(kind, is_persian(text))
