import re
from pathlib import Path
from random import Random

import pytest

from evenfall import InputError
from evenfall.cards import parse_cards, row_of
from evenfall.cards.language import ability_notation, parse_ability, words
from evenfall.cards.spelling import Glossary, is_persian
from evenfall.engine import ability
from evenfall.engine.ability import Ability, Cost, Effect, Lasting, Scoring

from ..engine.nested import nested_ability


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
        ("play: place 1 per unit here", "play: place 1 here per unit"),
        ("واکنش to spell: draw 1", "react to spell: draw 1"),
        ("play: if most units, gain 3, otherwise gain 1", "play: gain 3 if most units else gain 1"),
        ("play: you may gain 1 or draw 1, then draw 2", "play: may (gain 1 or draw 1), draw 2"),
        ("play: Each opponent discards 1 card.", "play: each opponent (discard 1)"),
        ("play: gain 1 unless at least 2 units", "play: gain 1 if at most 1 unit"),
        (
            "بازی: اگر بیشترین واحد، ۳ قدرت بگیرید، وگرنه ۱ کارت بکشید",
            "play: gain 3 if most units else draw 1",
        ),
        (
            "بازی: اگر بیشترین واحد را دارید ۳ قدرت بگیرید وگرنه ۱ قدرت بگیرید",
            "play: gain 3 if most units else gain 1",
        ),
        ("بازی: هر حریف ۱ کارت دور می‌ریزد", "play: each opponent (discard 1)"),
        ("فعال سازی یکبار در بازی: نابود کردن ۱ با هزینه ۲", "activate once a game: destroy 1 costing 2"),
        ("play: destroy 1 unit costing less than 3", "play: destroy 1 unit costing 2 or less"),
        ("بازی: هر حریف ۱ کارت دور بریزد", "play: each opponent (discard 1)"),
        ("هر وقت طلسمی بازی می‌کنید: ۲ امتیاز بگیرید", "when you play a spell: gain 2 points"),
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
        ("unit", "play: draw 1,5", "cannot be read"),
        ("unit", "play: gain -1", "from 0 to 999"),
        ("unit", "play: gain 1 unit", "has “gain 1”"),
        ("unit", "play: gain 1 per", "what is counted cannot be read"),
        ("unit", "play: gain 1 per structur", "Did you mean “structure”?"),
        ("unit", "play (1): gain 1", "cannot have a cost"),
        ("unit", "react: gain 1", "names a trigger"),
        ("unit", "react to spel: gain 1", "Did you mean “spell”?"),
        ("unit", "always: unit cost 1", "has “unit cost -1”"),
        ("unit", "always: draw +999, draw +1", "from 1 to 999"),
        ("unit", "play: __import__('os')", "not in the ability language"),
        ("leader", "score: 3", "has “2 per unit”"),
        ("location", "place: recall 1", "for ever"),
    ],
)
def test_refusals(card_type, written, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_ability(written, card_type)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("play: may (discard 1, gian 3)", "“gian” is not in the ability language. Did you mean “gain”?"),
        ("play: gain 3 if mots units", "Did you mean “most”?"),
        ("when you paly a spell: gain 1", "Did you mean “play”?"),
        ("play: draw 1, gain 2 or", "missing after “gain 2 or”. Write it like “gain 2 or draw 1”"),
        ("play: else gain 1", "“else” cannot come first"),
        ("play: (draw 1) gain 1", "“gain 1” cannot come after"),
        ("play: each opponent (may (draw 1)", "opened and not closed"),
        ("play: gain 1 if most units draw 1", "is not a condition"),
        ("play: gain 1 if at least 3 cards", "“cards in hand” or “cards in play”"),
        ("play: that player (draw 1)", "cannot come first"),
        ("extra cost: sacrifice this", "not in play yet"),
        ("play: each opponent: discard 1", "brackets around"),
        ("play: keep 1", "put “look at 3”"),
        ("play: cancel", "only in “react to spell: cancel”"),
        ("always: room for 5", "a Unit cannot say “room for 5”"),
        ("always: counts as 2 if control here", "cannot itself depend on control"),
        ("always: draw +1 or hand limit +1", "nobody chooses"),
        ("play: " + "may (" * 7 + "draw 1" + ")" * 7, "at most 6 levels"),
        ("play: " + "(" * 900 + "draw 1" + ")" * 900, "at most 6 levels"),
        ("play: gain 1 if " + "not " * 400 + "most units", "at most 6 levels"),
        ("play: " + "each player (" * 4 + "draw 1" + ")" * 4, "at most 3 of “each”"),
        ("play: " + " or ".join(["draw 1"] * 9), "at most 8 options"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_a_nested_ability_is_pointed_at(written, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        parse_ability(written, "unit")
    assert caught.value.message("fa") != caught.value.message("en")


@pytest.mark.parametrize("effect", ["recall 1", "may withdraw 1", "each opponent (remove 1)", "use 1"])
def test_a_fee_cannot_free_the_token_that_it_placed(effect):
    with pytest.raises(InputError, match="for ever"):
        parse_ability(f"place: {effect}", "location")
    with pytest.raises(InputError, match="for ever"):
        parse_ability("extra cost: withdraw 1", "location")


@pytest.mark.parametrize("seed", range(4))
def test_any_ability_reads_back_from_both_scripts(seed):
    rng = Random(seed)
    for card_type in ability.TYPES * 8:
        meant = parse_ability(nested_ability(rng, card_type), card_type)
        for persian in (False, True):
            assert parse_ability(ability_notation(meant, persian), card_type) == meant


def test_a_sacrifice_can_stand_in_a_cost_column():
    sheet = "id,type,cost,activation cost,ability\n"
    sheet += "x,unit,2 power + sacrifice 1 unit,قربانی کردن ۱,activate: gain 1"
    row = row_of(parse_cards(sheet).designs[0])
    assert (row["cost"], row["ability"]) == (
        "2 power",
        "extra cost: sacrifice 1 other unit; activate (sacrifice 1): gain 1",
    )


@pytest.mark.parametrize(
    "name", ["CLAUSES", "JOINTS", "SCOPES", "CONDITIONS", "MODIFIERS", "EVENTS", "VERB_WORDS"]
)
def test_keywords_are_in_both_scripts_and_in_the_manual(name):
    manual = (Path(__file__).parents[2] / "docs" / "abilities.md").read_text(encoding="utf-8")
    glossary = getattr(words, name)
    taught = [
        glossary.taught(meaning, persian) for meaning in glossary.spellings for persian in (False, True)
    ]
    assert [is_persian(word) for word in taught] == [False, True] * len(glossary.spellings)
    assert [word for word in taught if word not in manual] == []


def test_no_spelling_has_two_meanings():
    for name, glossary in vars(words).items():
        if isinstance(glossary, Glossary) and name != "VERB_WORDS":
            assert all(
                glossary.get(word) == meaning for meaning, each in glossary.spellings.items() for word in each
            ), name
