"""What our own server lets a visitor do, and what it keeps when things go wrong."""

import os
import resource
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil
import pytest
from playwright.sync_api import expect

from ..engine.tables import seat, table
from .harness import served, server_at
from .jupyter import eventually
from .meter import metered
from .test_play import impatient, load, moves_made

RUN_CODE = (Path(__file__).parent / "run_code.js").read_text(encoding="utf-8")
# The widget manager sleeps 100 ms between its looks for a widget. On a busy machine it oversleeps.
NO_SECOND_LOOK = "{ const set = setTimeout; setTimeout = (call, ms) => ms === 100 ? 0 : set(call, ms); }"
RECONNECT = "url => new Promise(closed => new WebSocket(url).onclose = closed)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    for name in ("private.png", "private.txt", "private.ipynb"):
        (folder / name).write_text("a secret")
    return folder


@pytest.fixture(scope="module")
def url(browser, folder):
    with served(cwd=folder) as url:
        yield url


def kernels(url):
    found = []
    for child in server_at(url).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if "ipykernel_launcher" in child.cmdline() else []
    return found


def kernel_of(guest):
    kernel_id = guest.kernel_id()
    return next(kernel for kernel in kernels(guest.url) if kernel_id in " ".join(kernel.cmdline()))


def test_it_listens_on_this_machine_only(url):
    listening = [link.laddr.ip for link in server_at(url).net_connections() if link.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


def test_a_busy_port_a_long_temporary_folder_few_open_files_and_a_stale_page_do_no_harm(visitor, tmp_path):
    (long := tmp_path / ("long" * 15)).mkdir()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    log = tmp_path / "log"
    machine = {
        "stderr": log.open("w"),
        "env": os.environ | {"TMPDIR": str(long)},
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, most)),
    }
    with socket.create_server(("127.0.0.1", 0)) as busy, served(port=busy.getsockname()[1], **machine) as url:
        guest = visitor(url=url).open("home")
        assert f"come back when Evenfall runs on port {busy.getsockname()[1]}" in guest.text(".evenfall-note")
        assert server_at(url).rlimit(resource.RLIMIT_NOFILE)[0] >= 1024
        guest.page.evaluate(RECONNECT, f"{url.replace('http', 'ws')}api/kernels/{uuid4()}/channels")
        assert "Traceback" not in log.read_text()
        guest.page.goto("about:blank")


def test_localhost_leads_to_the_usual_address_unless_work_was_kept_there(visitor, url):
    guest, by_name = visitor(), url.replace("127.0.0.1", "localhost")
    guest.page.goto(f"{by_name}voila/render/notebooks/home.ipynb?lang=fa", wait_until="commit")
    guest.page.wait_for_url(f"{url}voila/render/notebooks/home.ipynb?lang=fa")
    guest.context.add_init_script("if (location.host) localStorage.setItem('evenfall.learn.done.draw', '1')")
    guest.page.goto(by_name)
    assert "127.0.0.1" in guest.wait().text("#evenfall-localhost") and guest.page.url.startswith(by_name)


def test_a_first_visit_is_light_and_needs_neither_a_new_nor_an_idle_browser(visitor, url):
    with metered(url) as meter:
        guest = visitor(url=meter.url)
        guest.context.add_init_script("delete AbortSignal.any")
        guest.context.add_init_script(NO_SECOND_LOOK)
        guest.open("tutorials/fa/06-locations.ipynb")
        assert 500_000 < meter.take() < 1_500_000
        expect(guest.page.locator("#evenfall-loading")).to_be_hidden()
        guest.page.goto("about:blank")


def test_a_browser_that_is_too_old_is_told_so(visitor):
    def as_if_unknown(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(":has(", ":unknown("))

    guest = visitor()
    guest.page.route("**/page.css*", as_if_unknown)
    assert "Firefox 121" in guest.open("home").text("#evenfall-loading")
    expect(guest.page.locator("#evenfall-too-old")).to_be_visible()


def test_any_page_gets_a_kernel_that_was_waiting(visitor, url):
    waiting = eventually(lambda: len(kernels(url)) >= 2 and kernels(url), "the spare kernels")
    assert kernel_of(visitor().open("rulebook")) in waiting


def test_a_port_that_cannot_be_is_named():
    answer = subprocess.run(
        [sys.executable, "-m", "evenfall", "--port", "70000"], capture_output=True, text=True
    )
    assert answer.returncode == 2 and "70000" in answer.stderr


def test_it_serves_none_of_the_users_files(visitor, folder):
    guest = visitor()
    places = ["voila/files/", "voila/render/", "files/", "api/contents/", "voila/api/contents/"]
    for place in [*places, f"voila/files/{folder}/"]:
        for file in folder.iterdir():
            answer = guest.context.request.get(guest.url + place + file.name)
            assert not answer.ok and "a secret" not in answer.text(), place + file.name


def test_a_visitor_cannot_run_code(visitor, tmp_path):
    guest, mark = visitor().open("home"), tmp_path / "ran"
    answered = guest.page.evaluate(RUN_CODE, f"open({str(mark)!r}, 'w')")
    assert "kernel_info_reply" in answered and "execute_reply" not in answered
    assert not mark.exists()


def test_a_page_whose_kernel_is_killed_comes_back_with_its_game(visitor, tmp_path):
    guest = load(visitor(), tmp_path / "game.json", table([], seat(9))).click('[data-move="place ford"]')
    with guest.next_page():
        kernel_of(guest).kill()
    assert moves_made(guest) == ("place ford",)
    # Voila's own script complains of the lost kernel.
    guest.problems = []


def test_two_tabs_keep_their_own_games(visitor, tmp_path):
    one = load(visitor(), tmp_path / "game.json", table([], seat(9))).click('[data-move="place ford"]')
    other = visitor(context=one.context)
    load(other, tmp_path / "game.json", table([], seat(9))).click('[data-move="place tower"]')
    assert [moves_made(tab.reload()) for tab in (one, other)] == [("place ford",), ("place tower",)]


@pytest.mark.heavy
def test_ten_visitors_at_once_each_get_a_game_and_their_kernels_go_with_them(visitor):
    guests = [impatient(visitor()) for _ in range(10)]
    for seed, guest in enumerate(guests):
        guest.page.goto(
            f"{guest.url}voila/render/notebooks/play.ipynb?players=2&seed={seed}", wait_until="commit"
        )
    for guest in guests:
        move = guest.wait().moves()[-1]
        assert moves_made(guest.click(f'[data-move="{move}"]'))[0] == move
    theirs = {kernel_of(guest) for guest in guests}
    assert len(theirs) == 10
    for guest in guests:
        guest.page.close()
    eventually(lambda: theirs.isdisjoint(kernels(guests[0].url)), "the kernels to go")
