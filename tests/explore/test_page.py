"""The what-if page, without a browser."""

import html
import json
import os
import random
import re
from pathlib import Path

import pytest

from evenfall.explore.tree_file import decode, encode
from evenfall.panels.browser import Upload
from evenfall.panels.whatif import WhatIf
from evenfall.teach import parse_exercise
from evenfall.teach.course import shipped_course

from ..engine.tables import play, seat, table
from ..stores import Tab
from ..table.driving import do, said, seated, stores, words
from .games import ROWS, dealt, finished, last_turn, twins
from .pages import arrive, edit, exploring

STORED = Path(__file__).parent / "trees" / "browser-format-1.json"
_CLICKS = re.compile(r'data-move="([^"]*)"|data-act="(\w+)"(?: data-arg="([^"]*)")?')
LEAVING = ("starts", "language", "save", "exercise", "make_exercise", "help", "more")


def clicks(page, never=LEAVING):
    """What can be clicked: only the dialog, while there is one."""
    found = _CLICKS.findall(page.html.partition("<dialog")[2] or page.html)
    offered = [("move", move) if move else (act, html.unescape(arg)) for move, act, arg in found]
    return [click for click in offered if click[0] not in never]


def choose(page, lot, never=LEAVING):
    offered = clicks(page, never)
    kind = lot.choice(sorted({act for act, _ in offered}))
    keen = [click for click in offered if click[0] in ("move", "edit", "pick", "play_on")]
    return lot.choice(
        keen if keen and lot.random() < 0.5 else [click for click in offered if click[0] == kind]
    )


@pytest.mark.parametrize(("boxed", "seed"), [(True, 1), (False, 2)])
def test_whatever_is_clicked_the_page_does_not_depend_on_hidden_cards(boxed, seed):
    pages, lot = [exploring(game, futures=1) for game in twins(boxed)], random.Random(seed)
    pages[1].branches.tree_id = pages[0].branches.tree_id
    for _ in range(150 * int(os.environ.get("EVENFALL_FUZZ", 1))):
        click = choose(pages[0], lot, (*LEAVING, "reveal", "peek"))
        first, second = (do(page, *click).html for page in pages)
        assert first == second, click
    assert len(pages[0].tree.branches) > 1


@pytest.mark.parametrize(
    ("game", "lang"), [(lambda: finished(players=3), "fa"), (lambda: dealt(moves=6), "en")]
)
def test_random_clicks_break_nothing_and_leave_a_tree_that_loads(game, lang):
    page, lot = WhatIf(game(), lang, futures=1), random.Random(3)
    page.review.effort = 0.01
    page.open_at()
    for _ in range(150 * int(os.environ.get("EVENFALL_FUZZ", 1))):
        do(page, *choose(page, lot))
    again = decode(encode(page.tree))
    assert [b.at().position() for b in again.branches] == [b.at().position() for b in page.tree.branches]


def test_hidden_cards_are_shown_only_after_asking():
    page = exploring(twins()[0])
    assert "Palace" not in words(do(page, "knows", "referee"))
    assert '<option value="0" selected>' in do(page, "dismiss").html
    assert "In hand: Palace, Scout" in words(do(page, "peek", "referee"))


