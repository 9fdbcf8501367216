"""A designer is told that no bot knows their game, trains one, and comes back to its chances."""

from playwright.sync_api import expect

from evenfall import Game
from evenfall.bots import LearnedBot
from evenfall.match import Match, plain_seats

from ..playtest.sets import MIXED, QUICK, cards
from .harness import PHONE
from .test_access import serious


def test_a_bot_is_trained_from_the_chances_and_is_found_there_again(visitor, tmp_path):
    game = Game(2, 1, cards(MIXED), QUICK)
    (tmp_path / "game.json").write_text(Match(game, plain_seats(2)).to_save(), encoding="utf-8")
    guest = visitor(size=PHONE).open("what-if", lang="fa").upload("input[type=file]", tmp_path / "game.json")
    guest.follow("[data-trained=not] button").click("#run")
    expect(guest.page.locator("#training .lab-plot")).to_be_visible()
    guest.click("#stop-training")
    expect(guest.page.locator("#stop-training")).to_have_count(0)
    assert serious(guest) == [] and not guest.overflows()
    assert LearnedBot.load(guest.download("[data-act=download_bot]")).brain.has_met(game.cards, 2, QUICK)
    with guest.next_page():
        guest.page.go_back()
    expect(guest.page.locator("#chances :is([data-trained=begun], [data-trained=own])")).to_be_visible()
