"""Real games, clicked through Voila in Chromium."""

import json
import random
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import evenfall
from evenfall.match import Match, Seat

from ..engine.tables import seat, spell, table, unit
from .harness import LAPTOP, PHONE, served

NEXT = "[data-move], [data-act=lift_curtain], [data-game-over]"
HOLD_THE_REPLAY = "() => { const set = setTimeout; setTimeout = (call, ms) => ms > 200 ? 0 : set(call, ms); }"


def impatient(guest):
    """Someone who has chosen to skip the bots' turns."""
    guest.context.add_init_script("if (location.host) localStorage.setItem('evenfall.table.speed', 'skip')")
    return guest


def play_to_the_end(guest):
    choose = random.Random(1).choice
    for _ in range(1000):
        guest.page.wait_for_selector(NEXT)
        if guest.count("[data-game-over]"):
            return
        assert not guest.overflows()
        moves = guest.moves()
        guest.click(f'[data-move="{choose(moves)}"]' if moves else NEXT)
    pytest.fail("The game did not end.")


def load(guest, path, game):
    path.write_text(Match(game, [Seat("Ana", None, 0), Seat("", "greedy", 1)]).to_save(), encoding="utf-8")
    return guest.open("play").upload("[data-upload=load]", path)


def moves_made(guest):
    return evenfall.load(guest.click("#game-menu summary").download("[data-act=save]")).moves


def test_a_short_game_against_a_bot_from_the_home_page_to_the_score(visitor):
    guest = impatient(visitor(size=LAPTOP))
    guest.page.goto(guest.url)
    guest.wait().page.click(".ef-hero .ef-primary")
    guest.page.fill("[name=name-0]", "Ana")
    guest.click("#house-rules summary").page.fill("[name=seed]", "3")
    play_to_the_end(guest.click("#start"))
    game = evenfall.load(guest.download("[data-act=save]"))
    shown = [int(total) for total in guest.page.locator(".ef-final td > b").all_inner_texts()]
    assert game.is_over
    assert shown == sorted((score.total for score in game.scores()), reverse=True)
    assert "Ana" in guest.text(".ef-final")
    assert "Round 1" in guest.click("[data-act=again]").text("#progress")


def test_two_friends_and_a_bot_in_persian_on_a_phone(visitor):
    guest = impatient(visitor(size=PHONE, locale="fa-IR")).open(
        "play", players=3, seed=5, bots="person,random", pile_per_player=2
    )
    assert guest.page.evaluate("[document.documentElement.lang, document.dir]") == ["fa", "rtl"]
    assert guest.count(".ef-card") == 0
    guest.page.wait_for_function(
        "[...document.fonts].some(f => f.family == 'Vazirmatn' && f.status == 'loaded')"
    )
    play_to_the_end(guest)
    assert "امتیاز نهایی" in guest.text("[data-game-over]")
    assert not guest.overflows()


