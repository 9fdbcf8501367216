"""The referee, without a page."""

import pickle

import pytest

from evenfall import IllegalMove, InputError
from evenfall.engine import Card
from evenfall.match import Match
from evenfall.panels import Table
from evenfall.parts.wire import _BEFORE_TAG, Sent
from evenfall.table import OneScreen, Referee, StaleMove

from ..engine.tables import seat, table, unit
from .driving import ANA, BO, BOT, do, offered, seated, words

ROWS = [unit(name, cost=9) for name in ("alpha", "beta", "gamma")]


def refereed(store=OneScreen, **layout):
    game = table(ROWS, seat(2, hand="alpha"), seat(hand="beta"), pile="gamma pebble pebble.2", **layout)
    return game, Referee(store(Match(game, [ANA, BO])))


def cards_in(value):
    if isinstance(value, Card):
        return {value.id}
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


def test_a_snapshot_holds_one_seats_cards_and_notes_and_no_others():
    _, referee = refereed()
    referee.submit(0, "end", 0)
    referee.pin_note(1, 0, "mine")
    hidden = {"alpha", "beta", "gamma"}
    assert [cards_in(referee.snapshot(one)) & hidden for one in (0, 1, None)] == [
        {"alpha"},
        {"beta", "gamma"},
        set(),
    ]
    assert [len(referee.snapshot(one).notes) for one in (0, 1)] == [0, 1]
    assert "alpha" not in cards_in(referee.snapshot(1, since=referee.snapshot(0)))


def test_a_move_is_made_once_and_only_by_the_mover():
    game, referee = refereed()
    with pytest.raises(IllegalMove, match="cannot move just now"):
        referee.submit(1, "play alpha", 0)
    referee.submit(0, "place ford", 0)
    with pytest.raises(StaleMove):
        referee.submit(0, "place ford", 0)
    assert game.moves == ("place ford",)


def test_a_snapshot_follows_an_undo_and_another_move_in_its_place():
    _, referee = refereed()
    referee.submit(0, "place ford", 0)
    before = referee.snapshot(0)
    referee.rewind(0, 1)
    referee.submit(0, "place tower", 0)
    after = referee.snapshot(0, before)
    assert not after.follows_on and after.history == referee.snapshot(0).history != before.history


def test_a_store_that_keeps_secrets_gives_the_match_only_at_the_end():
    class Shared(OneScreen):
        keeps_secrets = True

    game, referee = refereed(Shared, turns_left=0)
    with pytest.raises(InputError, match="until the game is over"):
        referee.reveal()
    referee.submit(0, "end", 0)
    assert referee.reveal().game is game


def test_a_move_made_in_python_repaints_the_table_and_leaves_the_bots_to_the_page():
    game = table([], seat(2))
    panel = seated(game, ANA, BOT)
    game.play("place ford")
    assert "You control it" in words(panel) and panel.drawing[1] == panel.html
    game.undo()
    assert "You control it" not in words(panel)
    game.play("end")
    assert game.moves == ("end",)
    assert "end" in offered(do(do(panel, "poll"), "skip"))
    assert pickle.loads(pickle.dumps(game)).moves == game.copy().moves


def test_a_page_is_rebuilt_exactly_from_small_edits():
    panel, sent = Table(table([], seat(9))), Sent()
    old = do(panel, "lift_curtain").html
    sent.whole(old)
    *_, edits = sent.edits(do(panel, "move", "place ford").html)
    pieces = _BEFORE_TAG.split(old)
    assert (
        "".join(one if isinstance(one, str) else "".join(pieces[slice(*one)]) for one in edits) == panel.html
    )
    assert len(repr(edits)) < len(panel.html) / 4 and sent.edits(panel.html) is None
