"""A designer's whole journey on the card page."""

from playwright.sync_api import expect

from evenfall.cards import parse_cards

from ..cards.sheets import untidy_persian_workbook
from .harness import PHONE


def test_an_untidy_persian_workbook_is_mended_printed_played_and_compared(visitor, tmp_path):
    workbook = tmp_path / "کارت‌های من.xlsx"
    workbook.write_bytes(untidy_persian_workbook())
    designer = visitor(size=PHONE, locale="fa-IR").open("cards")
    page = designer.page

    designer.upload("[data-upload=upload]", workbook)
    assert "زبانه‌ی «طلسم‌ها»، ردیف ۵" in designer.text("#cp-faults")
    assert "منظورتان «کشیدن» بود؟" in designer.text("#cp-faults")
    assert "<b>x</b>" in designer.text("#cp-tiles") and not designer.overflows()

    designer.click("#cp-faults button")
    expect(page.locator("#input-ability")).to_be_focused()
    page.keyboard.press("Control+A")
    page.keyboard.type("بازی: کشیدن ۲", delay=40)
    expect(designer.wait().page.locator("#input-ability")).to_have_value("بازی: کشیدن ۲")
    expect(page.locator("#cp-faces [lang=en]")).to_contain_text("draw 2 cards")
    expect(page.locator("#cp-faces [lang=fa]")).to_contain_text("۲ کارت بکشید")
    designer.click("#cp-help > summary").click("#help-form summary").click("#help-form button")
    expect(page.locator("#input-ability")).to_have_value("بازی: کشیدن ۲، گرفتن ۲ یا کشیدن ۱")
    expect(page.locator("#help-form button").first).to_be_visible()
    assert not designer.overflows()
    designer.click("#cp-save")
    assert designer.count("#cp-faults") == 0

    designer.click("#card-0 button")
    page.fill("#input-id", "scout")
    page.fill("#input-cost", "۴ قدرت")
    page.keyboard.press("Enter")
    expect(page.locator("#card-0")).to_contain_text("تغییرکرده")
    saved = parse_cards(designer.download("[data-arg='.xlsx']").read_bytes())
    assert saved["scout"].power_cost == 4

    designer.click("[data-act=print]")
    assert designer.download("#cp-print [value=pdf]").read_bytes().startswith(b"%PDF")
    designer.click("dialog [data-act=dismiss]")

    designer.follow("[data-act=play]").click("form .ef-primary")
    expect(page.locator(".ef-board")).to_contain_text("نگهبان کهن")

    designer.open("cards").click("#cp-undo")
    assert "تغییرکرده" not in designer.text("#card-0")
    designer.reload().click("#cp-redo")
    assert "تغییرکرده" in designer.text("#card-0")
    designer.follow(".cp-compare button").page.wait_for_selector("#progress progress[value], #findings")
    # A fast machine may have finished already.
    page.evaluate("document.querySelector('#stop')?.click()")
    expect(page.locator("#findings")).to_contain_text("دیده‌بان")
