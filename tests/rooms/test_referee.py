"""The room's store and referee, each link with a connection of its own."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from evenfall import Game, load
from evenfall.cli import main
from evenfall.errors import IllegalMove, InputError
from evenfall.match import Match, Seat, plain_seats
from evenfall.table import Decision, StaleMove
from evenfall.table.rooms import Rooms, database
from evenfall.table.rooms import referee as limits

from ..engine.tables import seat, table
from .company import keys_of, moved, moves_in, referee, referees


def rich(players=2, **layout):
    return table([], *[seat(9)] * players, **layout)


def finished():
    ana, bo, watcher = referees(rich(turns_left=0))
    moved(ana, "end")
    return ana, bo, watcher


def test_play_waits_for_every_seat_and_a_link_moves_only_its_own():
    first, second, watch = keys_of(rich())
    ana, bo, watcher = map(referee, (first, second, watch))
    watcher.take_seat()
    with pytest.raises(StaleMove):
        moved(ana, "end")
    bo.take_seat()
    for other in (bo, watcher):
        for as_seat in (0, other.seat):
            with pytest.raises(IllegalMove):
                other.submit(as_seat, "end", 0)
        assert other.snapshot(0).view.seat is None
    moved(ana, "end")
    assert moves_in(referee(second)) == ["end"]


def test_a_key_that_is_nearly_right_gives_nothing():
    key = keys_of(rich())[0]
    for wrong in ("", key[:8], key[:-1], key + "0", key.upper(), "\ud800" + key, key[:8] + "ی" * 32):
        with pytest.raises(InputError, match="Ask the room's opener"):
            referee(wrong)


def test_devices_that_race_with_one_seat_make_each_move_once():
    first, second, _ = keys_of(Game(2, 1))
    referee(second).take_seat()

    def race(key):
        one, made = referee(key), []
        for _ in range(60):
            now = one.snapshot(one.seat)
            with suppress(StaleMove):
                if now.view.legal:
                    one.submit(one.seat, now.view.legal[-1], now.ply)
                    made.append((now.ply, now.view.legal[-1]))
        return made

    with ThreadPoolExecutor(6) as pool:
        made = sorted(move for moves in pool.map(race, [first, second] * 3) for move in moves)
    assert made and made == list(enumerate(moves_in(referee(first))))


def test_a_move_chosen_before_an_undo_is_stale_though_the_count_is_the_same():
    ana, _, _ = referees(rich())
    moved(ana, "place ford")
    phone = referee(ana.store.key)
    seen = phone.snapshot(0)
    ana.rewind(0, 1)
    moved(ana, "place tower")
    with pytest.raises(StaleMove):
        phone.submit(0, "end", seen.ply)


def test_a_move_that_could_not_be_written_is_not_shown(monkeypatch):
    ana, bo, _ = referees(rich())
    with monkeypatch.context() as patch:
        patch.setattr(Rooms, "put_room", lambda rooms, *_: rooms.ask("INSERT INTO nowhere VALUES (1)"))
        with pytest.raises(InputError, match="file of rooms"):
            moved(ana, "place ford")
    assert moves_in(ana) == moves_in(bo) == []


def test_an_undo_across_another_persons_move_needs_everyones_consent():
    ana, bo, cy, watcher = referees(rich(3))
    moved(ana, "place ford", "end")
    moved(bo, "place tower")
    with pytest.raises(StaleMove):
        ana.rewind(0, 3)  # further back than her last move
    ana.snapshot(0)
    ana.rewind(1, 3)
    ana.answer_undo(1, True)
    with pytest.raises(InputError, match="watching"):
        watcher.answer_undo(1, True)
    bo.answer_undo(1, True)
    assert len(moves_in(cy)) == 3
    cy.answer_undo(1, True)
    assert moves_in(ana) == ["place ford"]


@pytest.mark.parametrize("how", ["refused", "lapsed"])
def test_a_refusal_or_another_move_ends_a_request(how):
    ana, bo, _ = referees(rich())
    moved(ana, "end")
    assert ana.undo_offer().reveals and bo.undo_offer() is None
    ana.rewind(0, 1)
    bo.answer_undo(0, False) if how == "refused" else moved(bo, "place ford")
    with pytest.raises(StaleMove):
        bo.answer_undo(0, True)
    assert moves_in(ana)[0] == "end" and ana.store.room.news[-1].kind == how


def test_nothing_is_taken_back_once_all_hands_are_known():
    ana, _, _ = finished()
    assert ana.undo_offer() is None
    with pytest.raises(StaleMove):
        ana.rewind(0, 1)


def test_only_the_opener_gives_a_seat_away_and_only_an_abandoned_one(monkeypatch):
    ana, bo, _ = referees(rich())
    Rooms().check_in(bo.store.key, "a guest")
    with pytest.raises(InputError, match="Bo is here"):
        ana.hand_over(1, to_bot=True)
    monkeypatch.setattr(database, "AWAY_SECONDS", 0)
    for other in (bo, referee(ana.store.key)):
        with pytest.raises(InputError, match="opened the room"):
            other.hand_over(1, to_bot=False)
    ana.hand_over(1, to_bot=True)
    moved(ana, "end")
    assert next(ana.automatic_moves()).seat == 1
    with pytest.raises(InputError, match="given to somebody else"):
        moved(bo, "end")
    assert moves_in(bo) == []
    bots_move = next(ana.automatic_moves())
    ana.hand_over(1, to_bot=False)
    with pytest.raises(StaleMove):
        ana.submit(*bots_move)
    moved(referee(ana.store.room.member(1).key), "end")
    assert moves_in(ana) == ["end", "end"]


def test_two_who_ask_to_play_again_get_one_game_and_nobody_is_hurried():
    ana, bo, watcher = finished()
    seats = ana.reveal().seats[::-1]
    ana.play_again(Match(Game(2, 5), seats))
    bo.answer(1, 4, 5, "More Spells")
    assert not bo.store.has_gone_on and referee(watcher.store.key).number == 2
    bo.play_again(Match(Game(2, 6), seats))
    again = referee(bo.store.key)
    assert (again.store.room.games, again.seat) == (2, 0)
    assert repr(again.snapshot(0).view) == repr(Game(2, 5).view(0)) and not again.may_reveal
    ((_, save),) = Rooms().saves(ana.store.id)
    assert Match.from_save(save).answers[0]["change"] == "More Spells"


def test_an_unfinished_game_is_given_out_only_once_it_is_stopped_for_all(tmp_path, capsys):
    ana, bo, _ = referees(rich())
    moved(ana, "place ford")
    assert Rooms().saves(ana.store.id) == [] and not ana.may_reveal
    with pytest.raises(InputError, match="opened the room"):
        bo.stop()
    ana.stop()
    with pytest.raises(StaleMove):
        moved(ana, "end")
    assert bo.may_reveal and main(["rooms", "--save", str(tmp_path / "out")]) == 0
    assert [load(path).moves for path in (tmp_path / "out").iterdir()] == [("place ford",)]
    assert (
        main(["rooms", "--delete", ana.store.id, "nothing"]) == 2 and "“nothing”" in capsys.readouterr().err
    )
    assert main(["rooms", "--delete", ana.store.id]) == 0
    assert [Rooms().ask(f"SELECT * FROM {name}") for name in ("rooms", "games", "moves")] == [[]] * 3


@pytest.mark.parametrize("limit", ["MOST_ROOMS", "MOST_ROOMS_EACH", "MOST_MEGABYTES", "MOST_DEAL_MEGABYTES"])
def test_past_a_limit_no_room_opens_and_games_go_on(limit, monkeypatch):
    ana, bo, _ = referees(rich())
    most = 1 if "ROOMS" in limit else 0
    monkeypatch.setattr(database, limit, most)
    with pytest.raises(InputError, match=f" {most} .*limit|limit of {most}"):
        keys_of(rich())
    moved(ana, "end")
    assert moves_in(bo) == ["end"] and len(Rooms().opened_by(None)) == 1


def test_what_one_room_can_store_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "MOST_NOTES", 1)
    monkeypatch.setattr(limits, "MOST_MOVES", 1)
    monkeypatch.setattr(database, "MOST_GAMES", 1)
    ana, bo, _ = referees(rich())
    bo.pin_note(0, 10**30, "x" * 10**5)
    bo.answer(1, 10**30, None, "")
    bo.answer(0, 1, 1, "as Ana")
    bo.rename("\x1b[2J" + "B" * 99)
    match = ana.store.read()
    assert [(note["seat"], len(note["text"])) for note in match.notes] == [(1, 2000)] and not match.answers
    assert match.notes[0]["moment"] < len(match.game.moments()) and match.seats[1].name == "[2J" + "B" * 21
    with pytest.raises(InputError, match="notes"):
        bo.pin_note(1, 0, "another")
    with pytest.raises(InputError, match="moves at most"):
        moved(ana, "place ford", "end")
    ana.stop()
    with pytest.raises(InputError, match="games at most"):
        ana.play_again(Match(rich(), plain_seats(2)))
    assert referee(ana.store.key).number == 1


def test_one_page_runs_the_bots_until_it_falls_silent(monkeypatch):
    ana, cy, _ = referees(rich(3), Seat("", None, 0), Seat("", "greedy", 1), Seat("", None, 2))
    moved(ana, "end")
    assert moves_in(cy) and ana.drives() and not cy.drives()
    later = database.time.time() + 5
    monkeypatch.setattr(database.time, "time", lambda: later)
    assert cy.drives() and not ana.drives()


def test_a_file_of_version_1_opens(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(data_folder / "rooms.sqlite")) as file:
        file.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    (listed,) = Rooms().opened_by("opener")
    bo = referee(listed.room.members[1].key)
    assert [note["text"] for note in bo.snapshot(1).notes] == ["کند است"]
    moved(bo, "end")
    assert moves_in(bo) == ["place ford", "end", "end"]


def test_the_file_is_private_and_one_that_is_newer_or_damaged_is_left_alone():
    with closing(Rooms()) as rooms:
        rooms.ask("PRAGMA user_version = 2")
    assert stat.S_IMODE(rooms.path.stat().st_mode) == 0o600
    for content, cause in ((rooms.path.read_bytes(), "newer"), (b"something else" * 99, "not a database")):
        rooms.path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            Rooms()
        assert rooms.path.read_bytes() == content


def test_a_slow_bot_takes_its_time_over_a_pass_too(monkeypatch):
    ana, _, _ = referees(rich())
    clock, slept = iter([0, 0.5, 1, 1.001, 2, 2.001, 3]), []
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=clock.__next__, sleep=slept.append))
    decisions = [Decision(1, "end", 0), Decision(1, "pass", 1), Decision(1, "end", 2)]
    assert list(ana._evenly_timed(iter(decisions))) == decisions and slept == [0.5]
