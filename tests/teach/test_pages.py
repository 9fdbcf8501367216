"""Lessons, the course map, the guided game and the rulebook, driven without a browser."""

import json
import re
import tomllib
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall.cards import shipped_cards
from evenfall.engine.rules import RULE_KINDS
from evenfall.i18n import LANGUAGES, say
from evenfall.panels.cards import CardPage
from evenfall.panels.learn import Learn, Lesson, Rulebook
from evenfall.panels.learn.first_game import FirstGame
from evenfall.parts.browser import Upload, Visit
from evenfall.teach import parse_exercise, reference
from evenfall.teach.course import exercise_files, shipped_course
from evenfall.teach.progress import progress_code

from ..stores import Tab
from ..table.driving import do, offered, said, words
from .test_formats import GOAL, PROGRESS, QUESTION, SAMPLES

KEPT = json.loads((SAMPLES / "format-1-browser.json").read_text(encoding="utf-8"))
THIRD_PUZZLE = shipped_course().puzzles["easy"][2]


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


@pytest.mark.parametrize(
    "name", [name for name in exercise_files() if name[:7] != "puzzle-" or name[-1] in "159"]
)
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
    assert "You have 1 token on The Ford, and an opponent has 1." in words(watch(lesson))
    assert status(do(lesson, "take_back")) == "open" and lesson.current.game.moves == ()


def test_a_needed_card_that_was_discarded_is_said_to_be_there():
    lesson = watch(play(opened(Lesson("pay-with-a-card")), "play weaver", "discard qanat"))
    assert "Cistern is in the discard pile." in words(lesson)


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
    here, there = Tab(), Tab({"learn.done.a-tie": "1"})
    here.open(Learn(), exercise="first-card")
    here.do("move", "play lamplighter")
    code = re.search('<code id="code".*?>(.*?)<', here.open(Learn()).html)[1]
    there.open(Learn())
    wrong = there.do("enter_code", fields={"code": "ABCD"})
    assert re.search('id="code-answer".*is not a progress code', wrong.html) and wrong.notice is None
    there.do("enter_code", fields={"code": code})
    assert there.kept == {"learn.done.a-tie": "1", "learn.done.first-card": "1"}
    here.do("forget")
    assert here.kept == {}


def test_after_the_path_the_course_carries_on_with_a_new_chapter_and_then_with_the_extras():
    def onward(chapters):
        done = {f"learn.done.{name}": "1" for chapter in chapters for name in chapter.exercises}
        return re.search('id="carry-on".*?</a>', opened(Learn(), kept=done).html)[0]

    chapters = shipped_course().chapters
    assert "Carry on: 5. Lasting effects" in onward(chapter for chapter in chapters if chapter.on_path)
    assert "exercise=lay-the-row" in onward(chapters) and "More to try: 1." in onward(chapters)


def address_shown(panel):
    href = [request["href"] for request in panel.browser.requests if request["do"] == "address"][-1]
    return dict(parse_qsl(urlsplit(href).query))


def test_a_puzzle_has_an_address_and_a_reload_keeps_the_try():
    tab = Tab()
    tab.open(Learn())
    move = tab.do("open", THIRD_PUZZLE).exercise.current.right_move()
    tab.do("move", move)
    address = address_shown(tab.do("hint"))
    again = tab.open(Learn(), **address)
    assert "Puzzle 3 of 18" in words(again) and again.html.count('class="ef-hint"') == 1
    assert again.exercise.current.own_moves == (move,)
    assert "exercise" not in address_shown(tab.do("map"))


@pytest.mark.parametrize("name", ["a-tie", THIRD_PUZZLE])
def test_a_teachers_file_stays_text_survives_a_reload_and_is_not_the_courses(name):
    tab = Tab()
    tab.open(Learn())
    assert "not an Evenfall exercise" in said(tab.do("upload", files=[Upload("x.toml", b"\x89PNG")]))
    content = QUESTION.replace("گدار در کنترل کیست؟", "<b>x</b>").encode()
    tab.open(Learn(), **address_shown(tab.do("upload", files=[Upload(f"{name}.toml", content)])))
    learn = tab.do("answer", 2)
    assert status(learn) == "solved" and "<b>x</b>" not in learn.html
    assert "Puzzle 3" not in words(learn) and not learn.progress.done


def test_the_guided_game_is_finished_by_its_suggestions_and_explains_each_thing_once_as_it_happens():
    tab, tips, last_played = Tab(), [], None
    game = tab.open(FirstGame("en", seed=1))
    while not game.match.game.is_over:
        if not game.table.can_move:
            tab.do("skip")
            continue
        shown = re.findall('data-tip="(.*?)"', game.html)
        assert "spell" not in shown or last_played.type == "spell"
        tips += shown
        assert 'id="suggestion"' in tab.do("suggest").html and "Player 1" not in game.html
        move = game.guide.suggested
        if game.table.snapshot.view.step is None:
            last_played = game.match.game.cards.by_id.get(move.target)
        tab.do("move", move)
    assert tips[0] == "welcome" and {"play", "spell", "preparation", "closes", "closed", "end"} <= set(tips)
    assert len(tips) == len(set(tips))
    assert 'data-tip="score"' in tab.do("skip").html and "learn.done.first-game" in tab.kept

    assert tab.another().open(FirstGame("fa")).match.game.moves == game.match.game.moves
    tab.open(Learn())
    tab.do("forget")
    assert not tab.open(FirstGame("en")).match.game.moves and tab.kept == {}


def test_what_a_browser_kept_in_format_1_still_opens():
    game = Tab(dict(KEPT)).open(FirstGame("en"))
    assert len(game.match.game.moves) == 1 and game.notice is None and 'data-tip="welcome"' not in game.html
    assert opened(Learn(), kept=KEPT).progress.done == {"first-card"}


