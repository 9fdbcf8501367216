"""Rooms in real browsers, and what a shared server lets in."""

import json
import random
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from evenfall import Game
from evenfall.match import Match, plain_seats
from evenfall.table.rooms import RoomReferee, Rooms, RoomStore

from ..rooms.company import key_in
from ..rooms.secrets import QUICK, Secrets, marked_sheet
from .harness import PHONE
from .jupyter import eventually, fetch
from .sharing import shared
from .test_play import impatient
from .test_server import RUN_CODE

PLAY = "voila/render/notebooks/play.ipynb"
STORES = "JSON.stringify([localStorage, sessionStorage, document.cookie, location.href])"

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def url():
    """Each test starts its own server."""


def listening(guest):
    """`guest.frames` gets all that the sockets bring."""
    guest.frames = []

    def heard(frame):
        guest.frames.append(frame if isinstance(frame, str) else frame.decode(errors="replace"))

    guest.page.on("websocket", lambda socket: socket.on("framereceived", heard))
    return impatient(guest)


def name(guest, text):
    guest.page.fill("#naming input", text)
    guest.click("#naming button")


def pin(guest, text):
    guest.click("#game-menu summary").click("[data-act=note]").page.fill("dialog textarea", text)
    guest.click("dialog .ef-primary")


def test_three_people_and_a_bot_play_through_a_reload_and_a_restart_and_the_notes_reach_the_lab(
    visitor, tmp_path
):
    (sheet := tmp_path / "cards.csv").write_text(marked_sheet(QUICK), encoding="utf-8")
    choose = random.Random(1).choice

    def play(until):
        while not until(game := store.read().game):
            if store.read().moves_itself or store.read().game.is_over:
                eventually(lambda: not store.read().moves_itself, "the bot")
                continue
            guest, ply = seated[store.seats[game.to_move].colour], len(game.moves)
            guest.page.wait_for_selector("[data-move]")
            assert guest.page.title().startswith("●") and not guest.overflows()
            keep_secrets()
            moves = guest.moves()
            guest.click(f'[data-move="{"end" if "end" in moves and ply % 3 else choose(moves)}"]')

    def keep_secrets():
        """No frame since the last look, and no store, holds what its seat has never seen."""
        for colour, guest in seated.items():
            sent = guest.page.evaluate(STORES) + "".join(guest.frames)
            guest.frames.clear()
            seat = [one.colour for one in store.seats].index(colour)
            assert Secrets(store.read().game, seat).found_in(sent) == set()
            saw_own_cards.update([colour] * bool(Secrets(store.read().game, None).found_in(sent)))
            assert guest is sara or "کند" not in sent
            assert guest is ana or not any(key in sent for key in keys if key not in guest.page.url)

    with shared(tmp_path, "--cards", sheet) as server:
        ana = listening(visitor(url=server.url)).open("play", token=server.token)
        ana.click("#add-seat").click("#add-seat").click("#house-rules summary")
        for colour in (2, 3):
            ana.page.select_option(f"[name=kind-{colour}]", "person")
        ana.wait().page.fill("[name=pile_per_player]", "3")
        name(ana.click("#open-room"), "Ana")
        links = ana.page.eval_on_selector_all("[data-invite]", "all => all.map(one => one.dataset.invite)")
        assert len(links) == ana.count("[data-invite] .ef-qr") == 2
        sara, bo = listening(visitor(size=PHONE, locale="fa-IR")), listening(visitor())
        for guest, link, text in zip((sara, bo), links, ("سارا", "<b>Bo"), strict=True):
            guest.page.goto(link)
            name(guest.wait(), text)
        expect(ana.page.locator("#room-strip")).to_contain_text("<b>Bo")
        assert sara.page.get_attribute(".ef", "dir") == "rtl"
        seated, saw_own_cards = {0: ana, 2: sara, 3: bo}, set()
        store = RoomStore(Rooms(tmp_path), key_in(ana.page.url))
        keys = [store.room.watch_key, *(member.key for member in store.room.members)]

        play(until=lambda game: len(game.moves) >= 3)
        pin(sara, "کند است")
        sara.reload()
        play(until=lambda game: len(game.moves) >= 6)
        keep_secrets()
        for guest in seated.values():
            guest.page.evaluate("window.isOld = true")
        server.process.kill()
        server.process.wait()

    with shared(tmp_path, "--cards", sheet, port=server.port):
        for guest in seated.values():  # nobody has to reload
            guest.page.wait_for_function("!window.isOld && document.querySelector('#board')")
            guest.problems = []  # Voila's own script complains of the lost kernel
        pin(bo, "<i>Too few tokens")
        play(until=lambda game: game.is_over)
        assert saw_own_cards == set(seated)
        totals = sorted((score.total for score in store.read().game.scores()), reverse=True)
        for guest in seated.values():
            guest.page.wait_for_selector("[data-game-over]")
            shown = guest.page.locator(".ef-final tbody td:last-child").all_inner_texts()
            assert list(map(int, shown)) == totals
        sara.page.fill(".ef-questions textarea", "طلسم بیشتر")
        sara.click(".ef-questions button")

        ana.page.click("#to-lab")
        for text in ("کند است", "<i>Too few tokens", "طلسم بیشتر", "سارا"):
            expect(ana.page.locator("#answer")).to_contain_text(text)
        assert Match.from_save(ana.wait().download("[data-act=download_room]").read_bytes()).game.is_over
        bo.url = server.url
        assert bo.open("playtest", question="people").count(".ef-own-room") == 0
        mark = tmp_path / "ran"
        assert (
            "execute_reply" not in bo.page.evaluate(RUN_CODE, f"open({str(mark)!r}, 'w')")
            and not mark.exists()
        )
        for guest in seated.values():
            guest.page.goto("about:blank")


