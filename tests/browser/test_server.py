"""What our own server lets a visitor do, and what it keeps when things go wrong."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from ..engine.tables import seat, table
from .harness import served, server_at
from .jupyter import eventually
from .test_play import impatient, load, moves_made

RUN_CODE = (Path(__file__).parent / "run_code.js").read_text(encoding="utf-8")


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
    kernel_id = guest.page.evaluate(
        "JSON.parse(document.getElementById('jupyter-config-data').text).kernelId"
    )
    return next(kernel for kernel in kernels(guest.url) if kernel_id in " ".join(kernel.cmdline()))


def test_it_listens_on_this_machine_only(url):
    listening = [link.laddr.ip for link in server_at(url).net_connections() if link.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


def test_a_long_temporary_folder_does_no_harm(visitor, tmp_path):
    (long := tmp_path / ("long" * 15)).mkdir()
    with served(env=os.environ | {"TMPDIR": str(long)}) as url:
        guest = visitor(url=url).open("home")
        assert "Evenfall" in guest.text(".ef-hero")
        guest.page.goto("about:blank")


def test_a_busy_port_gets_another():
    with socket.create_server(("127.0.0.1", 0)) as busy, served(port=busy.getsockname()[1]) as url:
        assert urlsplit(url).port > busy.getsockname()[1]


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


def test_a_killed_kernel_is_shown_and_a_reload_brings_the_game_back(visitor, tmp_path):
    guest = load(visitor(), tmp_path / "game.json", table([], seat(9))).click('[data-move="place ford"]')
    kernel_of(guest).kill()
    guest.page.click('[data-move="place tower"]')
    expect(guest.page.locator(".ef-lost")).to_be_visible()
    with guest.page.expect_navigation():
        guest.page.click(".ef-lost [data-reload]")
    assert moves_made(guest.wait()) == ("place ford",)
    # Voila's own script complains of the lost kernel.
    guest.problems = []


def test_two_tabs_keep_their_own_games(visitor, tmp_path):
    one = load(visitor(), tmp_path / "game.json", table([], seat(9))).click('[data-move="place ford"]')
    other = visitor(context=one.context)
    load(other, tmp_path / "game.json", table([], seat(9))).click('[data-move="place tower"]')
    assert [moves_made(tab.reload()) for tab in (one, other)] == [("place ford",), ("place tower",)]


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
