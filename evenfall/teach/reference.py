"""What the rulebook lists: rules, terms and cards. A search looks in both languages."""

from functools import cache, lru_cache
from typing import NamedTuple

from ..cards import shipped_cards
from ..engine import CardSet, Design
from ..engine.rules import RULE_KINDS
from ..i18n import LANGUAGES, say
from ..text import clauses
from .course import Chapter, shipped_course
from .search import Index, SearchEntry, search_words

# Each term of the catalogue's glossary, with the rule that says most about it.
GLOSSARY = {
    "activate": "card.activate",
    "cancel": "card.react-spell",
    "closed": "location.closes",
    "control": "location.control",
    "counter": "card.counters",
    "destroy": "card.leaves",
    "discard_pile": "card.spell",
    "draw_pile": "setup.pile",
    "exhausted": "card.once",
    "fee": "location.token",
    "foothold": "location.control",
    "for_each": "card.resolve",
    "full": "location.room",
    "guard": "location.room",
    "hand_limit": "turn.hand-limit",
    "income": "turn.upkeep",
    "lasting": "card.continuous",
    "leader": "setup.deal",
    "location": "location.order",
    "main_phase": "turn.main",
    "move": "location.shift",
    "once_a_game": "card.leader",
    "pair": "score.what-counts",
    "play_area": "card.stays",
    "power": "setup.players",
    "preparation": "turn.order",
    "reaction": "card.react",
    "ready": "turn.ready",
    "recall": "card.resolve",
    "remove": "location.by-effect",
    "reserve": "setup.players",
    "retrieve": "card.comes-back",
    "round": "location.opens",
    "sacrifice": "card.leaves",
    "score_marker": "score.markers",
    "side": "location.sides",
    "spell": "card.spell",
    "stationed": "card.station",
    "steal": "card.others",
    "structure": "card.stays",
    "unit": "card.stays",
    "up_to": "card.choice",
    "when": "card.when",
}
_PERSIAN_ORDER = {letter: place for place, letter in enumerate(" آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی")}


class Rule(NamedTuple):
    id: str
    kind: str
    chapter: Chapter | None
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


class Finds(NamedTuple):
    rules: list[Rule]
    terms: list[Term]
    designs: list[Design]


@cache
def rules() -> dict[str, Rule]:
    course = shipped_course()
    return {
        rule: Rule(rule, kind, *course.lesson_for(rule), course.picture_for(rule, shipped_cards()))
        for rule, kind in RULE_KINDS.items()
    }


def terms(lang: str) -> list[Term]:
    """In the order of that language's alphabet."""
    other = next(language for language in LANGUAGES if language != lang)
    found = [Term(term, rule, other, say(other, f"glossary.{term}.name")) for term, rule in GLOSSARY.items()]
    return sorted(found, key=lambda term: _alphabetical(say(lang, f"glossary.{term.id}.name")))


def search(query: str, lang: str, cards: CardSet | None = None) -> Finds:
    """The best of each kind first. Only if nothing has all the words will some of them do."""
    if query in rules():
        return Finds([rules()[query]], [], [])
    (rule_index, term_index), design_index = _indexes(), _design_index(cards or shipped_cards())
    by_id = {term.id: term for term in terms(lang)}
    for loosely in (False, True):
        finds = Finds(
            [rules()[rule] for rule in rule_index.find(query, loosely)],
            [by_id[term] for term in term_index.find(query, loosely)],
            design_index.find(query, loosely),
        )
        if any(finds):
            break
    return finds


@cache
def _indexes() -> tuple[Index[str], Index[str]]:
    def entry(title: str, *texts: str, keywords: str = "") -> SearchEntry:
        return SearchEntry(_in_both(title), " ".join(_in_both(*texts)), keywords.split(","))

    keywords = search_words()["keywords"]
    by_rule = {
        rule: entry(
            f"rule.{rule}.title", f"rule.{rule}.text", f"rulebook.{kind}", keywords=keywords.get(rule, "")
        )
        for rule, kind in RULE_KINDS.items()
    }
    by_term = {term: entry(f"glossary.{term}.name", f"glossary.{term}.text") for term in GLOSSARY}
    return Index(by_rule), Index(by_term)


@lru_cache(maxsize=2)
def _design_index(cards: CardSet) -> Index[Design]:
    def entry(design: Design) -> SearchEntry:
        texts = [clause.say(lang) for clause in clauses(design) for lang in LANGUAGES]
        return SearchEntry(
            [design.name_en, design.name_fa], " ".join(texts + _in_both(f"type.{design.type}"))
        )

    return Index({design: entry(design) for design in cards.designs})


def _in_both(*keys: str) -> list[str]:
    return [say(lang, key) for key in keys for lang in LANGUAGES]


def _alphabetical(name: str) -> list[int]:
    return [_PERSIAN_ORDER.get(letter, ord(letter)) for letter in name.casefold() if letter != "\u200c"]