def test_keys_refusals_double_clicks_the_language_switch_and_a_reload(visitor, tmp_path):
    guest = load(visitor(), tmp_path / "game.json", table([unit("giant", cost=19)], seat(9, hand="giant")))
    page = guest.page
    assert "You need 19 power and have 9." in guest.click('[data-arg="play giant"]').text("#notices")

    page.focus('[data-move="place ford"]')
    page.keyboard.press("Enter")
    guest.wait()
    assert page.evaluate("document.activeElement.dataset.move") == "place ford"
    guest.double_click('[data-move="place tower"]')
    page.evaluate(
        "() => { for (const one of document.querySelectorAll('.ef-site [data-move]')) one.click(); }"
    )
    assert moves_made(guest.wait()) == ("place ford", "place tower", "place ford")

    guest.click("#hand .ef-read")
    expect(page.locator("dialog .ef-large")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    guest.click("#language")
    assert page.evaluate("document.dir") == "rtl"
    assert "در کنترل شما" in guest.reload().text("#site-ford")

    page.focus("#slider")
    page.keyboard.press("Home")
    expect(page.locator("#site-ford")).to_contain_text("بی‌صاحب")
    guest.click("#play-pause")
    expect(page.locator("#end")).to_be_visible()


@pytest.mark.heavy
def test_a_lost_server_is_shown_and_the_game_comes_back_by_itself_or_by_the_button(visitor, tmp_path):
    with served() as url:
        guests = patient, hasty = visitor(url=url), visitor(url=url)
        for guest in guests:
            load(guest, tmp_path / "game.json", table([], seat(9))).click('[data-move="place ford"]')
    # This one's page cannot tell that the server is back.
    hasty.page.route(f"**/api/kernels/{hasty.kernel_id()}", lambda route: route.abort())
    for guest in guests:
        guest.page.click('[data-move="place tower"]')
    for guest in guests:
        expect(guest.page.locator(".ef-lost")).to_be_visible()
    with ExitStack() as stack:
        with patient.next_page():
            stack.enter_context(served(port=urlsplit(url).port))
        hasty.follow(".ef-lost [data-reload]")
        for guest in guests:
            guest.problems = []  # Voila's own script complains of the lost connection
            assert moves_made(guest) == ("place ford",)
            guest.page.goto("about:blank")


def test_a_page_that_finds_its_kernel_gone_does_not_cancel_a_slow_link(visitor):
    guest, asked = visitor().open("home"), []
    page = guest.page
    page.route("**/voila/render/**", lambda route: asked.append(route))
    # As if a click were still unanswered, which makes the page ask after its kernel.
    page.evaluate("document.querySelector('.ef-host').toggleAttribute('data-busy')")
    page.click(".ef-nav [href*=work]", no_wait_after=True)
    for _ in range(2):
        page.wait_for_event("response", lambda answer: answer.status == 404 and "kernels" in answer.url)
    assert [urlsplit(route.request.url).path for route in asked] == ["/voila/render/notebooks/work.ipynb"]
    asked[0].fulfill(body="Arrived", content_type="text/html")
    expect(page.locator("body")).to_have_text("Arrived")


def test_a_second_enter_or_click_does_no_harm(visitor, tmp_path):
    game = table([spell("rain", "play: place 1")], seat(9, "rain"))
    (tmp_path / "game.json").write_text(Match.of(game).to_save(), encoding="utf-8")
    guest = visitor().open("play").upload("[data-upload=load]", tmp_path / "game.json")
    page = guest.page
    guest.click("[data-act=lift_curtain]").click('[data-move="place ford"]').click('[data-move="play rain"]')
    assert moves_made(guest.double_click("#back-out")) == ("place ford",)

    page.focus("#end")
    for _ in range(2):
        page.keyboard.press("Enter")
        guest.wait()
    assert guest.count(".ef-curtain") == 1
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".ef-curtain")).to_have_count(0)

    guest.open("play", seed=1).double_click("[data-act=resume]")
    assert guest.count(".ef-curtain") == 1 and guest.text("#notices") == ""


def test_a_click_meant_for_skip_never_ends_the_turn(visitor, tmp_path):
    guest = load(
        visitor(size=PHONE), tmp_path / "game.json", table([], seat(9), pile="pebble pebble.2 pebble.3")
    )
    guest.page.select_option("#speed", "slow")
    guest.page.evaluate(HOLD_THE_REPLAY)
    box = guest.wait().click("#end").double_click("#skip").page.locator("#end").bounding_box()
    assert moves_made(guest).count("end") == 2
    skip = guest.click("#turn-back").page.locator("#skip").bounding_box()
    assert skip["x"] + skip["width"] < box["x"]


def test_an_older_tab_reloads_its_own_hand_off_and_old_ones_are_dropped(visitor):
    guest = visitor().open("home")
    now = int(time.time() * 1000)
    ats = ["00000000000001-a", *(f"{now + n:014}-a" for n in range(6))]
    for power, at in enumerate(ats):
        handed = json.dumps({"format": 1, "save": Match.of(table([], seat(power))).to_save()})
        guest.page.evaluate("pair => localStorage.setItem(...pair)", [f"evenfall.handoff.{at}", handed])
    guest.open("play", handoff="game", at=ats[3]).click("[data-act=lift_curtain]")
    assert guest.text("#purse b") == "3"
    keys = guest.page.evaluate("Object.keys(localStorage).filter(key => key.includes('handoff')).sort()")
    assert keys == [f"evenfall.handoff.{at}" for at in ats[2:]]
