"""What the rulebook lists: rules, terms and cards. A search looks in both languages."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..cards import shipped_cards
from ..engine import Design
from ..engine.rules import RULE_KINDS
from ..i18n import LANGUAGES, say
from ..text import clauses
from .course import Chapter, shipped_course
from .search import matches

# Each term of the catalogue's glossary, with the rule that says most about it.
GLOSSARY = {
    "activate": "card.activate",
    "control": "location.control",
    "discard_pile": "card.spell",
    "draw_pile": "setup.pile",
    "exhausted": "card.once",
    "fee": "location.token",
    "foothold": "location.control",
    "for_each": "card.resolve",
    "guard": "card.continuous",
    "hand_limit": "turn.hand-limit",
    "income": "turn.upkeep",
    "lasting": "card.continuous",
    "leader": "setup.deal",
    "location": "location.order",
    "main_phase": "turn.main",
    "move": "location.shift",
    "pair": "score.what-counts",
    "play_area": "card.stays",
    "power": "setup.players",
    "preparation": "turn.order",
    "reaction": "card.react",
    "ready": "turn.ready",
    "recall": "card.resolve",
    "remove": "location.by-effect",
    "reserve": "setup.players",
    "round": "location.opens",
    "spell": "card.spell",
    "stationed": "card.station",
    "structure": "card.stays",
    "unit": "card.stays",
}
_PERSIAN_ORDER = {letter: place for place, letter in enumerate(" آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی")}


class Rule(NamedTuple):
    id: str
    kind: str
    chapter: Chapter
    example: str | None
    picture: Design | None

    @property
    def section(self) -> str:
        return self.id.partition(".")[0]


class Term(NamedTuple):
    id: str
    rule: str
    other_lang: str
    other_name: str


@cache
def rules() -> dict[str, Rule]:
    course = shipped_course()
    return {
        rule: Rule(rule, kind, *course.lesson_for(rule), course.picture_for(rule, shipped_cards()))
        for rule, kind in RULE_KINDS.items()
    }


def find_rules(query: str) -> list[Rule]:
    if query in rules():
        return [rules()[query]]
    return [
        rule
        for rule in rules().values()
        if _is_found(
            query, [f"rule.{rule.id}.title", f"rule.{rule.id}.text", f"rulebook.{rule.kind}"], rule.id
        )
    ]


def find_terms(query: str, lang: str) -> list[Term]:
    """In the order of that language's alphabet."""
    other = next(language for language in LANGUAGES if language != lang)
    found = [
        Term(term, rule, other, say(other, f"glossary.{term}.name"))
        for term, rule in GLOSSARY.items()
        if _is_found(query, [f"glossary.{term}.name", f"glossary.{term}.text"])
    ]
    return sorted(found, key=lambda term: _alphabetical(say(lang, f"glossary.{term.id}.name")))


def find_designs(query: str) -> list[Design]:
    return [
        design
        for design in shipped_cards().designs
        if _is_found(query, [f"type.{design.type}"], _card_words(design))
    ]


@cache
def _card_words(design: Design) -> str:
    texts = [clause.say(lang) for clause in clauses(design) for lang in LANGUAGES]
    return " ".join([design.name_en, design.name_fa, *texts])


def _is_found(query: str, keys: Iterable[str], more: str = "") -> bool:
    return not query or matches(
        query, " ".join([more, *(say(lang, key) for key in keys for lang in LANGUAGES)])
    )


def _alphabetical(name: str) -> list[int]:
    return [_PERSIAN_ORDER.get(letter, ord(letter)) for letter in name.casefold() if letter != "\u200c"]
