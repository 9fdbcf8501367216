"""What each device in a room shows, and what its clicks can do."""

import json
import random
import re
import zipfile
from io import BytesIO

import pytest

from evenfall import Game, Rules
from evenfall.game.game import record_of
from evenfall.match import Match, Seat
from evenfall.panels import Table
from evenfall.panels.playtest import Lab
from evenfall.parts.browser import Visit
from evenfall.parts.room import room as room_part
from evenfall.parts.room.links import RoomLinks
from evenfall.table.rooms import Rooms, database

from ..engine.tables import seat, spell, table, unit
from ..table.driving import offered, said, words
from .company import invites, key_in, page, pages, polled
from .secrets import MARKED_CARDS, Secrets


def rich(players=2, **layout):
    return table([], *[seat(9)] * players, **layout)


def game_at(tab):
    return tab.panel.room.referee.store.read().game


def lab_of(tab, **address):
    lab = tab.another()
    lab.open(Lab(), **address)
    return lab


def test_an_address_opens_a_room_and_play_begins_when_the_links_have_been_opened():
    opener = page(players=4, bots="person,greedy,person", seed=3, hand_limit=6, together=1)
    assert "Waiting for 2 more" in words(opener.panel) and not offered(opener.panel)
    first, second = invites(opener)
    bo = page(room=first, lang="fa")
    assert not invites(bo) and second not in bo.panel.html and "بذر تصادفی" in words(bo.panel)
    bo.do("rename", fields={"name": "<b>سارا"})
    assert invites(*polled(opener)) == [second] and "&lt;b&gt;سارا" in opener.panel.html
    page(room=second)
    polled(opener, bo)
    assert offered(opener.panel) and 'data-call="Your turn"' in opener.panel.html
    assert not offered(bo.panel) and "data-call" not in bo.panel.html
    assert repr(game_at(bo).view(1)) == repr(Game(4, 3, rules=Rules(hand_limit=6)).view(1))
    back = opener.another().open(Table())
    assert "Back to the room" in words(back) and len(Rooms().opened_by(None)) == 1


def test_the_form_opens_a_room_that_its_opener_only_watches():
    opener = page()
    opener.do("open_room", fields={"kind-1": "person", "watch": "on"})
    guests = [page(room=key) for key in invites(opener)]
    polled(opener, *guests)
    assert len(guests) == 2 and sum(bool(offered(guest.panel)) for guest in guests) == 1
    assert 'id="hand"' not in opener.panel.html and "seed-chosen" not in opener.panel.html


@pytest.mark.parametrize("address", [{"room": "0" * 40}, {"room": ""}, {"room": "<é>"}])
def test_a_link_that_gives_no_seat_says_so(address):
    assert "Ask the room's opener for a new link" in words(page(**address).panel)


def test_a_newer_versions_secret_is_not_overwritten():
    kept = {"rooms.device": '{"format": 2}'}
    tab = page(kept, players=2, together=1)
    assert "newer" in said(tab.panel) and kept.items() <= tab.kept.items()


def test_a_wrong_together_is_named():
    assert "“yes please”" in said(page(players=2, together="yes please").panel)


def test_a_click_on_a_table_that_another_device_has_changed_is_dropped():
    ana, _, _ = pages(rich())
    phone = page(room=ana.panel.room.referee.store.key)
    assert "open on 2 devices" in words(phone.panel)
    stamp = re.search(r'data-stamp="(\d+)"', phone.panel.html)[1]
    ana.do("move", "place ford")
    polled(phone)
    phone.panel._receive(None, {"id": "1", "act": "move", "arg": "place ford", "stamp": stamp, "once": 1}, [])
    assert game_at(ana).moves == ("place ford",)


def test_an_undo_is_asked_for_and_allowed():
    ana, bo, _ = pages(rich())
    ana.do("move", "end")
    assert "must agree to this undo" in words(ana.do("undo"))
    assert "waiting for consent: Bo" in words(ana.do("rewind", 0))
    assert "Ana asks to take a move back" in words(bo.do("poll")) and "Allow an undo?" in bo.panel.html
    bo.do("allow_undo", 0)
    assert "Everyone agreed" in said(ana.do("poll")) and "end" in offered(ana.panel)


