"""The rulebook's search: the obvious rule, first."""

import pytest

from evenfall.engine.rules import RULE_KINDS
from evenfall.i18n import LANGUAGES, say
from evenfall.teach import reference
from evenfall.teach.search import search_words

FIRST = {
    "score.sum": "winner, who wins, How do I win?, scoring, امتیازدهی, برنده کیست, چه کسی می‌برد",
    "score.tie": "tiebreak, tie, ties, Tie!, tie-breaker, مساوی, تساوی",
    "setup.pile": "deck, draw pile, دسته کشیدن",
    "turn.hand-limit": "7 cards, seven cards, hand size, max hand, hand lim, محدودیت دست, هفت کارت, سقف دست",
    "end.trigger": "game over, when does the game end, end of the game, پایان بازی, بازی کی تمام می‌شود",
    "location.order": "locations, منطقه‌ها, مناطق, منطقه ها",
    "setup.deal": "leaders, starting hand, setup, رهبران, رهبرها",
    "location.control": "controlled, controls, majority, contorl, who controls a location, کنترل, اکثریت",
    "end.reshuffle": "بُر, بر زدن, shuffling, deck runs out",
    "card.activate": "tapped, activation, exhaust, فعالسازی, فعال سازی",
    "card.react": "reactions, respond, واکنش‌ها",
    "setup.players": "how many players, ۲۰ مهره, تعداد بازیکن‌ها",
    "setup.start": "who goes first, starting player, بازیکن شروع کننده",
    "card.discount": "discount, تخفیف",
    "turn.upkeep": "income, درامد",
}


def found_rules(query):
    return [rule.id for rule in reference.search(query, "en").rules]


@pytest.mark.parametrize("rule", FIRST)
def test_the_obvious_rule_comes_first(rule):
    firsts = {query: found_rules(query)[:1] for query in FIRST[rule].split(", ")}
    assert {query: first for query, first in firsts.items() if first != [rule]} == {}


def test_a_rules_title_and_its_id_find_it():
    for rule in RULE_KINDS:
        assert found_rules(rule) == [rule]
        for lang in LANGUAGES:
            assert rule in found_rules(say(lang, f"rule.{rule}.title"))[:3], (rule, lang)
    assert set(search_words()["keywords"]) <= set(RULE_KINDS)


def test_a_short_word_is_not_found_inside_others():
    assert set(found_rules("tied")) == {"location.control", "location.sides", "card.condition", "score.tie"}
    assert sum(map(len, reference.search("بُر", "fa"))) < 8


def test_a_card_is_found_by_its_name_in_either_language_and_nonsense_finds_nothing():
    for query in ("oasis", "واحه", "oas"):
        finds = reference.search(query, "en")
        assert not finds.rules and [design.id for design in finds.designs] == ["oasis"]
    assert not any(reference.search("xyzzy", "en")) and not any(reference.search("?!", "en"))


@pytest.mark.parametrize(
    "spellings",
    [
        ["مهره‌ی قدرت", "مهره ی قدرت", "مهرهی قدرت", "مهرۀ قدرت", "مهرهٔ قدرت", "مهره قدرت", "مهره‌ي قدرت"],
        ["کارت‌ها", "كارت ها", "کارتها", "کـارت\u00a0ها", "\u200fکارت‌ها"],
        ["بُر", "بر"],
        ["مهره‌ی مخزن", "مهره ی مخزن", "مهرهی مخزن", "مخزن مهرۀ"],
        ["جابجا", "جابه‌جا", "جابه جا", "جا به جا"],
        ["۲۰", "20", "٢٠"],
    ],
    ids=["ezafe", "joins", "vowel", "two words", "move", "digits"],
)
def test_search_forgives_spellings(spellings):
    found = [set(found_rules(query)) for query in spellings]
    assert found[0] and len(found[0]) < len(RULE_KINDS)
    assert [query for query, rules in zip(spellings, found, strict=True) if not rules >= found[0]] == []