def ask(url, cookie="", **more):
    try:
        answer = fetch(Request(url, headers={"Cookie": cookie} | more))
    except HTTPError as error:
        answer = error
    with closing(answer):
        return answer.status, answer.read().decode(), (answer.headers["Set-Cookie"] or "").partition(";")[0]


def test_only_a_link_gets_in_and_a_full_server_still_takes_its_players_back(tmp_path):
    rooms = Rooms(tmp_path)
    store = RoomStore(rooms, rooms.open(Match(Game(2, 1), plain_seats(2)), "opener", 0))
    key, watch = store.room.members[1].key, store.room.watch_key
    RoomReferee(RoomStore(rooms, key), "a guest").take_seat()
    with shared(tmp_path, "--pages", 1) as server:
        url, icon = server.url, f"{server.url}voila/templates/evenfall/static/icon.svg"
        assert "█" in server.process.stdout.readline() + server.process.stdout.readline()
        status, text, cookie = ask(f"{url}{PLAY}?room={watch}")
        kernel = json.loads(text.partition('type="application/json">')[2].partition("</script>")[0])[
            "kernelId"
        ]
        assert status == ask(icon, cookie)[0] == ask(f"{icon}?token={server.token}")[0] == 200
        assert server.token not in text + cookie

        places = ["", PLAY, "voila/tree", "voila/api/contents", "login", f"api/kernels/{kernel}"]
        for place in [
            *places,
            f"{PLAY}?room={key[:-1]}",
            "?token=",
            f"?token={server.token[1:]}",
            "?room=%ff%00",
        ]:
            for wrong in ("", "evenfall-pass=", f"evenfall-pass={key[:8]}"):
                status, text, _ = ask(url + place, wrong)
                assert status == 403 and "link" in text and "پیوند" in text, place
        assert ask(f"{url}api/kernels/{kernel}/channels", Upgrade="websocket")[0] == 403

        status, text, _ = ask(url + PLAY, cookie)
        assert status == 503 and "Games in progress go on" in text
        assert ask(f"{url}{PLAY}?room={key}")[0] == 200
        rooms.delete(store.id)
        assert ask(icon, cookie)[0] == 403
    assert Rooms(tmp_path).token() == server.token
