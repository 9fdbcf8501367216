"""What the pages keep in the browser, and hand to each other."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall import InputError
from evenfall.panels.browser import Browser, Visit

from ..explore import pages
from ..explore.games import last_turn
from .driving import arrive, do, move, said, stores

HELD = json.loads((Path(__file__).parent / "browser-format-1.json").read_text(encoding="utf-8"))
(KEY,) = HELD["kept"]


def test_what_a_browser_stored_still_opens():
    assert arrive(**HELD).match.game.moves == ("place ford",)
    assert do(arrive(kept=HELD["kept"]), "resume", KEY).match.game.moves == ("place ford",)


def test_a_newer_stored_game_says_so_and_stays():
    newer = json.dumps(json.loads(HELD["tab"]["table"]) | {"format": 2})
    panel = arrive(kept={KEY: newer}, tab={"table": newer})
    assert "newer version" in said(panel) and not panel.has_match
    assert "newer version" in said(do(panel, "rescue", KEY))
    assert panel.browser.buffers == [newer.encode()]
    assert stores(panel, {KEY: newer})["kept"] == {KEY: newer}


def test_resuming_twice_resumes_once():
    panel = do(do(arrive(kept=HELD["kept"]), "resume", KEY), "resume", KEY)
    assert panel.notice is None and len(stores(panel, HELD["kept"])["kept"]) == 1


def test_a_duplicated_tab_and_its_original_keep_a_game_each():
    original = arrive(**HELD)
    held = stores(original, HELD["kept"])
    kept = stores(move(arrive(**held), "place tower"), held["kept"])["kept"]
    kept = stores(move(original, "place ford"), kept)["kept"]
    last_moves = [json.loads(json.loads(text)["save"])["moves"][-1] for text in kept.values()]
    assert sorted(last_moves) == ["place ford", "place tower"]


@pytest.mark.parametrize("opened", [arrive, pages.arrive])
def test_each_reload_takes_a_fresh_key_and_leaves_no_copy(opened):
    held = HELD if opened is arrive else stores(do(pages.exploring(last_turn()), "move", "place tower"))
    for _ in range(3):
        before, held = held, stores(opened(**held), held["kept"])
        assert len(held["kept"]) == 1 and held["kept"].keys() != before["kept"].keys()


def test_each_hand_off_has_a_place_of_its_own():
    browser = Browser()
    links = [browser.hand_off_link("game", {"n": n}, "play?lang=en") for n in range(2)]
    kept = {request["key"]: request["text"] for request in browser.requests if request["do"] == "keep"}
    for n, link in enumerate(links):
        address = dict(parse_qsl(urlsplit(link).query))
        assert Visit(address, handed=kept[f"handoff.{address['at']}"]).hand_off("game") == {
            "format": 1,
            "n": n,
        }


@pytest.mark.parametrize(("text", "cause"), [('{"format": 2}', "newer version"), ("{}", "does not have")])
def test_a_hand_off_of_another_format_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Visit({"handoff": "exercise"}, handed=text).hand_off("exercise")
