"""Every form of ability can be played by clicking, and shows what it leaves on the table."""

import html
import os
import re

import pytest

from evenfall import Game
from evenfall.cards import shipped_cards
from evenfall.engine import Move
from evenfall.engine.lookup import owner_of, site_of
from evenfall.match import plain_seats
from evenfall.render import Scene, board_html
from evenfall.widgets import Board, ControlMap

from ..engine.chance import NESTED, decisions, random_game
from ..engine.tables import location, play, seat, spell, structure, table, unit
from .driving import ANA, BO, do, move, offered, said, seated, words

FUZZ = int(os.environ.get("EVENFALL_FUZZ", 1))


def effect_of(view, notation):
    """Moves on like copies of a card do the same."""
    verb, target, extra = (getattr(Move(notation), part) for part in ("verb", "target", "extra"))
    card = view.cards.by_id.get(target)
    if card is None or card.type == "location":
        return notation
    owner = owner_of(view, card)
    if owner is None:
        return verb, card.design.id
    return (
        verb,
        card.design.id,
        owner,
        site_of(view, card),
        view.players[owner].is_exhausted(card),
        view.counters(card),
        extra,
    )


@pytest.mark.parametrize("seed", range(6 * FUZZ))
def test_every_legal_move_has_something_to_click(seed):
    game = random_game(NESTED + seed) if seed else Game(3, 1, shipped_cards("example"))
    lang, seen = ("en", "fa")[seed % 2], set()
    for _ in decisions(game, seed):
        view = game.view(game.to_move)
        kind = (
            view.phase,
            view.step and view.step.op,
            frozenset(one.verb for one in view.legal),
            min(len(view.legal), 4),
        )
        if kind in seen:
            continue
        seen.add(kind)
        clickable = set()
        for origin in {one.target for one in view.legal if view.target == "route"} or {""}:
            page = board_html(Scene(view, plain_seats(game.players), lang, origin=origin))
            clickable |= set(re.findall(r'data-move="([^"]*)"', html.unescape(page)))
        assert clickable <= set(view.legal)
        assert {effect_of(view, one) for one in clickable} == {effect_of(view, one) for one in view.legal}
    assert not ControlMap(game, lang=lang).notice


def test_an_option_is_spelt_out_and_a_may_can_be_declined():
    rows = [spell("fork", "play: gain 2 or draw 1"), spell("offer", "play: may gain 1")]
    panel = move(seated(table(rows, seat(hand="fork offer"))), "play fork")
    assert "Gain 2 power Draw 1 card" in words(panel) and offered(panel) == ["choose 1", "choose 2"]
    assert "No, thanks" in words(move(panel, "choose 1", "play offer"))
    assert move(panel, "done").match.game.view(0).players[0].power == 2


def test_cards_looked_at_are_shown_to_their_looker_alone():
    rows = [spell("scry", "play: look at 2, keep 1"), unit("alpha"), unit("beta")]
    game = table(rows, seat(hand="scry"), seat(), pile="alpha beta pebble pebble.2")
    mine, theirs = Board(game, seat=0), Board(game, seat=1)
    do(mine, "move", "play scry")
    assert 'aria-label="Keep Beta"' in mine.html and "Top of the pile: Alpha" in words(
        do(mine, "move", "keep 2")
    )
    assert "alpha" not in theirs.html.lower() and "beta" not in theirs.html.lower()


def test_a_choice_that_a_rivals_card_asks_for_cannot_be_backed_out_of():
    rows = [spell("plague", "play: each opponent (discard 1)")]
    game = play(table(rows, seat(hand="plague"), seat(hand="pebble pebble.2")), "play plague")
    panel = do(seated(game, ANA, BO), "lift_curtain")
    assert "discard pebble" in offered(panel) and 'id="back-out"' not in panel.html


def test_the_board_and_the_map_show_what_cards_leave_behind():
    rows = [
        location("bridge", "always: room for 5", cost=0, points=3),
        location("fair", "always: closes after 1 round", cost=0, points=2),
        unit("champion", "always: counts as 2"),
        structure("granary", "activate: add 2 counters, gain 3 points"),
        spell("sale", "play: this turn (unit cost -1)"),
    ]
    game = table(
        rows,
        seat(hand="sale", in_play="granary champion@bridge"),
        bridge=(0, 1),
        fair=(1, 0),
        pile="pebble pebble.2 pebble.3",
    )
    board, picture = Board(play(game, "activate granary", "play sale"), seat=0), ControlMap(game)
    for shown in (
        "Room for 4 more",
        "Closes in 2 turns",
        "3 points were gained in play",
        "Sale: for the rest of this turn",
    ):
        assert shown in words(board)
    assert 'title="2 counters"' in board.html and "the count for Player 1 is 2" in said(
        do(board, "site", "bridge")
    )
    assert "Bridge Player 1: ahead by 1" in words(picture)
    play(game, "end", "end")
    assert "Closed" in words(board) and "Fair Player 1: ahead by 1 Closed" in words(picture)


def test_the_board_counts_the_draws_to_a_closing_and_warns_in_its_last_turn():
    rows = [location("camp", "upkeep: gain 1; always: closes at 50% of the pile")]
    game = table(rows, camp=(0, 0), pile="pebble pebble.2 pebble.3 pebble.4")
    board = Board(game, seat=0)
    assert "gain 1 power" in words(board) and "50%" not in words(board)
    for shown in ("in 2 draws", "in 1 draw, as that turn ends", "after this turn"):
        assert f"Closes {shown}" in words(board)
        assert ("ef-closing" in board.html) == (shown == "after this turn")
        play(game, "end")
    assert "Closed" in words(board) and "ef-closing" not in board.html


def test_a_spell_that_can_be_cancelled_can_be_read():
    rows = [spell("rain", "play: draw 3"), spell("no", "react to spell: cancel")]
    game = play(table(rows, seat(hand="rain"), seat(hand="no")), "play rain")
    assert "Rain : draw 3 cards." in words(Board(game, seat=1))
