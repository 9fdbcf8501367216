"""Card text and log sentences, in both languages."""

import re

import pytest

from evenfall.engine import Event
from evenfall.i18n import LANGUAGES, catalogue, digits
from evenfall.text import clauses, cost_phrase, event_phrase

from .chance import random_game
from .tables import cards, leader, location, play, seat, spell, table, unit
from .test_properties import SOME, ended

NAMES = {"en": ["Ann", "Bob"], "fa": ["سارا", "نیما"]}


@pytest.mark.parametrize(
    ("row", "english", "persian"),
    [
        (spell("x", "play: gain 2, draw 1"),
         "When played: gain 2 power, then draw 1 card.",
         "هنگام بازی کردن: ۲ مهره‌ی قدرت بگیرید، سپس ۱ کارت بکشید."),
        (unit("x", "activate (1 power + 2 cards): place 2 here"),
         "Activate (1 power + discard 2 cards): place 2 tokens here.",
         "فعال‌سازی (۱ مهره‌ی قدرت و دور ریختن ۲ کارت): ۲ مهره روی این منطقه بگذارید."),
        (unit("x", "react to spell: remove 1"),
         "React when an opponent plays a Spell: remove 1 opposing token.",
         "واکنش، هر وقت حریفی طلسمی بازی می‌کند: ۱ مهره‌ی حریف را حذف کنید."),
        (location("x", "upkeep: gain 1 per foothold"),
         "In your preparation, if you control this: gain 1 power for each location where you have a token.",
         "در فاز آماده‌سازی خود، اگر در کنترل شماست: "
         "به ازای هر منطقه‌ای که در آن مهره دارید، ۱ مهره‌ی قدرت بگیرید."),
        (leader("x", "score: 2 per unit"),
         "At the end: score 2 points for each Unit you have in play.",
         "در پایان بازی: به ازای هر کارت واحد خود، ۲ امتیاز بگیرید."),
        (spell("x", "play: may (discard 1, gain 3), draw 3 if fewest points else draw 1"),
         "When played: you may discard 1 card and then gain 3 power. "
         "If you have fewer points than each opponent, draw 3 cards; otherwise, draw 1 card.",
         "هنگام بازی کردن: می‌توانید ۱ کارت دور بریزید و سپس ۳ مهره‌ی قدرت بگیرید. "
         "اگر از هر حریف کمتر امتیاز دارید، ۳ کارت بکشید؛ وگرنه ۱ کارت بکشید."),
        (spell("x", "play: at a location (each opponent (remove 2 of your tokens here))"),
         "When played: choose a location: each opponent removes 2 of their own tokens there.",
         "هنگام بازی کردن: منطقه‌ای انتخاب کنید: هر یک از حریفان ۲ مهره‌ی خود را از آن منطقه حذف کند."),
        (unit("x", "when this is destroyed: destroy 1 unit costing 2 or less here"),
         "When this card is destroyed: destroy 1 opposing Unit costing 2 or less here.",
         "هر وقت این کارت نابود می‌شود: ۱ واحد حریف با هزینه‌ی ۲ یا کمتر در این منطقه را نابود کنید."),
    ],
)  # fmt: skip
def test_card_text(row, english, persian):
    (clause,) = clauses(cards(row)["x"].design)
    assert (clause.say("en"), clause.say("fa")) == (english, persian)


def test_a_blank_card_has_no_text_and_is_free():
    design = cards(unit("x"))["x"].design
    assert (clauses(design), cost_phrase(design.cost).say("en")) == ([], "free")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_different_abilities_never_read_the_same(lang):
    abilities = {}
    for design in (design for seed in SOME for design in random_game(seed).cards.designs):
        text = " ".join(clause.say(lang) for clause in clauses(design))
        assert abilities.setdefault((design.type, text), design.ability) == design.ability
        assert (
            all(digits(effect.amount, lang) in text for effect in design.ability.effects)
            or not design.is_plain
        )
        assert not re.search("  |None| [.,،]", text)
        assert not re.search("[A-Za-z0-9{}]" if lang == "fa" else "[\u0600-\u06ff{}]", text)


@pytest.mark.parametrize(
    ("lang", "you", "sentences"),
    [
        ("en", 0, ["You paid 2 power.", "You placed a token on Ford.", "Ford is tied: nobody controls it.",
                   "You ended your turn.", "Bob's turn.", "Bob drew a card.", "Bob's main phase begins."]),
        ("en", 1, ["Ann paid 2 power.", "Ann placed a token on Ford.", "Ford is tied: nobody controls it.",
                   "Ann ended the turn.", "Your turn.", "You drew Pebble.", "Your main phase begins."]),
        ("fa", 1, ["سارا ۲ مهره‌ی قدرت پرداخت.", "سارا یک مهره روی «گدار» گذاشت.",
                   "«گدار» به تساوی رسید و در کنترل هیچ‌کس نیست.", "سارا نوبتش را پایان داد.", "نوبت شما.",
                   "شما کارت «سنگریزه» را کشیدید.", "فاز اصلی شما آغاز شد."]),
    ],
)  # fmt: skip
def test_the_log_speaks_to_its_reader(lang, you, sentences):
    game = play(table([], seat(2), ford=(0, 1)), "place ford", "end")
    assert [event_phrase(event, NAMES[lang], you).say(lang) for event in game.events(you)[1:]] == sentences


def test_a_name_stays_text_and_keeps_its_own_direction():
    phrase = event_phrase(Event("turn", 0), ["{n} \u202eAnn"])
    assert (phrase.say("en"), phrase.say("fa")) == ("{n} Ann's turn.", "نوبت \u2068{n} Ann\u2069.")


def test_every_event_has_a_sentence_and_every_sentence_an_event():
    names, phrases = list("ABCDEF"), {}
    for seed in SOME:
        for event, _, _ in ended(seed).copy().moments():
            for you in (event.seat, event.other, None):
                phrase = event_phrase(event.seen_by(you), names, you)
                phrases[phrase.key] = phrase
            phrases[event_phrase(event, names).key] = event_phrase(event, names)
    assert set(phrases) == {key for key in catalogue("en") if key.startswith("log.")}
    for phrase in phrases.values():
        for lang in LANGUAGES:
            assert not re.search(r"^ |  |«»| \.|None", phrase.say(lang))


@pytest.mark.parametrize(
    ("ability", "english", "persian"),
    [
        ("gain 2 or draw 1", "Bob chose “draw 1 card” for Fork.", "کارت بکشید"),
        ("(gain 2 or draw 1), (gain 1 or draw 2)", "Bob chose option 2 of Fork.", "گزینه‌ی ۲"),
    ],
)
def test_the_log_spells_out_an_option_unless_the_card_has_two_of_that_number(ability, english, persian):
    event = Event("chose", 1, cards(spell("fork", f"play: {ability}")).by_id["fork"], amount=2)
    assert event_phrase(event, NAMES["en"]).say("en") == english
    assert persian in event_phrase(event, NAMES["fa"], you=1).say("fa")
