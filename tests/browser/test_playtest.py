"""The playtest page, as a designer uses it."""

import json
import re

from playwright.sync_api import expect

from evenfall.playtest import simulate
from tests.playtest.sets import GIANT, MIXED, quickly
from tests.playtest.test_people import saved

from .harness import PHONE


def test_a_designer_stops_a_run_exports_it_and_opens_a_note_at_its_moment(visitor, tmp_path):
    guest = visitor().open("playtest", players=2, bot="random", games=200_000)
    page = guest.page
    (tmp_path / "mine.csv").write_text(MIXED)
    guest.upload("#sheet-before input", tmp_path / "mine.csv").click("#run")
    expect(page.locator("#progress")).to_contain_text("of 200,000 games")
    page.keyboard.press("Tab")
    expect(page.locator("#stop")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#findings")).to_contain_text("stopped early")
    expect(page.locator("#answer")).to_be_focused()
    expect(page.locator("#findings")).to_be_in_viewport()
    assert guest.count("#section-leader [data-figure]") <= 4 and guest.count("#extremes button") > 1
    assert "scout,unit,6" in guest.download("#export-html").read_text(encoding="utf-8")
    assert guest.download("#export-csv").read_text(encoding="utf-8-sig").startswith("section,name")

    page.fill("[name=seed]", "123")  # still in the field, so the kernel has not heard of it
    expect(guest.reload().page.locator("[name=seed]")).to_have_value("123")
    assert "stopped early" in guest.text("#findings") and "mine.csv" in guest.text("#current-set")

    game = simulate(games=1, **quickly()).game(0)
    moment = next(place for place, moment in enumerate(game.moments()) if moment.state.round == 3)
    name, content = saved(game, notes=[{"moment": moment, "seat": 0, "text": "Stuck <here>"}])
    (tmp_path / name).write_bytes(content)
    (tmp_path / "torn.json").write_bytes(content[:50])
    guest.click("#question-people").upload("#saves input", tmp_path / name, tmp_path / "torn.json")
    expect(page.locator("#findings")).to_contain_text("torn.json")
    expect(page.locator("[data-note]")).to_contain_text("Stuck <here>")
    guest.click("[data-note] button")
    with guest.context.expect_page() as tab:
        page.keyboard.press("Enter")
    expect(tab.value.locator("input[type=range]")).to_have_value(str(moment))
    assert guest.count("[data-note]") == 1


def test_cards_from_the_card_page_are_compared_at_once_in_persian_on_a_phone(visitor):
    guest = visitor(size=PHONE)
    handed = json.dumps({"format": 1, "before": MIXED, "after": MIXED + GIANT})
    guest.context.add_init_script(
        f"if (location.host) localStorage.setItem('evenfall.handoff.9', {json.dumps(handed)})"
    )
    guest.open("playtest", question="compare", handoff="cards", at="9", lang="fa", games=60)
    expect(guest.page.locator("[data-figure='score.score_cards'] .lab-verdict")).to_have_text("تغییر کرد")
    expect(guest.page.locator("#findings")).to_contain_text(re.compile("کارت‌های افزوده: .?Giant"))
    assert not guest.overflows()