def test_an_abandoned_seat_goes_to_a_bot_and_then_to_a_new_link(monkeypatch):
    ana, bo, watcher = pages(rich())
    ana.do("move", "end")
    Rooms().ask("DELETE FROM visits WHERE key = ?", bo.panel.room.referee.store.key)
    assert "Waiting for Bo, who is away" in words(ana.do("poll"))
    ana.do("give_to_bot", 1)
    assert game_at(ana).to_move == 0 and "Bo's seat to a bot" in said(watcher.do("poll"))
    assert "does not work" in words(bo.do("poll")) and 'id="hand"' not in bo.panel.html
    ana.do("company"), ana.do("new_link", 1), ana.do("move", "end")
    assert "end" in offered(page(room=invites(ana.do("company") and ana)[0]).panel)


def test_a_persons_move_is_shown_at_once_to_one_who_is_still_following_a_bot():
    ana, cy, watcher = pages(rich(3), Seat("Ana", None, 0), Seat("", "greedy", 1), Seat("Cy", None, 2))
    watcher.do("speed", "slow")
    ana.do("move", "end")
    polled(cy, watcher)
    playback, ply = watcher.panel.table.playback, len(game_at(cy).moves)
    assert playback.seen.ply < ply
    cy.do("move", "place ford"), watcher.do("poll")
    assert playback.seen.ply == ply + 1


@pytest.mark.parametrize(
    ("first", "move", "hands"),
    [
        ("play: draw 1", "pass", ("counter", "pebble")),
        ("play: each opponent discards 1 unit", "discard mark", ("mark other", "mark counter")),
    ],
)
def test_others_see_the_same_wait_whatever_a_hand_holds(first, move, hands):
    rows = [spell("first", first), spell("counter", "react to spell: cancel"), unit("mark"), unit("other")]
    shown = []
    for hand in hands:
        ana, bo, watcher = pages(table(rows, seat(3, "first"), seat(3, hand)))
        ana.do("move", "play first")
        if move != "pass":
            polled(bo)[0].do("move", "pass")
        polled(bo, ana, watcher)
        assert move in offered(bo.panel) and "data-call" in bo.panel.html
        shown.append((words(ana.panel), words(watcher.panel)))
    assert shown[0] == shown[1]


def test_a_forgotten_page_stops_polling_until_it_is_touched(monkeypatch):
    ana, _, _ = pages(rich())
    later = room_part.time.monotonic() + room_part.REST_AFTER_SECONDS + 1
    monkeypatch.setattr(room_part.time, "monotonic", lambda: later)
    assert 'data-beat="0"' in ana.do("poll").html and 'data-beat="5000"' in ana.do("wake").html


def test_play_again_keeps_the_company_and_the_lab_gets_the_evening():
    ana, bo, watcher = pages(rich(turns_left=0))
    bo.do("pin_note", fields={"moment": "0", "text": "<i>Too slow"})
    lab = lab_of(ana, question="people")
    room_id = re.search(r'id="room-(\w+)"', lab.panel.html)[1]
    assert "secret" in said(lab.do("download_room", room_id)) and "Too slow" not in lab.panel.html
    ana.do("move", "end"), ana.do("again"), ana.do("again")
    assert "Join the next game" in words(bo.do("poll")) and "data-game-over" not in watcher.do("poll").html
    bo.do("answer", fields={"seat": "1", "fun": "4", "change": "More Spells"}), bo.do("again")
    assert bo.panel.room.referee.number == 2 and {one.name for one in bo.panel.table.snapshot.seats} == {
        "Ana",
        "Bo",
    }

    report = lab_of(ana, question="people").panel.html
    assert "&lt;i&gt;Too slow" in report and "More Spells" in report
    stranger = lab_of(bo, question="people", room=room_id)
    for action in ("report_on_rooms", "download_room", "stop_room", "delete_room"):
        assert "no room" in said(stranger.do(action, room_id)) and "Too slow" not in stranger.panel.html

    lab.do("stop_room", room_id), lab.do("download_room", room_id)
    with zipfile.ZipFile(BytesIO(lab.panel.browser.buffers[-1])) as archive:
        assert [Match.from_save(archive.read(name)).game.is_over for name in archive.namelist()] == [1, 0]
    assert "stopped this game" in words(bo.do("poll"))
    lab.do("delete_room", room_id)
    assert (
        "does not work" in words(bo.do("poll"))
        and room_id not in lab.panel.html.partition("own-rooms")[2][:900]
    )


