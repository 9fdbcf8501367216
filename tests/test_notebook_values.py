"""What a notebook's user gets: values that draw themselves, frames, and graphs that can be written out."""

import copy
import json
import pickle
import re

import networkx
import pandas
import pytest
from IPython.core.formatters import DisplayFormatter

from evenfall import Game, InputError, display_in, explore, playtest
from evenfall.cards import from_frame, parse_cards, shipped_cards, to_frame

from .playtest.sets import MIXED, TWINS, quickly
from .released.samples import CARDS, dealt, sample

SLY = "<img src=x>"


def drawn(value):
    """As IPython asks for it."""
    return DisplayFormatter().format(value)[0]["text/html"].partition("</style>")[2]


@pytest.fixture
def persian():
    display_in("fa")
    yield
    display_in("en")


SHOWN = {
    "game": "Scout",
    "view": "Scout",
    "cards": "Designs: 3.",
    "spot": "Scout",
    "branch": "Scout",
    "card": "دیده‌بان",
    "tree": "branch 0",
    "chances": "Chance of winning",
    "ranking": "Play Scout",
    "two_lines": "too close to call",
    "review": "review-chart",
    "simulation": "Win rate by seat",
    "comparison": "Does this change matter?",
    "sweep": "Where should this number be?",
    "impact": "Worth against cost",
    "people": "Saved games: 1",
}


@pytest.mark.parametrize(("name", "words"), SHOWN.items())
def test_a_value_draws_itself(name, words):
    assert words in drawn(sample(name))


@pytest.mark.parametrize("name", SHOWN)
def test_and_in_persian(name, persian):
    assert drawn(sample(name)).strip().startswith('<div class="ef ef-inline" lang="fa" dir="rtl">')


def test_a_game_shows_the_movers_power_and_reserve():
    words = " ".join(re.sub("<[^>]*>", " ", drawn(dealt())).split())
    assert "5 power" in words and "15 in reserve" in words


def test_a_users_text_stays_text():
    cards = parse_cards(MIXED.replace("Scout", SLY))
    tree = explore.Tree(Game(2, 1, cards))
    tree.root.name = tree.root.note = SLY
    for value in (cards, tree, playtest.simulate(games=4, **quickly(cards=cards, cards_name=SLY))):
        assert "&lt;img" in drawn(value) and SLY not in drawn(value)


def test_a_card_set_goes_to_a_frame_and_comes_back():
    frame = to_frame(shipped_cards())
    assert from_frame(frame) == from_frame(frame.reset_index()) == shipped_cards()
    assert frame.copies.sum() == len(shipped_cards())


def test_a_frame_may_be_edited_as_people_do():
    frame = to_frame(CARDS)
    frame.loc["scout", "cost"] = 4
    frame.loc["owl", ["type", "name_en", "copies"]] = ["unit", "=Owl", 2]
    cards = from_frame(frame)
    assert (cards["scout"].design.cost.power, cards["owl.2"].name("en"), cards["ford"].points) == (
        4,
        "=Owl",
        6,
    )
    with pytest.raises(InputError, match="“unti” is not a type"):
        from_frame(pandas.DataFrame([{"name": "Owl", "type": "unti"}]))


def test_a_fault_in_a_frame_is_named_by_its_card_and_column():
    frame = to_frame(CARDS)
    frame.loc["scout", "ability"] = "activate: gian 1"
    with pytest.raises(InputError, match=r"^Card “scout”, column ability: “gian”") as refusal:
        from_frame(frame)
    assert refusal.value.message("fa").startswith("کارت")


def graphs():
    tree = explore.scenario("worth-half")
    tree.play(tree.root, "end")
    sheet = TWINS + "shepherd,leader,1,,,0,upkeep: gain 3; score: 30 per structure\nbarn,structure,4,,2,2,\n"
    yield from (tree.graph, explore.control_graph(tree.root))
    yield playtest.impact(games=300, **quickly(sheet, bots="greedy")).graph()


def test_every_graph_can_be_written_as_graphml_and_json():
    for graph in graphs():
        again = networkx.parse_graphml("".join(networkx.generate_graphml(graph)))
        assert len(again.edges) == len(graph.edges) > 0
        data = json.loads(json.dumps(networkx.node_link_data(graph)))
        assert [node["id"] for node in data["nodes"]] == list(graph)


def test_a_graph_still_holds_what_cannot_be_written():
    graph = explore.control_graph(dealt())
    for twin in (graph, graph.copy(), copy.deepcopy(graph), pickle.loads(pickle.dumps(graph))):
        assert len(twin.graph["swings"]) == 2
        assert [twin.nodes[node]["controller"] for node in twin if isinstance(node, str)] == [None]
