"""The pages on a plain Jupyter server with Binder's settings, a base URL and a token."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from evenfall.site import copy_pages

from .jupyter import MYBINDER, TOKEN, as_on_binder, eventually, run_all_cells
from .meter import metered
from .test_play import impatient

POST_BUILD = Path(__file__).parents[2] / "binder" / "postBuild"

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    prefix, folder = tmp_path_factory.mktemp("prefix"), tmp_path_factory.mktemp("pages")
    subprocess.run([sys.executable, POST_BUILD, prefix], check=True)
    copy_pages(folder)
    (prefix / "jupyter_server_config.json").write_text(json.dumps(MYBINDER))
    settings = f"{prefix}/etc/jupyter{os.pathsep}{prefix}"
    paths = {"JUPYTER_PATH": f"{prefix}/share/jupyter", "JUPYTER_CONFIG_PATH": settings}
    with as_on_binder(sys.executable, folder, **paths) as server:
        yield server


@pytest.fixture(scope="module")
def url(server):
    return server.url


def test_a_visit_starts_at_home_stays_under_the_base_url_and_leaves_no_kernel(server, visitor):
    before = server.kernels()
    guest = visitor()
    guest.page.goto(f"{server.url}?token={TOKEN}")
    guest.wait()
    assert guest.page.url == f"{server.url}voila/render/notebooks/home.ipynb"
    links = guest.page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    assert links and all(link.startswith(f"{server.url}voila/render/notebooks/") for link in links)

    with guest.page.expect_navigation():
        guest.page.click(".ef-nav a[href*='play.ipynb']")
    expect(guest.page.locator("form[data-act=start]")).to_be_visible()
    eventually(lambda: len(server.kernels() - before) == 1, "the home page's kernel to go")

    # As on a phone, this closes the tab with no beforeunload.
    guest.page.close()
    eventually(lambda: server.kernels() <= before, "the table's kernel to go")


def test_the_course_and_the_rulebook_link_to_each_other_under_the_base_url(server, visitor):
    guest = visitor()
    page = guest.page
    page.goto(f"{server.url}voila/render/notebooks/learn.ipynb?lang=fa&token={TOKEN}")
    page.click("#carry-on")
    page.wait_for_selector("#chapter-links")
    assert page.url == f"{server.url}voila/render/tutorials/fa/01-box.ipynb?lang=fa"
    guest.wait().click("[data-move='play lamplighter']").click("[data-exercise=first-card] .ef-power")
    links = page.eval_on_selector_all(".ef a[href]", "links => links.map(link => link.href)")
    assert all(link.startswith(f"{server.url}voila/render/") for link in links)
    page.goto(next(link for link in links if "rule=" in link))
    page.click(".ef-rule-wanted [data-lesson]")
    expect(page.locator("[data-exercise=first-card] .ef-chip-done")).to_be_visible()


def test_a_light_page_gets_a_new_kernel_when_its_visitor_returns_after_a_cull(server, visitor):
    with metered(server.url) as meter:
        before, guest = server.kernels(), visitor(url=meter.url)
        impatient(guest).open("play", players=2, seed=3, token=TOKEN).page.wait_for_selector("[data-move]")
        moves = guest.moves()
        assert meter.take() < 1_500_000
        [kernel] = server.kernels() - before
        server.cull(kernel)
        with guest.page.expect_navigation():
            guest.page.click(f'[data-move="{moves[0]}"]')
        guest.page.wait_for_selector("[data-move]")
        assert guest.moves() == moves
        guest.page.goto("about:blank")


def test_the_table_is_played_inside_jupyterlab(server, visitor):
    guest = visitor()
    page = guest.page
    page.goto(f"{server.url}lab/tree/notebooks/play.ipynb?token={TOKEN}")
    run_all_cells(page)
    expect(page.locator(".ef-inline .ef-hand")).to_be_attached()

    page.wait_for_selector(".ef-page")
    guest.wait().click("form[data-act=start] .ef-primary")
    page.wait_for_selector(".ef-page [data-move]")
    table = page.locator(".ef-page")
    before = table.inner_text()
    guest.click(".ef-page [data-move]")
    assert table.inner_text() != before

    with page.expect_popup() as popup:
        page.click(".ef-brand")
    expect(popup.value.locator(".ef-hero")).to_be_visible()
    assert popup.value.url.startswith(f"{server.url}voila/render/notebooks/home.ipynb")


def test_a_rooms_link_brings_the_token_and_is_shown_only_after_a_warning(server, visitor):
    opener = impatient(visitor()).open("play", players=2, bots="person", together=1, token=TOKEN)
    assert "run code" in opener.text("#gives-session")
    expect(opener.page.locator("[data-invite] .ef-qr")).to_be_hidden()
    link = opener.click("[data-invite] summary").page.input_value("[data-invite] input")
    assert link.startswith(f"{server.url}voila/render/notebooks/play.ipynb?room=")
    guest = impatient(visitor())
    guest.page.goto(link)
    opener.click("#end")
    expect(guest.page).to_have_title(re.compile("^● "))
    assert TOKEN not in guest.page.url and "together" not in opener.page.url
