"""Cards with prose: carrying it out in the editor, and saying that the bots do not."""

import pytest

from evenfall import Game, InputError
from evenfall.bots import make_bot
from evenfall.cards import parse_cards
from evenfall.explore import Tree
from evenfall.explore.editing import TableDraft

from ..table.driving import do, words
from .games import dealt
from .pages import edit, exploring

SHEET = """name,type,copies,cost,points,ability,text_en
Bard,unit,12,1,1,,Sing.
Hill,location,4,2,3,,
Chief,leader,2,,,upkeep: gain 2,
"""


def test_a_card_comes_back_from_the_discards_and_nothing_else_moves():
    game = dealt()
    before = game.position()
    card = before["players"][0]["hand"][0]
    page = do(edit(exploring(game, "edit"), f"discard {card}"), "pick", "to_hand 1")
    assert f'data-arg="to_hand 1 discarded:{card}"' in page.html
    after = edit(page, f"to_hand 1 discarded:{card}").place.spot.position()
    assert after["players"][1]["hand"] == [*before["players"][1]["hand"], card]
    assert (after["discard_pile"], after["draw_pile"]) == ([], before["draw_pile"])


def test_a_card_that_is_not_in_the_discards_cannot_be_taken_from_them():
    with pytest.raises(InputError, match="no longer in the discard pile"):
        TableDraft(Tree(dealt()).root.at(), 0, ["Ana", "Bo"]).to_hand(0, "discarded:pebble")


def test_the_chances_and_the_review_name_the_cards_with_prose():
    game, bot = Game(2, 1, parse_cards(SHEET)), make_bot("greedy", 1)
    assert "leave it out: Bard." in words(exploring(game))
    assert "leave it out" not in words(exploring(dealt()))
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    page = exploring(game)
    page.review.effort = 0.05
    assert "leave it out: Bard." in words(do(page, "tab", "review"))
