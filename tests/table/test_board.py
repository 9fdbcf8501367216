import random

import pytest

from evenfall import Game, Rules
from evenfall.i18n import say
from evenfall.match import Seat

from ..engine.tables import FACE_DOWN, cards, hand, power, seat, spell, structure, table, tokens, unit
from .driving import ANA, BOT, do, move, offered, said, seated, words

MILL = structure("mill", "activate: gain 1", copies=25)


def test_a_location_shows_its_controller_a_tie_and_the_way_to_lead():
    page = words(seated(table([], ford=(1, 3), tower=(2, 2), field=FACE_DOWN)))
    assert "Nahid controls it +3 to lead" in page
    assert "Tied: nobody's +1 to lead" in page
    assert "1 location still to open" in page
    assert "Field" not in page


@pytest.mark.parametrize(
    ("lang", "reason"),
    [("en", "You need 3 power and have 1."), ("fa", "۳ مهره‌ی قدرت لازم دارید، اما فقط ۱ قدرت دارید.")],
)
def test_what_cannot_be_done_says_why_and_links_to_its_rule(lang, reason):
    panel = seated(table([], seat(1, hand="pebble")), lang=lang)
    assert 'data-act="why" data-arg="play pebble"' in panel.html
    assert said(do(panel, "why", "play pebble")) == reason
    assert f"rulebook.ipynb?lang={lang}&amp;rule=card.cost" in panel.html


def test_reading_a_card_does_not_play_it():
    panel = do(seated(table([spell("ember", "play: draw 2")], seat(5, hand="ember"))), "read", "ember")
    assert "ef-large" in panel.html
    assert hand(panel.match.game) == ["ember"]


def test_copies_share_a_tile_and_one_click_collects_them_all():
    mills = " ".join(["mill", *(f"mill.{n}" for n in range(2, 26))])
    panel = seated(table([MILL], seat(0, in_play=mills), rules=Rules(tokens=30)))
    assert [move for move in offered(panel) if move.startswith("activate")] == ["activate mill"]
    do(panel, "gain_all")
    assert power(panel.match.game) == 25
    assert "ef-exhausted" in panel.html


def test_a_choice_is_named_and_can_be_backed_out_of():
    game = table([spell("march", "play: place 2", cost=1)], seat(1, hand="march"))
    before = game.position()
    panel = move(seated(game), "play march", "place ford")
    assert "March: choose a location for your token." in words(panel)
    assert do(panel, "back_out").match.game.position() == before


def test_a_choice_with_one_option_is_made_for_the_player_and_undone_with_its_move():
    game = table([unit("scout", "play: place 1 here")], seat(0, hand="scout"), tower=FACE_DOWN)
    panel = move(seated(game), "play scout")
    assert tokens(game, "ford") == (1, 0)
    assert do(panel, "undo").match.game.moves == ()


def test_every_way_to_move_a_token_can_be_reached():
    game = table(
        [spell("march", "play: move 1")], seat(0, hand="march"), ford=(1, 0), tower=(1, 0), field=(0, 0)
    )
    panel = move(seated(game), "play march")
    reached = offered(panel) + offered(do(panel, "origin", "tower"))
    assert sorted(reached) == sorted(game.legal_moves())


def test_a_move_that_empties_the_reserve_for_good_asks_first():
    game = table([], seat(1), ford=(19, 0))
    panel = seated(game)
    assert offered(panel) == ["end"]
    do(panel, "warn", "place tower")
    assert "empty for good" in words(panel)
    assert game.moves == ()
    move(panel, "place tower")
    assert tokens(game, "tower") == (1, 0)


def test_names_and_notes_stay_text():
    hostile = "<img src=x onerror=y>"
    game = table([f'evil,unit,1,"{hostile}",,0,0,'], seat(0, hand="evil"))
    panel = seated(game, Seat(hostile, None, 0), Seat(hostile, "greedy", 1))
    do(panel, "pin_note", fields={"moment": "0", "text": hostile})
    for action, arg in (("move", "play evil"), ("read", "evil"), ("player", "1")):
        assert "<img" not in do(panel, action, arg).html
        assert hostile in words(panel)


@pytest.mark.parametrize(("seed", "lang"), [(1, "en"), (2, "fa")])
def test_a_whole_game_offers_only_legal_moves_and_never_draws_a_hidden_card(seed, lang):
    abilities = [
        "play: place 2",
        "activate: move 1",
        "react to place: draw 1",
        "activate: remove 1 here",
        "play: recall 1",
    ]
    own = cards(unit("pebble", copies=0), *(unit(f"u{n}x", abilities[n % 5], cost=n % 2) for n in range(40)))
    game = Game(3, seed, own, Rules(income=2, pile_per_player=4))
    panel, choose = seated(game, ANA, BOT, Seat("", "random", 2), lang=lang), random.Random(seed).choice
    while not game.is_over:
        position = game.position()
        hidden = position["players"][1]["hand"] + position["players"][2]["hand"]
        if position["turns_left"] is None:  # after a reshuffle, the log has named cards that are hidden again
            hidden += position["draw_pile"] + [
                site["card"] for site in position["locations"] if not site["open"]
            ]
            assert not [card for card in hidden if card.startswith("u") and card in panel.html.lower()]
            assert not [card for card in hidden if f'"site-{card}"' in panel.html]
        assert set(offered(panel)) <= set(game.legal_moves())
        move(panel, choose(offered(panel)))
    assert "data-game-over" in panel.html
    assert say(lang, "results.history") in words(panel)


def test_a_game_and_a_card_draw_themselves_in_a_notebook():
    game = table(
        [unit("scout", "play: draw 1", name_fa="دیده‌بان"), unit("spy")], seat(hand="scout"), seat(hand="spy")
    )
    drawn = game._repr_html_().partition("</style>")[2]
    assert "Scout" in drawn
    assert "Spy" not in drawn
    assert "data-move" not in drawn
    assert "۱ کارت بکشید" in game.cards["scout"]._repr_html_()
