"""The what-if page and the coach, clicked through Voila in Chromium."""

from playwright.sync_api import expect

from evenfall.explore import load_tree
from evenfall.match import Match, Seat

from ..explore.games import last_turn
from .harness import PHONE


def at_the_table(guest, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(
        Match(last_turn(), [Seat("Ana", None, 0), Seat("", "greedy", 1)]).to_save(), encoding="utf-8"
    )
    return guest.open("play").upload("[data-upload=load]", path)


def test_a_game_is_branched_edited_compared_saved_and_loaded_again(visitor, tmp_path):
    guest = at_the_table(visitor(), tmp_path).click('[data-move="place tower"]').follow("#what-if")
    page = guest.page
    guest.click("#move-back")
    expect(page.locator("#ranking-verdict")).to_have_text("Clearly best: Place on Ford.")
    guest.click('#site-ford [data-move="place ford"]').click("#describe")
    page.fill("[name=name]", "The ford")
    page.keyboard.press("Enter")
    expect(page.locator("#lane-1")).to_have_text("The ford")

    # Both clicks land on one button, although the first adds a branch to the tree above it.
    box = guest.click("#tab-edit").page.locator('[data-arg="points ford -1"]').bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        guest.wait()
    points = page.get_by_role("textbox", name="Points (Ford)")
    expect(points).to_have_value("4")
    for typed, shown in (("many", "4"), ("۳", "3")):
        points.fill(typed)
        points.press("Enter")
        expect(points).to_have_value(shown)
    guest.click("#edit-compare")
    expect(page.locator("#verdict")).to_contain_text(
        "Ana wins 100 fewer games in 100 with “Ford is worth 3, not 6”"
    )
    assert guest.count("#side-1 .ef-place.ef-differs") == 1

    saved = guest.click("#tree-menu summary").download("[data-act=save]")
    assert [branch.name for branch in load_tree(saved).branches] == ["", "The ford", ""]
    expect(guest.reload().page.locator("#verdict")).to_contain_text("100 fewer games")
    guest.click("#lane-1 .ef-lane-name").click("#delete").click("[data-act=prune]")
    assert guest.count(".ef-lane-name") == 1
    guest.upload("[data-upload=load]", saved)
    assert page.locator(".ef-lane-name").all_inner_texts() == [
        "The game as played", "The ford", "Ford is worth 3, not 6",
    ]  # fmt: skip


def test_a_hint_an_edit_by_hand_and_the_review_in_persian_on_a_phone(visitor, tmp_path):
    guest = at_the_table(visitor(size=PHONE, locale="fa-IR"), tmp_path).click("#hint")
    page = guest.page
    expect(page.locator("#notice-slot")).to_contain_text("کنترل «گدار»")
    guest.click("#notice-slot [data-act=dismiss]").click("#game-menu summary")
    guest.follow("#edit-table").click('[data-arg="power 0 1"]')
    assert not guest.overflows()
    guest.follow("#to-table")
    assert ("۳" in guest.text(".ef-power"), "Ana" in guest.text("#purse")) == (True, True)

    guest.click('[data-move="end"]').click("#start-review")
    expect(page.locator("[data-verdict=mistake]")).to_have_count(1)
    assert not guest.overflows()
    guest.follow("[data-act=turning_point]")
    expect(page.locator("#verdict")).to_contain_text("۱۰۰ بازی بیشتر")
    assert not guest.overflows()