def test_a_game_in_play_is_reported_on_by_its_times_alone_and_goes_on():
    ana, bo, _ = pages(Game(2, 271828182845, MARKED_CARDS, Rules(income=2)))
    bo.do("pin_note", fields={"moment": "0", "text": "I hold two Spells"})
    referee = ana.panel.room.referee
    referee.submit(0, "end", 0, seconds=1.2)
    lab = lab_of(ana, question="people")
    panel = lab.do("report_on_rooms")
    assert "The longest turn: 1 second," in words(panel) and "still being played" in words(panel)
    assert panel.report["turn_seconds"].value == 1.2 and not panel.report.section("used")
    assert record_of(panel.report.sittings[0].match.game).start["seed"] == 0
    for action in ("open_game", "download_game"):
        assert "secret" in said(lab.do(action, "0"))
    for kind in ("html", "csv"):
        file = lab.do("export", kind).browser.buffers[-1]
        assert b"application/json" not in file and b"two Spells" not in file
    assert "two Spells" not in panel.html and referee.is_in_play and offered(bo.do("poll"))


def test_undo_waits_until_one_has_moved():
    def can_undo(*tabs):
        return [not re.search('id="undo"[^>]*disabled', tab.do("poll").html) for tab in tabs]

    ana, bo, _ = pages(rich())
    ana.do("move", "place ford")
    assert can_undo(ana, bo) == [True, False]
    ana.do("undo")
    assert can_undo(ana, bo) == [False, False]
    ana.do("move", "end"), bo.do("poll"), bo.do("move", "place ford")
    assert can_undo(ana, bo) == [True, True]


def test_no_action_that_a_page_could_send_gives_a_secret_away(monkeypatch):
    """Every handler is tried, whether or not the page offers it."""
    monkeypatch.setattr("evenfall.bots.search.SearchBot.choose", lambda bot, view: view.legal[0])
    seats = Seat("Ana", None, 0), Seat("", "greedy", 1), Seat("Cy", None, 2)
    tabs = pages(Game(3, 271828182845, MARKED_CARDS, Rules(income=2)), *seats)
    choose, tried = random.Random(1).choice, set()
    for _ in range(200):
        tab = choose(tabs)
        panel, game = tab.do("poll"), game_at(tab)
        actions = {name[3:] for part in panel.walk() for name in dir(part) if name.startswith("do_")}
        if panel.table.snapshot.view.legal and choose("yyn") == "y":
            panel.act("skip")
            panel.act("move", choose(panel.table.snapshot.view.legal))
        else:
            action = choose(sorted(actions - tried - {"stop_game"}) or sorted(actions - {"stop_game"}))
            tried.add(action)
            fields = {
                "moment": "3",
                "text": "a note of " + str(id(tab)),
                "seat": "2",
                "change": "",
                "name": "X",
            }
            panel.act(action, choose(["0", "1", "2", "end", "-1"]), fields)
        panel.settle()
        sent = panel.html + json.dumps(panel.browser.requests) + repr(panel.browser.buffers)
        panel.browser.requests, panel.notice = [], None
        assert not game_at(tab).is_over
        assert Secrets(game, panel.table.curtain.seat).found_in(sent) == set()
        for other in set(tabs) - {tab}:
            assert f"a note of {id(other)}" not in sent
            assert other.panel.room.referee.store.key not in sent or (tab, other) == (tabs[0], tabs[2])
    assert len(game.moves) > 10 and {"save", "what_if", "hint", "seek", "new_game", "rewind"} <= tried


@pytest.mark.parametrize(
    ("origin", "served", "begins", "reach"),
    [
        ("http://127.0.0.1:8866", "http://host.test:8866/", "http://host.test:8866", "others"),
        ("http://127.0.0.1:8866", "", "http://127.0.0.1:8866", "here"),
        ("https://tunnel.test", "http://host.test:8866/", "https://tunnel.test", "others"),
    ],
)
def test_a_link_names_an_address_that_a_guest_can_reach(origin, served, begins, reach, monkeypatch):
    monkeypatch.setenv(database.ADDRESS_VARIABLE, served)
    links = RoomLinks(Visit(root="/voila/render/", origin=origin))
    assert (
        links.to("k") == f"{begins}/voila/render/notebooks/play.ipynb?room=k" and key_in(links.to("k")) == "k"
    )
    assert (links.reach, links.gives_session) == (reach, False)
