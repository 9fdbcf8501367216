"""Chances, rankings, comparisons and the control graph."""

import random

import pytest

from evenfall import InputError, Rules
from evenfall.engine import Cost
from evenfall.explore import Tree, chances, compare, control_graph, rank_moves
from evenfall.explore.estimates import difference, share

from ..engine.tables import leader, play, seat, table, unit
from .games import dealt, last_turn, twins


def lottery():
    """Seat 1 draws one more card, and wins if it is one of the 10 crowns among 40 cards."""
    rows = [unit("crown", points=9, copies=10), unit("pebble", cost=3, copies=30), unit("statue", points=5)]
    return table(rows, seat(in_play="statue"), seat(), pile="crown pebble", turns_left=1)


def test_a_known_chance_is_found_and_the_referee_knows_the_draw():
    mine = chances(lottery(), knows=0, futures=1000).wins[1]
    assert mine.low < 0.25 < mine.high < mine.low + 0.06
    assert chances(lottery(), knows="referee", futures=20).wins[1].value == 1


def test_a_card_put_on_top_is_drawn_in_every_future():
    tree = Tree(lottery())
    assert chances(tree.edit(tree.root, told=["crown"]), knows=0, futures=20).wins[1].value == 1


def test_a_players_chances_do_not_depend_on_secrets():
    first, second = (chances(game, futures=30) for game in twins())
    assert (first.wins, first.locations, first.points) == (second.wins, second.locations, second.points)
    first, second = (chances(game, "referee", futures=30) for game in twins())
    assert first.points != second.points


def test_a_shared_win_is_split_and_a_finished_game_is_exact():
    result = chances(play(table([], turns_left=0), "end"), futures=1)
    assert result.wins == [(0.5, 0.5, 0.5)] * 2


def test_the_winning_move_is_clearly_first_and_takes_its_location():
    ranking = rank_moves(last_turn(), futures=30)
    assert [(one.move, one.chance.value) for one in ranking.moves[:2]] == [
        ("place ford", 1),
        ("place tower", 0),
    ]
    assert not ranking.too_close
    result = chances(play(last_turn(), "place ford"), futures=5)
    assert [[chance.value for chance in site] for site in result.locations] == [[1, 0], [0, 0]]


def test_equal_moves_are_too_close_and_copies_count_once():
    game = table([unit("gem", points=1, copies=2)], seat(2, "gem gem.2"), turns_left=0)
    ranking = rank_moves(game, futures=30)
    assert ranking.too_close
    assert [one.move for one in ranking.moves if one.move.verb == "play"] == ["play gem"]


def test_a_few_futures_that_agree_prove_nothing():
    assert rank_moves(last_turn(), futures=2).too_close


def test_branches_are_compared_on_the_same_futures():
    tree = Tree(dealt())
    same = compare(tree.root, tree.edit(tree.root), futures=40)
    assert 0 < same.first.wins[0].value < 1
    assert [gain.value for gain in same.gains] == [0, 0]
    tree = Tree(play(last_turn(), "place ford"))
    poorer = compare(tree.root, tree.edit(tree.root, cards={"ford": {"points": 1}}), futures=40).gains
    assert (poorer[0].value, poorer[1].value, poorer[0].is_clear) == (-1, 1, True)


def test_a_watcher_can_stop_it():
    assert chances(dealt(), watch=lambda so_far: so_far.futures == 7).futures == 7


def test_intervals_cover_the_truth_and_noise_is_seldom_called_a_difference():
    lot = random.Random(1)
    truths = [lot.uniform(0.1, 0.9) for _ in range(1000)]
    first, second = ([[lot.random() < truth for _ in range(100)] for truth in truths] for _ in range(2))
    found = map(share, first)
    assert 930 <= sum(one.low <= truth <= one.high for one, truth in zip(found, truths, strict=True)) <= 970
    gains = [[a - b for a, b in zip(*pair, strict=True)] for pair in zip(first, second, strict=True)]
    assert sum(difference(gain).is_clear for gain in gains) <= 60


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: chances(dealt(), knows=2), "seat"),
        (lambda: chances(dealt(), knows="me"), "referee"),
        (lambda: chances(dealt(), futures=0), "futures"),
        (lambda: chances("game.json"), "needs a game"),
        (lambda: rank_moves(dealt(), knows=1), "player who is to move"),
        (lambda: compare(dealt(), dealt(players=3)), "same number of players"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_the_control_graph_has_margins_and_the_cheapest_swings():
    rows = [leader("queen", "always: place cost -1; score: 2 per location")]
    graph = control_graph(table(rows, seat(2, leader="queen"), seat(0), ford=(1, 2), tower=(3, 0)))
    assert {(a, b): margin for a, b, margin in graph.edges(data="margin")} == {
        (0, "ford"): -1, (1, "ford"): 1, (0, "tower"): 3,
    }  # fmt: skip
    assert [
        (s.seat, s.location.id, s.tokens, s.cost, s.points, s.affordable) for s in graph.graph["swings"]
    ] == [
        (0, "ford", 2, Cost(2, 0), 14, True),
        (1, "tower", 4, Cost(4, 0), 10, False),
    ]


@pytest.mark.parametrize(("most", "affordable"), [(2, False), (3, True)])
def test_a_swing_must_fit_the_placements_left_in_the_turn(most, affordable):
    game = play(table([], seat(15), ford=(0, 1), rules=Rules(placements_per_turn=most)), "place tower")
    swings = {(swing.seat, swing.location.id): swing for swing in control_graph(game).graph["swings"]}
    assert (swings[0, "ford"].tokens, swings[0, "ford"].affordable) == (2, affordable)
