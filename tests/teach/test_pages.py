"""Lessons, the course map, the guided game and the rulebook, driven without a browser."""

import json
import re

import pytest

from evenfall.cards import shipped_cards
from evenfall.engine.rules import RULE_KINDS
from evenfall.i18n import LANGUAGES, say
from evenfall.panels.browser import Upload, Visit
from evenfall.panels.learn import Learn, Lesson, Rulebook
from evenfall.panels.learn.first_game import FirstGame
from evenfall.teach import parse_exercise, reference
from evenfall.teach.course import exercise_files

from ..table.driving import do, offered, said, stores, words
from .test_formats import GOAL, QUESTION, SAMPLES

KEPT = json.loads((SAMPLES / "format-1-browser.json").read_text(encoding="utf-8"))


def opened(panel, **visit):
    panel.open_at(Visit(**visit))
    return panel


def status(lesson):
    return re.search('data-status="(.*?)"', lesson.html)[1]


def watch(lesson):
    while 'data-timer="tick"' in lesson.html:
        do(lesson, "tick")
    return lesson


def play(lesson, *moves):
    for move in moves:
        assert move in offered(lesson)
        do(lesson, "move", move)
    return lesson


@pytest.mark.parametrize("name", [name for name in exercise_files() if name[:8] != "puzzle-1"])
def test_show_me_shows_the_way_and_earns_nothing(name):
    lesson = watch(do(Lesson(name, "fa"), "show_me"))
    assert status(lesson) == "shown" and not lesson.progress.done
    assert say("fa", "lesson.shown" if lesson.current.exercise.goal else "lesson.working") in lesson.html


def test_any_line_that_reaches_the_goal_is_right():
    for line in (
        ["activate mill", "place ford", "place ford"],
        ["place ford", "activate mill", "place ford"],
    ):
        assert status(play(opened(Lesson(parse_exercise(GOAL))), *line)) == "solved"
    roomy = parse_exercise(GOAL.replace("power = 3", "power = 7").replace("par = 3", ""))
    lesson = play(opened(Lesson(roomy)), "play mill.2", "place ford", "place ford")
    assert "Solved, in 3 moves. It can also be done in 2." in words(lesson)


def test_a_wrong_move_is_told_at_once_played_out_and_can_be_taken_back():
    lesson = play(opened(Lesson(parse_exercise(GOAL))), "play mill.2")
    assert status(lesson) == "lost" and not offered(lesson)
    assert "The tokens on The Ford are 1 for you and 1 against." in words(watch(lesson))
    assert status(do(lesson, "take_back")) == "open" and lesson.current.game.moves == ()


def test_a_needed_card_that_was_discarded_is_said_to_be_there():
    lesson = watch(play(opened(Lesson("pay-with-a-card")), "play weaver", "discard qanat"))
    assert "Qanat is in the discard pile." in words(lesson)


def test_hints_come_one_by_one_and_end_with_the_move():
    lesson = opened(Lesson(parse_exercise(GOAL)))
    hints = [re.findall('<span dir="auto">(.*?)</span>', do(lesson, "hint").html) for _ in range(3)]
    assert hints[0] == ["Two tokens cost 4 power."]
    assert hints[2] == [*hints[0], "Use the mill.", "Activate Mill."]


def test_a_wrong_answer_gets_the_working_and_another_go():
    lesson = opened(Lesson("count-income"))
    assert "That makes" not in words(lesson)
    assert "whole number" in said(do(lesson, "answer", fields={"number": "six"}))
    working = words(do(lesson, "answer", fields={"number": "5"}))
    assert "Start from 1 power." in working and "That makes 6 power." in working
    assert status(do(lesson, "answer", fields={"number": "۶"})) == "solved"


def test_a_lesson_shows_and_names_only_what_has_been_taught():
    lesson = opened(Lesson("first-card"))
    assert offered(lesson) == ["play lamplighter"]
    assert not re.search("token|Location|Apprentice|Draw pile", words(lesson))


def test_progress_is_kept_carried_by_a_code_and_cleared():
    here = play(do(opened(Learn()), "open", "first-card"), "play lamplighter")
    again = opened(Learn(), **stores(here))
    code = re.search('<code id="code".*?>(.*?)<', again.html)[1]
    there = do(opened(Learn(), kept={"learn.done.a-tie": "1"}), "enter_code", fields={"code": code})
    assert there.progress.done == {"first-card", "a-tie"} and "learn.done.first-card" in stores(there)["kept"]
    assert stores(do(again, "forget"), stores(here)["kept"])["kept"] == {}


