"""A designer asks what a card should cost, makes the change, and takes it back."""

from playwright.sync_api import expect

from ..playtest.sets import TWINS
from .harness import PATIENCE_MS, PHONE
from .test_access import serious


def test_a_proposal_is_made_with_one_click_and_undone_after_a_reload(visitor, tmp_path):
    (tmp_path / "mine.csv").write_text(TWINS + "ogre,unit,4,Ogre,2,7,\n")
    table = {"players": 2, "bot": "random", "pile_per_player": 4}
    guest = visitor(size=PHONE).open("playtest", question="price", lang="fa", minutes=9, **table)
    guest.upload("#sheet-before input", tmp_path / "mine.csv").page.select_option("[name=card]", "ogre")
    guest.wait().click("[data-act=lock][data-arg=cost]").click("#run")
    expect(guest.page.locator("#offers")).to_contain_text("متعادل می‌شود", timeout=5 * PATIENCE_MS)
    assert serious(guest) == [] and not guest.overflows()
    assert "mine.csv, edited" in guest.click("#offers button").click("#language").text("#current-set")
    expect(guest.reload().page.locator("#offers button").first).to_have_text("Undo")
    assert "edited" not in guest.click("#offers button").text("#current-set")