def test_each_part_of_the_table_can_be_edited_in_one_branch():
    page = exploring(twins()[0], "edit")
    edit(page, "tokens 0 1 1", "power 0 -1", "to_hand 1 palace", "to_play 0 scout", "station scout.2 tower")
    edit(page, "exhaust scout.2", "discard ember", "lay_down 0 mill", "leader 0 chief.2", "open_as 2 field")
    edit(page, "next_draw pebble", "turn 1", "points ford 2", "cost palace -2 1")
    do(page, "set_rules", fields={"hand_limit": "۴", "placements_per_turn": "", "equal_turns": "true"})
    game = page.tree.game(page.place.branch)
    position = game.position()
    mine, theirs = position["players"]
    assert len(page.tree.branches) == 2
    assert (mine["power"], mine["hand"], mine["leader"], theirs["leader"]) == (
        4,
        ["scout"],
        "chief.2",
        "chief",
    )
    assert mine["in_play"] == [
        {"card": "scout.2", "exhausted": True, "at": "tower"}, {"card": "mill", "exhausted": False},
    ]  # fmt: skip
    assert len(theirs["hand"]) == 3 and "palace" in theirs["hand"]
    assert [(site["open"], site["tokens"]) for site in position["locations"]] == [
        (True, [0, 1]), (True, [0, 0]), (True, [0, 0]),
    ]  # fmt: skip
    assert (position["draw_pile"][0], len(position["draw_pile"]), position["turn"]) == ("pebble", 3, 1)
    assert (game.cards["ford"].points, game.cards["palace"].design.cost) == (8, (3, 1))
    assert (game.rules.hand_limit, game.rules.equal_turns) == (4, True)
    assert page.tree.root.at().position() == twins()[0].position()


def test_undoing_every_edit_takes_its_branch_away():
    page = edit(exploring(last_turn(), "edit"), "power 0 1", "power 0 1")
    assert do(page, "undo_edit").place.sight.view.players[0].power == 3
    assert do(page, "undo_edit").tree.branches == [page.tree.root]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("power 0 1", "Ana owns only 20 tokens"),
        ("tokens 1 0 1", "Ana owns only 20 tokens"),
        ("power 1 1", "each player owns only 20"),
        ("close 0", "Ford cannot be face down while it holds tokens"),
        ("close 1", "Scout is stationed there"),
        ("to_hand 0 palace", "Every copy of Palace"),
        ("draw 0", "draw pile empty"),
    ],
)
def test_an_impossible_table_is_explained_and_not_accepted(change, reason):
    game = table(ROWS, seat(18, "palace", "palace.2 scout@tower"), seat(20), ford=(2, 0), pile="mill")
    page = do(exploring(game, "edit"), "reveal", change)
    assert reason in said(page)
    assert page.tree.branches == [page.tree.root]


def test_backing_out_of_a_move_leaves_no_stub():
    page = do(exploring(twins()[0]), "move", "play scout")
    assert len(page.tree.branches) == 2
    assert do(page, "back_out").tree.branches == [page.tree.root]


def test_an_edited_table_is_saved_as_an_exercise():
    page = edit(exploring(last_turn(), "edit"), "tokens 1 1 1")
    do(page, "make_exercise", fields={"title": "Steal it", "goal": "score", "number": "99"})
    assert page.notice.kind == "fault" and not page.browser.buffers
    do(page, "make_exercise", fields={"title": "Steal it", "goal": "control tower"})
    exercise = parse_exercise(page.browser.buffers[0])
    assert (exercise.title.en, exercise.par, exercise.goal.control) == ("Steal it", 2, ("tower",))


def test_the_comparison_marks_what_differs():
    page = do(do(exploring(last_turn()), "move", "place ford"), "tab", "compare")
    assert page.html.count('class="ef-place ef-differs"') == 2
    assert page.html.count('class="ef-place"') == 2
    assert "Ana has 1 token on Ford" in words(page)


def test_a_run_can_be_stopped_and_made_longer():
    page = WhatIf(dealt(), futures=20_000)
    page.open_at()
    do(page, "stop")
    assert not page.jobs and "20000 times" not in words(page) and "<progress" not in page.html
    assert "Bots played on from here 48 times" in words(do(exploring(last_turn()), "more", "chances"))