def test_a_teachers_file_opens_stays_text_and_is_not_progress():
    learn = opened(Learn())
    assert "not an Evenfall exercise" in said(do(learn, "upload", files=[Upload("x.toml", b"\x89PNG")]))
    content = QUESTION.replace("گدار در کنترل کیست؟", "<b>x</b>").encode()
    do(do(learn, "upload", files=[Upload("a-tie.toml", content)]), "answer", 2)
    assert status(learn) == "solved" and "<b>x</b>" not in learn.html and not learn.progress.done


def test_the_guided_game_is_finished_by_its_suggestions_and_explains_each_thing_once():
    game, tips = opened(FirstGame("en", seed=1)), []
    while not game.match.game.is_over:
        if game.playback.cursor is not None or game.match.moves_itself:
            do(game, "skip")
            continue
        tips += re.findall('data-tip="(.*?)"', game.html)
        assert 'id="suggestion"' in do(game, "suggest").html
        do(game, "move", game._suggested)
    assert tips[0] == "welcome" and {"play", "preparation", "end"} <= set(tips)
    assert len(tips) == len(set(tips))
    assert 'data-tip="score"' in do(game, "skip").html and game.progress.done == {"first-game"}


def test_what_a_browser_kept_in_format_1_still_opens():
    game = opened(FirstGame("en"), kept=KEPT)
    assert len(game.match.game.moves) == 1 and game.notice is None and 'data-tip="welcome"' not in game.html
    assert opened(Learn(), kept=KEPT).progress.done == {"first-card"}


@pytest.mark.parametrize(
    ("kept", "cause"),
    [('{"format": 2}', "newer"), ("[", "could not be opened"), ('{"format": 1, "save": 3}', "could not be")],
)
def test_a_guided_game_that_cannot_be_read_is_dealt_afresh(kept, cause):
    game = opened(FirstGame("en"), kept={"learn.first-game": kept})
    assert cause in said(game) and game.notice.kind == "fault" and game.browser.requests == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rulebook_has_every_rule_with_its_kind_and_lesson(lang):
    book = opened(Rulebook(lang))
    assert dict(re.findall('id="rule-(.*?)" data-kind="(.*?)"', book.html)) == RULE_KINDS
    assert book.html.count(f"tutorials/{lang}/") == len(RULE_KINDS)
    assert 'data-exercise="first-token"' in do(book, "example", "location.place").html
    for tab, part in (("glossary", "term-power"), ("cards", "cards-unit"), ("summary", "summary")):
        assert f'id="{part}"' in do(book, "tab", tab).html
    assert do(book, "print").browser.buffers[0].startswith(b"%PDF")


def test_a_link_leads_to_its_rule():
    assert 'ef-rule-wanted" id="rule-card.once"' in opened(Rulebook(), address={"rule": "card.once"}).html
    assert "Did you mean “card.once”?" in said(opened(Rulebook(), address={"rule": "card.onse"}))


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
    found = [{rule.id for rule in reference.find_rules(query)} for query in spellings]
    assert found[0] and len(found[0]) < len(RULE_KINDS)
    assert [query for query, rules in zip(spellings, found, strict=True) if not rules >= found[0]] == []


@pytest.mark.parametrize("query", ["tie", "ties", "tied", "Tie!"])
def test_an_english_search_finds_words_in_any_form_and_not_inside_others(query):
    assert [rule.id for rule in reference.find_rules(query)] == ["location.control", "score.tie"]


def test_a_rules_picture_is_the_card_that_games_are_played_with():
    pictures = {rule.picture for rule in reference.rules().values() if rule.picture}
    assert pictures and pictures <= set(shipped_cards().designs)


def test_a_wrong_answers_working_is_also_beside_the_answer_for_narrow_screens():
    lesson = opened(Lesson("twenty-tokens"))
    assert "That leaves" not in lesson.html
    do(lesson, "answer", fields={"number": "3"})
    assert "That leaves 17" in re.search('id="answers".*?<form', lesson.html, re.DOTALL)[0]


def test_a_rules_id_finds_that_rule_alone():
    assert [rule.id for rule in reference.find_rules("card.once")] == ["card.once"]


def test_back_does_nothing_once_a_lessons_move_is_finished():
    lesson = do(opened(Lesson("overtake")), "move", "place oasis")
    assert do(lesson, "back_out").current.game.moves == ("place oasis",)
