"""axe-core's checks of every page, and what a screen reader is told."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from evenfall.site import PAGES

from ..engine.tables import seat, table
from .harness import LAPTOP, PHONE
from .test_play import impatient, load, play_to_the_end

NOTEBOOKS = sorted(path.stem for path in (PAGES / "notebooks").glob("*.ipynb"))


def serious(guest):
    return [
        (fault["id"], node["target"], node["failureSummary"])
        for fault in Axe().run(guest.page).response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_a_page_in_both_languages(page, visitor):
    guest = visitor().open(page, lang="en")
    assert serious(guest) == []
    guest.page.set_viewport_size(PHONE)
    assert serious(guest.click("#language")) == []
    assert not guest.overflows()


@pytest.mark.parametrize(("lang", "size"), [("en", PHONE), ("fa", LAPTOP)])
def test_a_chapter_and_a_game_from_deal_to_score(lang, size, visitor):
    guest = impatient(visitor(size=size))
    assert serious(guest.open(f"tutorials/{lang}/06-locations.ipynb")) == []
    guest.open("play", lang=lang, players=3, seed=1, pile_per_player=1)
    assert serious(guest) == []
    assert serious(guest.click("#hand .ef-read")) == []
    play_to_the_end(guest.click("dialog [data-act=dismiss]"))
    assert serious(guest) == []


def test_a_screen_reader_is_told_each_move(visitor, tmp_path):
    guest = load(visitor(), tmp_path / "game.json", table([], seat(9)))
    guest.page.evaluate("window.log = document.querySelector('[role=log]')")
    guest.page.evaluate("window.lines = [...log.children[0].children]")
    guest.click('[data-move="place ford"]')
    # A live region speaks what is added to it, so it must stay, and so must its old lines.
    added = "[...log.children[0].children].filter(line => !lines.includes(line)).map(line => line.innerText)"
    assert guest.page.evaluate("log.isConnected && lines.every(line => line.isConnected)")
    assert any("You placed a token" in line for line in guest.page.evaluate(added))
