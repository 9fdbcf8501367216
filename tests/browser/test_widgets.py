"""The widgets in JupyterLab itself, in its light and dark themes."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

from .jupyter import TOKEN, as_on_binder, choose, run_all_cells

CELLS = """
from ipywidgets import HBox, Label
from traitlets import dlink
from evenfall import Game
from evenfall.bots import make_bot
from evenfall.widgets import Board, Stepper
game, bot, label = Game(3, seed=3), make_bot("greedy", 1), Label()
while game.view(None).round < 7 or game.to_move or "end" not in game.legal_moves():
    game.play(bot.choose(game.view(game.to_move)))
stepper = Stepper(game)
stepper
---
dlink((stepper, "ply"), (label, "value"), lambda ply: f"Python sees {ply - len(game.moves)}")
label
---
HBox([Board(game, seat=0), Board(game, seat=1, lang="fa", layout={"width": "400px", "flex": "none"})])
"""
COLOURS = "all => all.map(one => getComputedStyle(one)).map(style => style.color + style.backgroundColor)"
TYPE_CLEARS_BUTTON = """all => all.length && all.every(card => {
    const type = card.querySelector(".ef-card-type");
    const end = type.getBoundingClientRect().right - parseFloat(getComputedStyle(type).paddingRight);
    return end <= card.querySelector(".ef-read .ef-icon").getBoundingClientRect().left;
})"""

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def url(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in CELLS.split("---")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "widgets.ipynb")
    with as_on_binder(sys.executable, folder, JUPYTERLAB_SETTINGS_DIR=str(folder / "settings")) as server:
        yield server.url


def test_the_widgets_work_together_and_keep_their_colours_in_both_themes(visitor):
    guest = visitor(size={"width": 1366, "height": 2800})
    page = guest.page
    page.goto(f"{guest.url}lab/tree/widgets.ipynb?token={TOKEN}")
    run_all_cells(page)
    english, persian = (page.locator(f".widget-hbox .ef[lang={lang}]") for lang in ("en", "fa"))
    expect(persian.locator("#hand")).to_be_visible()
    assert (
        persian.bounding_box()["width"] == 400 and english.bounding_box()["y"] == persian.bounding_box()["y"]
    )

    expect(english.locator(".ef-site-action").first).to_have_css("border-radius", "8px")
    assert page.eval_on_selector_all(".ef-stepper-box .ef-held-card", TYPE_CLEARS_BUTTON)

    guest.wait().click(".widget-hbox #end")
    expect(persian.locator(".ef-live")).to_be_visible()
    page.click(".ef-map-head [data-act=seek] >> nth=-3")
    expect(page.locator(".widget-label", has_text="Python sees -")).to_be_visible()
    expect(page.locator(".ef-stepper-box #prompt")).to_contain_text("After move")

    colours = []
    for theme in ("Light", "Dark"):
        choose(page, "Settings", "Theme", f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        colours.append(
            page.eval_on_selector_all(
                ".ef *, .ef-stepper-box :is(.widget-readout, .widget-label, button)", COLOURS
            )
        )
        assert page.eval_on_selector_all(".ef", "all => all.every(one => one.scrollWidth <= one.clientWidth)")
    assert colours[0] == colours[1] and len(colours[0]) > 1000
