"""The shelf in a real browser: a full store, half-typed text, and the way to another address."""

from playwright.sync_api import expect

FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(`filler${n}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
ENTRY = '{"format": 1, "time": 1700000000, "name": {"en": "Ana and Bo"}, "page": "play"}\nthe game'


def test_a_full_store_says_so_until_it_is_mended_and_the_work_can_be_carried_off(visitor):
    guest = visitor().open("work")
    page = guest.page
    page.evaluate("text => localStorage.setItem('evenfall.shelf.game.1.a', text)", ENTRY)
    page.evaluate(FILL)
    expect(guest.reload().page.locator("#kind-game time")).to_contain_text("Nov 2023")
    guest.click("[data-act=ask_name]")
    page.keyboard.type("A name too long to fit in what is left\n")
    expect(page.locator("#unsaved")).to_be_visible()
    assert "A name too long" in guest.reload().text("#kind-game")
    expect(page.locator("#unsaved")).to_be_visible()
    file = guest.download("#unsaved [data-download-all]")
    page.evaluate("localStorage.removeItem('filler0')")
    guest.click("#language")
    expect(page.locator("#unsaved")).to_be_hidden()

    page.evaluate("localStorage.clear()")
    assert guest.reload().count("#nothing") == 1
    assert "A name too long" in guest.upload("[data-upload=bring]", file).text("#kind-game")
    assert page.evaluate("localStorage['evenfall.shelf.game.1.a']").endswith("\nthe game")