def test_the_tree_and_the_place_survive_a_reload_and_a_new_tab():
    page = do(arrive(), "load", files=[Upload("tree.json", encode(exploring(last_turn()).tree).encode())])
    do(do(page, "move", "place tower"), "name", fields={"name": "<b>Tower</b>", "note": "cheap"})
    held = stores(do(page, "tab", "control"))
    again = arrive(**held)
    assert (again.place.branch.name, again.place.branch.note, again.place.ply, again.tab) == (
        "<b>Tower</b>",
        "cheap",
        1,
        "control",
    )
    assert "<b>Tower" not in again.html
    fresh = arrive(kept=held["kept"])
    assert (
        do(fresh, *next(click for click in clicks(fresh) if click[0] == "resume")).place.branch.name
        == "<b>Tower</b>"
    )


def test_what_a_browser_stored_still_opens_and_a_newer_one_says_so():
    held = json.loads(STORED.read_text(encoding="utf-8"))
    page = arrive(**held)
    assert (page.place.branch.moves, page.tab) == (["place tower"], "compare")
    newer = json.dumps(json.loads(held["tab"]["what-if"]) | {"format": 2})
    assert "newer version" in said(arrive(tab={"what-if": newer}))


def test_a_damaged_file_or_store_loses_nothing():
    page = do(exploring(last_turn()), "move", "place tower")
    assert "cut short" in said(do(page, "load", files=[Upload("tree.json", b'{"kind": "even')]))
    assert page.place.branch.moves == ["place tower"]
    kept = {"what-if.tree.1": "{oops"}
    page = do(arrive(kept=kept), "resume", "what-if.tree.1")
    assert page.notice.kind == "fault" and stores(page, kept)["kept"] == kept


def test_both_sides_of_a_comparison_survive_a_reload():
    tab = Tab()
    tab.open(WhatIf(futures=1))
    tab.do("load", files=[Upload("tree.json", encode(exploring(last_turn()).tree).encode())])
    for notation in ("place ford", "place tower", "end"):
        tab.do("go", "0 0")
        tab.do("move", notation)
    tab.do("tab", "compare")
    tab.do("against", 1)
    tab.do("seek_against", 0)
    page = tab.open(WhatIf(futures=1))
    branch, ply = page.compare.first_side()
    assert (branch.moves, ply, page.place.branch.moves) == (["place ford"], 0, ["end"])


def test_it_starts_from_the_tables_games_and_from_a_lesson():
    page = arrive(kept=stores(do(seated(last_turn()), "move", "place tower"))["kept"])
    do(page, *next(click for click in clicks(page) if click[0] == "from_table"))
    assert (page.place.names[0], page.place.knows) == ("Ana", 0)
    lesson = shipped_course().chapters[2].exercises[0]
    assert ("lesson", lesson) in clicks(do(arrive(), "lessons"))
    assert "Chance of winning" in words(arrive({"lesson": lesson}))
    assert "nowhere" in said(arrive({"lesson": "nowhere"}))


def test_in_mid_move_the_editor_leads_to_the_nearest_decision_of_the_turn():
    page = exploring(play(twins()[0], "play scout", "station ford"), "edit")
    assert "not in mid-move" in words(do(page, "seek", 1))
    assert "Add a card" in words(do(page, "nearest_decision"))


def test_a_number_can_be_typed():
    page = do(exploring(last_turn(), "edit"), "typed", "۱۴", fields={"pattern": "points ford #", "was": "6"})
    assert page.place.sight.view.cards["ford"].points == 14
    assert "whole number" in said(do(page, "typed", "-1", fields={"pattern": "power 0 #", "was": "2"}))
    assert page.place.sight.view.players[0].power == 2


def test_an_exercise_from_an_unfinished_game_holds_none_of_its_secrets():
    fields = {"title": "Score", "goal": "control tower"}
    first, second = (do(exploring(game, "edit"), "make_exercise", fields=fields) for game in twins())
    assert first.browser.buffers[0] == second.browser.buffers[0]


def test_back_does_nothing_once_a_move_is_finished():
    page = do(exploring(last_turn()), "move", "place tower")
    assert do(page, "back_out").place.branch.moves == ["place tower"]
