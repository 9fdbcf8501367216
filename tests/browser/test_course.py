"""The course as a new player meets it, mistakes included."""

import pytest
from playwright.sync_api import expect

from evenfall.i18n import digits, direction, say
from evenfall.teach import Attempt, find_exercise
from evenfall.teach.course import shipped_course
from evenfall.teach.quiz import Quiz

from ..teach.lines import losing_line, winning_line
from .harness import LAPTOP, PHONE


class Table:
    """One exercise on the learner's page."""

    def __init__(self, learner, name, lang):
        self.learner, self.exercise, self.lang = learner, find_exercise(name), lang
        self.here = f"[data-exercise='{name}']"
        self.element = learner.page.locator(self.here)

    def click(self, selector):
        self.learner.click(f"{self.here} {selector}")

    def make(self, moves):
        for move in moves:
            origin = f"[data-act=origin][data-arg='{move.target}']"
            if move.verb == "move" and self.element.locator(origin).count():
                self.click(origin)
            self.click(f":is([data-move='{move}'], [data-act=warn][data-arg='{move}'])")
            if self.element.locator("xpath=ancestor::*[@data-stamp]").locator("dialog").count():
                self.learner.click("dialog [data-move]")

    def answer(self, rightly):
        quiz = Quiz(self.exercise)
        if options := quiz.options():
            place = (options.index(quiz.right_answer) + (not rightly)) % len(options)
            self.click(f"[data-act=answer][data-arg='{place}']")
        else:
            self.element.locator("input").fill(digits(quiz.right_answer + (not rightly), self.lang))
            self.click("form button")

    def fail(self):
        """False if no mistake can be made here."""
        if self.exercise.question:
            self.answer(rightly=False)
        elif line := losing_line(Attempt(self.exercise)):
            self.make(line)
        else:
            return False
        expect(self.element).to_have_attribute("data-status", "lost")
        expect(self.element.locator("#beat")).to_have_count(0)
        return True

    def solve(self):
        if self.exercise.question:
            self.answer(rightly=True)
        else:
            self.make(winning_line(Attempt(self.exercise)))
        expect(self.element).to_have_attribute("data-status", "solved")


def test_nothing_covers_the_first_card_that_a_newcomer_must_click(visitor):
    page = visitor().open("tutorials/en/01-box.ipynb").page
    card = page.locator("[data-move='play lamplighter']").bounding_box()
    bar = page.locator("[data-exercise=first-card] .ef-bar").bounding_box()
    assert card["y"] < LAPTOP["height"] and bar["y"] >= card["y"] + card["height"]


def test_the_guided_game_opens_on_a_phone_with_a_card_and_the_bar_in_view(visitor):
    page = visitor(size=PHONE).open("tutorials/fa/14-first-game.ipynb").page
    expect(page.locator("#got-it")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ef-bar")).to_be_in_viewport(ratio=0.99)
    card = page.locator(".ef-hand [data-move]").first.bounding_box()
    assert 0 < card["y"] < page.locator(".ef-bar").bounding_box()["y"] - 44


def test_back_leaves_a_puzzle_and_forward_returns_to_it(visitor):
    name = shipped_course().puzzles["easy"][1]
    page = visitor().open("learn").click(f"[data-arg={name}]").page
    page.go_back()
    expect(page.locator("#map")).to_be_visible()
    page.go_forward()
    expect(page.locator(f"[data-exercise={name}]")).to_be_visible()


@pytest.mark.parametrize(("lang", "size"), [("en", LAPTOP), ("fa", PHONE)])
def test_a_chapter_is_finished_and_remembered(visitor, lang, size):
    chapter = shipped_course().chapter("02-turn")
    learner = visitor(size=size).open(f"tutorials/{lang}/{chapter.id}.ipynb", lang=lang)
    page = learner.page
    expect(page.locator("#chapter-links")).to_have_attribute("data-left", str(len(chapter.everything)))
    assert page.get_attribute("html", "dir") == direction(lang)
    assert "import" not in learner.text() and "Run All" not in learner.text()
    assert not learner.overflows()

    for name in chapter.everything:
        table = Table(learner, name, lang)
        assert table.fail()
        expect(table.element.locator(":is(.ef-told, .ef-working):visible")).to_have_count(1)
        table.click("#hint")
        expect(table.element.locator(".ef-hint")).to_have_text(table.exercise.hints[0].say(lang))
        table.click("#restart")
        table.solve()
    expect(page.locator("#chapter-links")).to_contain_text(say(lang, "course.chapter_done"))

    learner.open("learn", lang="en" if lang == "fa" else "fa")
    expect(page.locator("[data-passed]")).to_have_attribute("data-chapter", chapter.id)