@pytest.mark.parametrize(
    ("kept", "cause"),
    [('{"format": 2}', "newer"), ("[", "could not be opened"), ('{"format": 1, "save": 3}', "could not be")],
)
def test_a_guided_game_that_cannot_be_read_is_dealt_afresh_and_left_as_it_is(kept, cause):
    tab = Tab({"learn.first-game": kept})
    game = tab.open(FirstGame("en"))
    assert cause in said(game) and game.notice.kind == "fault" and tab.kept == {"learn.first-game": kept}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rulebook_has_every_rule_with_its_kind_and_lesson(lang):
    book = opened(Rulebook(lang))
    assert dict(re.findall('id="rule-(.*?)" data-kind="(.*?)"', book.html)) == RULE_KINDS
    assert book.html.count(f"tutorials/{lang}/") == len(RULE_KINDS)
    assert 'data-exercise="first-token"' in do(book, "example", "location.place").html
    for tab, part in (("glossary", "term-power"), ("cards", "cards-unit"), ("summary", "summary")):
        assert f'id="{part}"' in do(book, "tab", tab).html
    assert do(book, "print").browser.buffers[0].startswith(b"%PDF")


def test_the_rulebook_lists_and_finds_the_cards_of_the_sheet_that_is_being_edited():
    tab = Tab()
    tab.open(CardPage())
    tab.do("upload", files=[Upload("mine.csv", tomllib.loads(GOAL)["cards"].encode())])
    assert 'id="card-mill"' in tab.open(Rulebook(), tab="cards").html
    assert "mine.csv" in words(tab.do("search", "mill")) and 'id="card-mill"' in tab.panel.html


def test_a_link_leads_to_its_rule():
    assert 'ef-rule-wanted" id="rule-card.once"' in opened(Rulebook(), address={"rule": "card.once"}).html
    assert "Did you mean “card.once”?" in said(opened(Rulebook(), address={"rule": "card.onse"}))


def test_a_rules_picture_is_the_card_that_games_are_played_with():
    pictures = {rule.picture for rule in reference.rules().values() if rule.picture}
    assert pictures and pictures <= set(shipped_cards().designs)


def test_a_wrong_answers_working_is_also_beside_the_answer_for_narrow_screens():
    lesson = opened(Lesson("twenty-tokens"))
    assert "That leaves" not in lesson.html
    do(lesson, "answer", fields={"number": "3"})
    assert "That leaves 17" in re.search('id="answers".*?<form', lesson.html, re.DOTALL)[0]


def test_back_does_nothing_once_a_lessons_move_is_finished():
    lesson = do(opened(Lesson("overtake")), "move", "place oasis")
    assert do(lesson, "back_out").current.game.moves == ("place oasis",)


@pytest.mark.parametrize(("seat", "wording"), [(0, "do you need on ford"), (1, "does Dara need on ford")])
def test_a_question_is_a_plain_sentence_about_its_player(seat, wording):
    asked = re.sub(r"(?m)^(answer|after|ask|task.*) =.*$", "", QUESTION).replace(
        "[question]", f'[question]\nask = "to_lead"\nseat = {seat}'
    )
    assert wording in words(opened(Lesson(parse_exercise(asked))))


def test_the_progress_code_is_selected_by_one_tap_in_safari_too():
    assert "-webkit-user-select: all" in Learn()._css


def test_whoever_finished_the_first_edition_is_told_so_and_led_to_what_was_added():
    first = [name for chapter in shipped_course().chapters[:14] for name in chapter.everything]
    page = Tab({f"learn.done.{name}": "1" for name in first}).open(Learn())
    assert "finished the whole course of chapters 1 to 14" in words(page)
    assert re.search('id="carry-on" href="[^"]*15-choices', page.html)
    page = Tab({f"learn.done.{name}": "1" for name in first if name != "photo-finish"}).open(Learn())
    assert "finished the whole" not in words(page) and re.search(
        'id="carry-on" href="[^"]*12-score', page.html
    )


def test_whoever_finished_the_released_course_keeps_every_tick_and_is_led_to_the_exercise_on_closing():
    released, tab = PROGRESS["numbered"].split(), Tab()
    assert 'id="retired"' not in tab.open(Learn()).html
    page = tab.do("enter_code", fields={"code": progress_code(released, released)})
    assert page.progress.done == set(released) and page.html.count("data-passed") == 14
    assert "Chapter 6 has a newer exercise" in words(page)
    assert re.search('id="carry-on" href="[^"]*06-locations[^"]*exercise=beat-the-clock', page.html)
    offered_now, earlier = page.html.split('id="retired"')
    assert "ef-puzzle-done" not in offered_now and earlier.count("ef-puzzle-done") == 18
    assert progress_code(released, released) in page.html


def test_a_retired_puzzle_opens_at_its_address_but_is_not_asked_of_a_newcomer():
    assert 'data-exercise="puzzle-03"' in opened(Learn(), address={"exercise": "puzzle-03"}).html
    course = shipped_course()
    count = len(course.numbered) - len(course.retired)
    assert f"1 of {count} finished" in words(opened(Learn(), kept={"learn.done.a-tie": "1"}))


def test_the_spell_that_the_learner_may_cancel_can_be_read():
    lesson = opened(Lesson("save-the-amulet"))
    assert "gain 1 power" in words(lesson) and "remove 1 opposing" not in words(lesson)
    assert "remove 1 opposing" in words(play(lesson, "pass"))


def test_a_hint_spells_an_option_out():
    lesson = play(opened(Lesson("one-or-the-other")), "activate peddler")
    assert "Choose “Gain 2 power”." in words(do(do(do(lesson, "hint"), "hint"), "hint"))
