"""A designer trains a bot on the pages, and every page then uses it for that game."""

import json
import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall import Game, Rules
from evenfall.bots import LearnedBot, make_bot
from evenfall.bots.learning.brain import Brain
from evenfall.cards.sets import OUR_SHEETS
from evenfall.i18n import LANGUAGES
from evenfall.match import Match, Seat
from evenfall.panels import Table
from evenfall.panels.playtest import Lab
from evenfall.panels.whatif import WhatIf
from evenfall.parts.browser import Upload
from evenfall.playtest import simulate, train

from ..stores import Tab
from ..table.driving import said, words
from .sets import GIANT, MIXED, QUICK, cards

CARDS = cards(MIXED)
SMALL = {"players": 2, "pile_per_player": 4}


@pytest.fixture(autouse=True)
def quick_to_know(monkeypatch):
    monkeypatch.setattr("evenfall.bots.learning.brain.ENOUGH_GAMES", 1)


@pytest.fixture(scope="module")
def training():
    return train(games=40, players=2, cards=CARDS, rules=QUICK, cards_name="mine", workers=1)


@pytest.fixture
def file(training):
    return Upload("bot.json", training.bot.brain.dumps().encode())


@pytest.fixture
def tab():
    tab = Tab()
    tab.open(Lab(workers=1), question="train", **SMALL)
    tab.do("upload_before", files=[Upload("mine.csv", MIXED.encode())])
    return tab


@pytest.fixture
def taught(tab, file):
    """A new tab of a browser that has the bot."""
    tab.do("upload_bot", files=[file])
    return tab.another()


@pytest.fixture
def asked(monkeypatch):
    """The names of the sets on which the bots that have judged a table were trained."""
    names, ready_for = set(), Brain.ready_for

    def spy(brain, cards):
        names.update(each.cards for each in brain.trained_on)
        return ready_for(brain, cards)

    monkeypatch.setattr(Brain, "ready_for", spy)
    return names


def kept_bots(tab):
    return [text.partition("\n")[2] for key, text in tab.kept.items() if key.startswith("shelf.bot.")]


def dealt(players=2, cards=CARDS, rules=QUICK):
    return Game(players, 1, cards, rules)


def finished():
    game, bot = dealt(), make_bot("greedy", 1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def train_until_it_has_a_curve(tab):
    lab = tab.panel
    lab.act("run")
    while "lab-plot" not in lab.html:
        assert lab.trainer.is_running, lab.notice and said(lab)
        time.sleep(0.02)
        lab.act("poll")


def test_a_stop_keeps_the_bot_and_more_training_carries_it_on(tab):
    train_until_it_has_a_curve(tab)
    lab = tab.do("stop_training")
    assert "Training was stopped" in words(lab) and 'class="lab-reference"' in lab.html
    [first] = kept_bots(tab)
    assert LearnedBot.from_text(first).knows(CARDS, 2, QUICK)

    later = tab.another()
    assert "Training carries on" in words(later.open(Lab(workers=1), question="train", **SMALL))
    train_until_it_has_a_curve(later)
    lab = later.do("stop_training")
    [second] = kept_bots(later)
    assert second != first
    later.do("download_bot", lab.bots.slot.entries[0].key)
    assert lab.browser.buffers == [second.encode()]


def test_a_reload_during_training_keeps_the_bot_so_far(tab, monkeypatch):
    monkeypatch.setattr("evenfall.panels.playtest.trainer._KEEP_EVERY_SECONDS", 0)
    train_until_it_has_a_curve(tab)
    tab.panel.jobs.drop_all()
    tab.carry_out()
    assert "cut off" in said(tab.open(Lab(), question="train", **SMALL)) and len(kept_bots(tab)) == 1


@pytest.mark.parametrize("minutes", ["61", "0", "nan", "soon"])
def test_the_page_trains_for_an_hour_at_most(tab, minutes):
    lab = tab.do("run", fields={"minutes-train": minutes})
    assert "at most 60" in said(lab) and not kept_bots(tab)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:5000], "cut short"),
        (lambda text: "import os", "not JSON"),
        (lambda text: json.dumps(json.loads(text) | {"checksum": 1}), "checksum"),
        (lambda text: json.dumps(json.loads(text) | {"trained_on": []}), "what it was trained on"),
        (lambda text: text.replace("pile_per_player", "pile_of_gold"), "pile_of_gold"),
        (lambda text: Match(dealt(), []).to_save(), "saved Evenfall game"),
    ],
)
def test_a_damaged_file_is_refused_and_nothing_is_lost(taught, file, spoil, cause):
    taught.open(Lab(), question="train")
    before = dict(taught.kept)
    lab = taught.do("upload_bot", files=[Upload("bad.json", spoil(file.content.decode()).encode())])
    assert "bad.json" in said(lab) and cause in said(lab) and taught.kept == before


def test_a_bot_damaged_on_the_shelf_is_named_and_left_alone(taught):
    key = next(key for key in taught.kept if key.startswith("shelf.bot."))
    taught.kept[key] = taught.kept[key][:-9]
    page = taught.open(WhatIf(dealt(), futures=2))
    assert "cannot be read" in said(page) and 'data-trained="not"' in page.html and key in taught.kept


