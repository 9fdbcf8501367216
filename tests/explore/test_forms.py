"""What-ifs on cards that look, take and count."""

import os
import random

import pytest

from evenfall import Game
from evenfall.engine.position import position_of
from evenfall.explore import Tree
from evenfall.explore.control import swings_of
from evenfall.explore.spot import HANDS, Spot
from evenfall.explore.tree_file import decode, encode
from evenfall.panels.whatif import WhatIf

from ..engine.chance import NESTED, decisions, random_game
from ..engine.tables import location, play, seat, spell, table, unit
from ..table.driving import do, said, words
from .pages import edit, exploring
from .test_page import LEAVING, choose

FUZZ = int(os.environ.get("EVENFALL_FUZZ", 1))
SCRY = [spell("scry", "play: look at 2, keep 1"), unit("alpha"), unit("beta"), unit("gamma")]


@pytest.fixture
def no_futures(monkeypatch):
    """Bots take seconds over one game of random cards. The deals that they would play are checked apart."""
    monkeypatch.setattr("evenfall.parts.jobs.Jobs.start", lambda *job: None)


def scrying(pile="alpha beta gamma pebble"):
    return play(table(SCRY, seat(hand="scry"), seat(hand="pebble.2"), pile=pile), "play scry")


def test_what_a_player_has_looked_at_stays_in_place_for_them_alone():
    spot = Tree(scrying()).root.at()
    tops = {
        knower: {tuple(card.id for card in spot.deal(knower, n).pile[-2:]) for n in range(9)}
        for knower in (0, 1, HANDS)
    }
    assert tops[0] == tops[HANDS] == {("beta", "alpha")} and len(tops[1]) > 1
    after = spot.after("keep 2")
    assert (after.known_draw(0).id, after.known_draw(1), after.known_hand(0, 1)) == ("alpha", None, ())


def test_a_branch_names_a_card_looked_at_only_to_its_looker():
    page = do(exploring(scrying(), futures=1), "move", "keep 2")
    assert "Keep Beta" in words(page)
    page.place.knows = 1
    assert "beta" not in do(page, "seek", 1).html.lower() and "Keep card 2" in words(page)


@pytest.mark.parametrize("seed", range(4 * FUZZ))
def test_a_guess_fits_what_a_seat_knows_and_depends_on_nothing_else(seed):
    game = random_game(NESTED + seed)
    for number, _ in enumerate(decisions(game, seed)):
        if number % 7 == 0 and not game.is_over:
            mover = game.to_move
            real, twin = Spot(game._state.copy()), Spot(game.view(mover).sample(number))
            guess, other = real.guessed(mover), twin.guessed(mover)
            assert guess.view(mover) == game.view(mover)
            for one in range(game.players):
                assert one == mover or guess.view(one) == other.view(one)
            assert guess.state.pile == other.state.pile


@pytest.mark.parametrize("seed", range(2 * FUZZ))
def test_random_clicks_on_nested_cards_break_nothing(seed, no_futures):
    game, lot = random_game(NESTED + seed), random.Random(seed)
    for number, _ in enumerate(decisions(game, seed)):
        if number == 25:
            break
    page = WhatIf(game, futures=1)
    page.open_at()
    for _ in range(40):
        do(page, *choose(page, lot))
    again = decode(encode(page.tree))
    assert [b.at().position() for b in again.branches] == [b.at().position() for b in page.tree.branches]


@pytest.mark.parametrize("seed", range(2, 2 + FUZZ))
def test_with_nested_cards_too_the_page_does_not_depend_on_hidden_cards(seed, no_futures):
    game, lot = random_game(NESTED + seed), random.Random(seed)
    for number, _ in enumerate(decisions(game, seed)):
        if "end" in game.legal_moves():
            view, real = game.view(game.to_move), game.position()
        if number == 40:
            break
    twins = [Game.from_position(one, game.cards, game.rules) for one in (real, position_of(view.sample(1)))]
    pages = [do(WhatIf(twin, futures=1), "poll") for twin in twins]
    pages[1].branches.tree_id = pages[0].branches.tree_id
    for _ in range(40):
        click = choose(pages[0], lot, (*LEAVING, "reveal", "peek"))
        first, second = (do(page, *click).html for page in pages)
        assert set(first.splitlines()) ^ set(second.splitlines()) == set(), click


def test_points_are_awarded_and_an_ability_is_changed_and_both_are_saved():
    page = exploring(table([unit("spy")], seat(in_play="spy")), "edit", futures=1)
    edit(page, "award 1 5", "award 1 -1")
    do(page, "set_ability", fields={"card": "spy", "ability": "activate: flace 1"})
    assert "place" in said(page)
    ability = "activate: place 1 here, gain 1 point, gain 1 point, gain 1 point, gain 1 point, gain 1 point"
    do(page, "set_ability", fields={"card": "spy", "ability": ability})
    assert "Spy has another ability" in words(page) and "has gained 4 more points" in words(page)
    tree = decode(encode(page.tree))
    game = play(tree.game(tree.branches[1]), "activate spy")
    assert [score.total for score in game.scores()] == [6 + 5, 4]


def test_an_edit_that_hides_a_known_card_gives_no_place_away():
    rows = [*SCRY, unit("delta")]
    game = play(
        table(rows, seat(hand="scry"), seat(hand="delta"), pile="alpha beta gamma"), "play scry", "keep 2"
    )
    page = edit(exploring(game, "edit", futures=1), "next_draw delta")
    assert page.place.sight.hands[1] == () and page.place.sight.next_draw.id == "delta"


def test_no_swing_is_offered_where_there_is_no_room():
    rows = [location("bridge", "always: room for 3", cost=1, points=9)]
    view = table(rows, seat(9), seat(9), bridge=(0, 2)).view(None)
    assert [swing for swing in swings_of(view) if swing.location.id == "bridge"] == []
