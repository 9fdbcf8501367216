import re
from pathlib import Path

import pytest

from evenfall import InputError
from evenfall.cards import keywords
from evenfall.cards.language import ability_notation, parse_ability
from evenfall.engine import ability
from evenfall.engine.ability import Ability, Cost, Effect, Lasting, Scoring


def test_what_an_ability_means():
    written = (
        "react to place (2 power + 1 card): place 1 here per pair, draw 2; always: unit cost -1, guard here"
    )
    assert parse_ability(written, "unit") == Ability(
        react=(Effect("place", 1, True, "pair"), Effect("draw", 2)),
        react_to="place",
        react_cost=Cost(2, 1),
        always=Lasting(unit=1, guard=1),
    )
    assert parse_ability("score: 2 per stationed unit", "leader") == Ability(
        score=Scoring(2, "stationed unit")
    )


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("When played: Draw 2 cards, then discard 1 card.", "play: draw 2, discard 1"),
        ("play: draw 1. Upkeep: gain +1 power for each Unit", "play: draw 1; upkeep: gain 1 per unit"),
        (
            "play:\n  draw 1,\n  gain 2;\nalways: spell cost – 1",
            "play: draw 1, gain 2; always: spell cost -1",
        ),
        ("“Activate(2):ready1”", "activate (2 power): ready 1"),
        ("—", ""),
        ("هنگام بازی کردن: ۲ مهره‌ی قدرت بگیرید و ۱ کارت دور بریزید.", "play: gain 2, discard 1"),
        ("بازی: ۲ مهره روی این منطقه بگذارید، سپس ۱ مهرهٔ حریف را حذف کنید", "play: place 2 here, remove 1"),
        ("واکنش به طلسم (۱ قدرت): پس گرفتن ۱، آماده کردن ٢", "react to spell (1 power): recall 1, ready 2"),
        ("آمادهسازی: ۱ قدرت به ازای هر واحد مستقر بگیرید", "upkeep: gain 1 per stationed unit"),
        (
            "مستمر: هزینه ی واحد ۱−، حداکثر دست +۲، محافظت اینجا",
            "always: unit cost -1, hand limit +2, guard here",
        ),
        ("فعال‌سازی: draw ۱", "activate: draw 1"),
    ],
)
def test_other_ways_to_write_it(written, meant):
    assert ability_notation(parse_ability(written, "unit")) == meant


@pytest.mark.parametrize(
    ("card_type", "written", "cause"),
    [
        ("spell", "draw 1", "not a clause"),
        ("spell", "play: place 1 here", "only a Unit"),
        ("spell", "upkeep: gain 1", "a Spell cannot have"),
        ("unit", "play: draw 1 upkeep: gain 1", "two colons"),
        ("unit", "play: draw 1; play: gain 1", "only one “play”"),
        ("unit", "play: gain 1 card", "has “gain 1”"),
        ("unit", "play: draw 1 here", "has “draw 1”"),
        ("unit", "play: draw 1 gain 1", "cannot be read"),
        ("unit", "play: draw 1 or gain 1", "“or”"),
        ("unit", "play: draw 1,5", "cannot be read"),
        ("unit", "play: gain -1", "from 0 to 999"),
        ("unit", "play: gain 1 unit", "must stand together"),
        ("unit", "play: gain 1 per", "must stand together"),
        ("unit", "play: gain 1 per structur", "Did you mean “structure”?"),
        ("unit", "play (1): gain 1", "cannot have a cost"),
        ("unit", "react: gain 1", "names a trigger"),
        ("unit", "react to spel: gain 1", "Did you mean “spell”?"),
        ("unit", "always: unit cost +1", "has “unit cost -1”"),
        ("unit", "always: draw +999, draw +1", "from 1 to 999"),
        ("unit", "play: __import__('os')", "not in the ability language"),
        ("leader", "score: 3", "has “2 per unit”"),
        ("location", "place: recall 1", "for ever"),
    ],
)
def test_refusals(card_type, written, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_ability(written, card_type)


@pytest.mark.parametrize("name", ["TYPES", "VERBS", "TRIGGERS", "THINGS"])
def test_every_word_of_the_engine_has_keywords(name):
    assert tuple(getattr(keywords, name).spellings) == getattr(ability, name)


@pytest.mark.parametrize("name", ["TYPES", "CLAUSES", "VERBS", "TRIGGERS", "THINGS", "MODIFIERS", "LINKS"])
def test_keywords_are_unambiguous_and_in_the_manual(name):
    manual = (Path(__file__).parents[2] / "docs" / "cards.md").read_text(encoding="utf-8")
    glossary = getattr(keywords, name)
    for meaning, words in glossary.spellings.items():
        assert {glossary.get(word) for word in words} == {meaning}
        english, persian = glossary.taught(meaning, False), glossary.taught(meaning, True)
        assert english != persian and english in manual and persian in manual