def test_the_lab_seats_it_for_learned(taught, asked):
    lab = taught.open(Lab(workers=1), bot="learned", rival="greedy", games=4, run=1, **SMALL)
    assert lab.report.setup.bots == ("trained", "greedy") and asked == {"mine"}
    lab = taught.open(Lab(), bot="learned", rival="greedy", games=4, run=1, **SMALL)
    assert lab.report.command() is None and "cannot be replayed" in said(taught.do("open_game", 0))


@pytest.mark.parametrize("name", ["learned", "hard"])
def test_the_table_seats_it_from_the_first_move(taught, asked, name):
    table = taught.open(Table(Match(dealt(), [Seat("", name, 0), Seat("Ana", None, 1)])))
    assert table.match.game.moves and asked == {"mine"}


def test_it_gives_the_hints(taught, asked):
    taught.open(Table(Match(dealt(), [Seat("Ana", None, 0), Seat("", "greedy", 1)])))
    taught.do("skip")
    assert said(taught.do("hint")) and asked == {"mine"}


@pytest.mark.parametrize(
    "other", [{"players": 3}, {"cards": cards(MIXED, GIANT)}, {"rules": Rules(pile_per_player=4, draw=2)}]
)
def test_it_judges_the_chances_of_its_own_game_only(taught, asked, other):
    page = taught.open(WhatIf(dealt(**other), futures=2))
    assert 'data-trained="not"' in page.html and "quick bots" in words(page) and "mine" not in asked
    page = taught.open(WhatIf(dealt(), futures=2))
    assert 'data-trained="own"' in page.html and "quick bots" not in words(page) and "mine" in asked


def test_a_bot_that_has_only_begun_plays_but_does_not_judge(taught, monkeypatch):
    monkeypatch.setattr("evenfall.bots.learning.brain.ENOUGH_GAMES", 41)
    page = taught.open(WhatIf(dealt(), futures=2))
    assert "too little training" in words(page) and "quick bots" in words(page)
    assert "train_for_chances" in page.html
    lab = taught.open(Lab(workers=1), bot="learned", games=1, run=1, **SMALL)
    assert "trained" in lab.report.setup.bots


def test_the_shipped_game_needs_no_note_and_no_upload(taught):
    assert "data-trained" not in taught.open(WhatIf(Game(2, 1, rules=QUICK), futures=1)).html
    assert not taught.wanted


def test_a_review_from_before_the_training_says_so(tab, file, asked):
    reader = tab.another()
    table = reader.open(Table(finished()))
    table.coach.review.effort = 0.01
    reader.do("skip")
    assert "train_for_review" in reader.do("start_review").html
    tab.do("upload_bot", files=[file])
    assert "There is one now" in words(reader.open(Table())) + words(reader.do("skip"))
    reader.panel.coach.review.effort = 0.01
    assert "Judged by your own bot" in words(reader.do("start_review")) and "mine" in asked
    reader.open(Table())
    assert "review-chart" in reader.do("skip").html and "data-trained" not in reader.panel.html


@pytest.mark.parametrize("sheet", OUR_SHEETS)
def test_the_offer_opens_the_lab_on_that_very_game(tab, sheet):
    game = dealt(3, cards(OUR_SHEETS[sheet].read_text(encoding="utf-8")), Rules(draw=2, equal_turns=True))
    reader = tab.another()
    page = WhatIf(game, futures=1)
    page.act("train_for_chances")
    page.jobs.drop_all()
    page.browser.requests = [request for request in page.browser.requests if request["do"] in ("keep", "go")]
    reader.panel = page
    [go] = reader.carry_out().browser.requests
    address = dict(parse_qsl(urlsplit(go["href"]).query, keep_blank_values=True))
    for _ in ("arrival", "reload"):
        lab = reader.open(Lab(), **address)
        assert lab.form.question == "train" and lab.form.variant() == (game.cards, 3, game.rules)
    assert lab.current.cards == CARDS == reader.do("current_cards").form.variant().cards


@pytest.mark.parametrize("lang", LANGUAGES)
def test_learned_is_offered_and_described(lang):
    tab = Tab()
    assert 'value="learned"' in tab.open(Lab(lang=lang)).html
    assert 'value="learned"' in tab.open(Table(lang=lang)).html and "bot-note" not in tab.panel.html
    assert "bot-note" in tab.do("edit", fields={"kind-1": "learned"}).html
    assert "train_for_table" in tab.do("edit", fields={"draw": "4"}).html


def test_a_training_draws_its_curve_in_a_notebook(training):
    drawn = training._repr_html_().partition("</style>")[2]
    assert drawn.count("lab-whisker") == len(training.curve) > 0
    assert "a fair share: 50.0%" in drawn and "learned from 40 games" in drawn


def test_a_report_warns_when_learned_does_not_know_the_game(training):
    def warnings(bot):
        report = simulate(games=2, bots=[bot, "greedy"], cards=CARDS, rules=QUICK, workers=1)
        return " ".join(report.data()["warnings"])

    assert "has not been trained on these cards" in warnings("learned")
    assert "has not been trained" not in warnings(training.bot)
