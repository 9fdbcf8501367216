"""What the pages keep in the browser, and hand to each other."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall import InputError
from evenfall.panels import Table
from evenfall.panels.browser import Browser, Visit
from evenfall.parts.shelf import entries_in

from ..engine.tables import play
from ..explore.games import last_turn
from ..stores import Tab
from .driving import arrive, do, said, stores, words

HELD = json.loads((Path(__file__).parent / "browser-format-1.json").read_text(encoding="utf-8"))
(KEY,) = HELD["kept"]


def test_what_a_browser_stored_still_opens():
    assert arrive(**HELD).match.game.moves == ("place ford",)
    assert do(arrive(kept=HELD["kept"]), "resume", KEY).match.game.moves == ("place ford",)


def test_a_newer_stored_game_says_so_and_stays():
    newer = json.dumps(json.loads(HELD["tab"]["table"]) | {"format": 2})
    panel = arrive(kept={KEY: newer}, tab={"table": newer})
    assert "newer version" in said(panel) and not panel.has_match
    assert "newer version" in said(do(panel, "resume", KEY))
    assert stores(panel, {KEY: newer})["kept"] == {KEY: newer}


def test_resuming_twice_resumes_once():
    panel = do(do(arrive(kept=HELD["kept"]), "resume", KEY), "resume", KEY)
    assert panel.notice is None and len(stores(panel, HELD["kept"])["kept"]) == 1


def test_a_duplicated_tab_and_its_original_keep_a_game_each():
    original = Tab(dict(HELD["kept"]), HELD["tab"])
    original.open(Table())
    twin = Tab(original.kept, original.tab)
    twin.open(Table())
    twin.do("move", "place tower")
    original.do("move", "place ford")
    last_moves = [json.loads(entry.text)["moves"][-1] for entry in entries_in(original.kept)]
    assert sorted(last_moves) == ["place ford", "place tower"]


def test_reloads_leave_no_copies():
    tab = Tab(dict(HELD["kept"]), HELD["tab"])
    for notation in ("place ford", "place tower"):
        tab.open(Table())
        tab.do("move", notation)
    assert len(entries_in(tab.kept)) == 1 and len(tab.open(Table()).match.game.moves) == 3


def test_a_review_comes_back_with_its_game_until_a_move_is_taken_back():
    tab = Tab()
    tab.open(Table(play(last_turn(), "place tower", "end"))).coach.review.effort = 0.2
    shown = words(tab.do("start_review")).partition("The coach")[2]
    assert "A mistake" in shown and shown == words(tab.open(Table())).partition("The coach")[2]
    tab.do("rewind", 0)
    for click in (["lift_curtain"], ["move", "place ford"], ["move", "end"], ["skip"]):
        tab.do(*click)
    assert "Review this game" in words(tab.open(Table()))


def test_each_hand_off_has_a_place_of_its_own():
    browser = Browser()
    links = [browser.hand_off_link("count", {"n": n}, "play?lang=en") for n in range(2)]
    kept = {request["key"]: request["text"] for request in browser.requests if request["do"] == "keep"}
    for n, link in enumerate(links):
        address = dict(parse_qsl(urlsplit(link).query))
        assert Visit(address, handed=kept[f"handoff.{address['at']}"]).hand_off("count") == {
            "format": 1,
            "n": n,
        }


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "newer version"), ("{}", "does not have")])
def test_a_hand_off_of_another_format_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Visit({"handoff": "exercise"}, handed=text).hand_off("exercise")


def test_a_hand_off_of_the_wrong_shape_names_the_part():
    with pytest.raises(InputError, match=r"turning_point\.move"):
        text = '{"format": 1, "save": "", "turning_point": {"at": 3}}'
        Visit({"handoff": "game"}, handed=text).hand_off("game")
