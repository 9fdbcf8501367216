"""Parses what follows a clause's colon: one effect, one modifier or one way to score.

English puts the verb first and Persian puts it last, so the words of an effect may come in any order.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine.ability import VERBS_WITH_HERE, Effect, Lasting, Scoring
from ..errors import InputError, excerpt, fault
from .amounts import number
from .keywords import LINKS, MODIFIERS, NOUNS, NUMBER_WORDS, THINGS, VERBS
from .spelling import Glossary, is_persian

SIGNS = {"unit": "-", "structure": "-", "spell": "-", "location": "-", "hand_limit": "+", "draw": "+"}

# The nouns that may come with each verb. They add nothing, but a wrong one shows a misunderstanding.
_OBJECTS = {
    "gain": {"power", "token"},
    "draw": {"card"},
    "discard": {"card"},
    "ready": {"card"},
    "place": {"token", "own token", "open location"},
    "remove": {"token", "opposing token"},
    "move": {"token", "own token"},
    "recall": {"token", "own token"},
}
_GLOSSARIES = {"verb": VERBS, "thing": THINGS, "link": LINKS, "noun": NOUNS}
_ANY_WORD = Glossary(
    {
        f"{kind}:{meaning}": "|".join(words)
        for kind, glossary in _GLOSSARIES.items()
        for meaning, words in glossary.spellings.items()
    }
)
_PIECE = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?|[^\W0-9]+|\S")
_MODIFIER = re.compile(r"(?P<words>[^-+0-9]*)(?P<amount>.*)")
_SIGNED = re.compile(r"(?P<before>[-+]?) ?(?P<digits>[0-9.]+) ?(?P<after>[-+]?)")
_LONGEST_PHRASE = 7


class _Words(NamedTuple):
    verbs: list[str]
    amounts: list[str]
    nouns: set[str]
    here: int
    per: list[str]


@lru_cache(maxsize=1024)
def parse_effect(text: str) -> Effect:
    words = _sorted_words(text)
    verb = words.verbs[0] if words.verbs else "draw"
    if (
        (len(words.verbs), len(words.amounts)) != (1, 1)
        or not words.nouns <= _OBJECTS.get(verb, set())
        or words.here > (verb in VERBS_WITH_HERE and "open location" not in words.nouns)
        or len(words.per) > 1
    ):
        raise _unreadable(text, f"{VERBS.taught(verb, is_persian(text))} 1")
    return Effect(verb, number(words.amounts[0], least=0), bool(words.here), next(iter(words.per), None))


def parse_scoring(text: str) -> Scoring:
    words = _sorted_words(text)
    says_only_points = words.nouns <= {"point"} and words.verbs in ([], ["gain"] if words.nouns else [])
    if (len(words.amounts), len(words.per)) != (1, 1) or words.here or not says_only_points:
        persian = is_persian(text)
        raise _unreadable(text, f"2 {LINKS.taught('per', persian)} {THINGS.taught('unit', persian)}")
    return Scoring(number(words.amounts[0], least=0), words.per[0])


def parse_modifier(text: str) -> Lasting:
    match = _MODIFIER.match(text)
    assert match
    field = known(match["words"].strip() or text, MODIFIERS)
    words = MODIFIERS.taught(field, is_persian(text))
    if field not in SIGNS:
        if match["amount"]:
            raise _unreadable(text, words)
        return Lasting(guard=1)
    # In right-to-left text, a sign that is to show on the left is typed after its number.
    signed = _SIGNED.fullmatch(match["amount"])
    if not signed or signed["before"] + signed["after"] != SIGNS[field]:
        raise _unreadable(text, f"{words} {SIGNS[field]}1")
    return Lasting(**{field: number(signed["digits"])})


def has_only_known_words(text: str) -> bool:
    """Far quicker than a parse that fails, which looks for a suggestion."""
    match = _MODIFIER.match(text)
    assert match
    is_modifier = MODIFIERS.get(match["words"]) is not None
    return is_modifier or all(kind != "unknown" for kind, _ in _phrases(_PIECE.findall(text)))


def known(word: str, glossary: Glossary) -> str:
    meaning = glossary.get(word)
    if meaning is None:
        raise fault("language.unknown_word", word=excerpt(word), hint=glossary.hint(word))
    return meaning


def _sorted_words(text: str) -> _Words:
    found: dict[str, list[str]] = {kind: [] for kind in ("number", *_GLOSSARIES)}
    previous = ""
    for kind, meaning in _phrases(_PIECE.findall(text)):
        if kind == "unknown":
            if not found["number"] and (amount := NUMBER_WORDS.get(meaning)):
                raise fault("language.number_in_words", word=meaning, amount=int(amount))
            close_to_any = found["verb"] or _ANY_WORD.nearest(meaning, cutoff=0.8)
            expected = THINGS if previous == "per" else _ANY_WORD if close_to_any else VERBS
            if expected is _ANY_WORD and not expected.nearest(meaning, cutoff=0.7):
                raise fault("language.stray_word", word=excerpt(meaning), text=excerpt(text))
            raise fault("language.unknown_word", word=excerpt(meaning), hint=expected.hint(meaning))
        if (kind == "thing") != (previous == "per"):
            break
        found[kind].append(meaning)
        previous = meaning
    else:
        if previous != "per":
            here = found["link"].count("here")
            return _Words(found["verb"], found["number"], set(found["noun"]), here, found["thing"])
    things = [THINGS.taught(thing, is_persian(text)) for thing in THINGS.spellings]
    raise fault("language.per", text=excerpt(text), words=things)


def _phrases(pieces: list[str]) -> Iterator[tuple[str, str]]:
    """Each number and longest known phrase, as its kind and meaning."""
    start = 0
    while start < len(pieces):
        found, size = ("number" if pieces[start][-1] in "0123456789" else "unknown", pieces[start]), 1
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(pieces)) + 1):
            if not pieces[end - 1].isalpha():
                break
            if entry := _ANY_WORD.get("".join(pieces[start:end])):
                kind, _, meaning = entry.partition(":")
                found, size = (kind, meaning), end - start
        yield found
        start += size


def _unreadable(text: str, example: str) -> InputError:
    return fault("language.bad_effect", text=excerpt(text), example=example)
