"""Branching, editing, and going back to a game."""

import networkx
import pytest

from evenfall import IllegalMove, InputError, Rules
from evenfall.explore import Tree, scenario
from evenfall.explore import tree as tree_module
from evenfall.explore.scenarios import SCENARIOS
from evenfall.i18n import say
from evenfall.teach import Attempt, make_exercise, parse_exercise

from ..engine.tables import play, seat, table
from ..teach.lines import winning_line
from .games import finished, twins


@pytest.fixture
def tree():
    return Tree(play(table([], seat(9), seat(9)), "place ford", "place ford", "end"))


def test_another_move_makes_a_branch_and_the_game_stays(tree):
    branch = tree.play(tree.root, "place tower", at=1)
    assert tree.play(branch, "place tower") is branch
    assert (branch.fork, branch.moves) == (1, ["place tower", "place tower"])
    assert branch.at().view(None).tokens == ((1, 0), (2, 0))
    assert tree.root.moves == ["place ford", "place ford", "end"]
    assert list(tree.graph.edges(data="at")) == [(0, 1, 1)]


def test_a_move_already_tried_is_followed(tree):
    branch = tree.play(tree.root, "place tower", at=1)
    assert tree.play(tree.root, "place tower", at=1) is branch
    assert tree.play(branch, "place ford", at=1) is tree.root
    assert len(tree.graph) == 2


def test_a_branch_hangs_from_the_line_that_owns_its_moment(tree):
    first = tree.play(tree.root, "place tower", at=2)
    assert tree.play(first, "end", at=0).parent is tree.root
    tree.play(first, "place tower")
    assert tree.play(first, "end", at=3).parent is first
    assert networkx.is_arborescence(tree.graph)


def test_a_refusal_changes_nothing(tree):
    with pytest.raises(IllegalMove):
        tree.play(tree.root, "play pebble", at=0)
    with pytest.raises(InputError, match="moment"):
        tree.play(tree.root, "end", at=4)
    with pytest.raises(InputError, match=r"no card “fort”.*ford"):
        tree.edit(tree.root, cards={"fort": {"points": 1}})
    with pytest.raises(InputError, match="cost, points or ability"):
        tree.edit(tree.root, cards={"ford": {"cost": "much"}})
    assert tree.branches == [tree.root]


def test_deleting_takes_the_descendants_but_never_the_game(tree):
    edited = tree.edit(tree.root, 1, rules=Rules(income=1))
    tree.play(edited, "end")
    tree.play(edited, "place tower", at=1)
    kept = tree.play(tree.root, "end", at=0)
    tree.delete(edited)
    assert tree.branches == [tree.root, kept]
    with pytest.raises(InputError, match="cannot be deleted"):
        tree.delete(tree.root)
    with pytest.raises(InputError, match="not a branch of this tree"):
        tree.play(edited, "end")


def test_an_edit_changes_cards_and_rules_in_its_own_branch_only(tree):
    branch = tree.edit(tree.root, 2, cards={"ford": {"points": 8, "cost": 5}}, rules=Rules(income=2))
    tree.play(branch, "place ford")
    tree.play(branch, "end")
    game = tree.game(branch)
    assert game.scores()[0].locations == 8
    assert [player.power for player in game.view(None).players] == [0, 11]
    assert tree.root.at().view(None).scores()[0].locations == 6


def test_an_unedited_line_goes_back_to_the_table_with_its_history(tree):
    branch = tree.play(tree.root, "place tower", at=1)
    assert tree.game(branch).moves == ("place ford", "place tower")


def test_every_moment_of_a_line_gives_the_same_game():
    tree = Tree(finished())
    branch, _ = tree.play_on(tree.edit(tree.root, 0, cards={"mill": {"cost": 0}}))
    while branch.at().to_move is not None:
        branch, _ = tree.play_on(branch)
    assert [tree.game(branch, at).position() for at in range(branch.end + 1)] == [
        spot.position() for spot in branch.spots
    ]


def test_playing_on_with_a_players_knowledge_turns_up_no_real_secret():
    ends = []
    for game in twins():
        tree = Tree(game)
        branch, _ = tree.play_on(tree.play(tree.root, "end", knows=0), knows=0)
        assert branch.at().to_move == 0
        ends.append(branch.at().position())
    assert ends[0] == ends[1]


def test_the_referee_and_a_finished_game_play_on_with_the_real_cards():
    tree = Tree(twins()[0])
    assert tree.play(tree.root, "end").at().position()["players"][1]["hand"][-1] == "mill.2"
    tree = Tree(finished())
    assert tree.play(tree.root, "end", at=0, knows=0).guess is None


def test_branches_are_matched_by_how_far_they_have_come(tree):
    branch = tree.play(tree.root, "place tower", at=0)
    assert tree.root.like(branch.at()) == 1
    assert tree.root.like(tree.play(branch, "end").at()) == 3


def test_the_limits_are_said(tree, monkeypatch):
    monkeypatch.setattr(tree_module, "MOST_BRANCHES", 2)
    monkeypatch.setattr(tree_module, "MOST_MOVES", 5)
    branch = tree.play(tree.root, "end", at=0)
    with pytest.raises(InputError, match="at most 2 branches"):
        tree.play(tree.root, "end", at=1)
    tree.play(branch, "end")
    with pytest.raises(InputError, match="at most 5 moves"):
        tree.play(branch, "end")
    with pytest.raises(InputError, match="at most 60"):
        branch.name = "x" * 61


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_opens_at_a_decision_with_its_question(name):
    branch, moment, knows = scenario(name).bookmark
    assert len(branch.at(moment).view(knows).legal) > 2
    assert say("en", f"whatif.scenario.{name}.title").endswith("?")


def test_the_last_turn_scenario_is_as_it_says_and_can_be_won():
    tree = scenario("last-turn")
    mine, theirs = tree.root.at().view(0).scores()
    assert theirs.total - mine.total >= 5
    game = tree.game(tree.root)
    attempt = Attempt(
        parse_exercise(make_exercise(game.position(), game.cards, game.rules, {"win": True}, "x"))
    )
    winning_line(attempt)
    game = attempt.game
    assert game.is_over and game.winners() == [0]
