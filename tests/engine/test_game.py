"""`Game`'s arguments and its record of events."""

import json

import numpy as np
import pytest

from evenfall import Game, InputError
from evenfall.bots import make_bot
from evenfall.engine import view_of

from .tables import FACE_DOWN, cards, play, seat, spell, table, unit


@pytest.mark.parametrize(
    "arguments",
    [{"seed": "7"}, {"seed": 1.5}, {"seed": 10**5000}, {"cards": "cards.csv"}, {"rules": {"draw": 2}}],
    ids=lambda arguments: next(iter(arguments)),
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        Game(**{"cards": cards()} | arguments)


def test_numpy_integers_are_integers():
    rules = Game(cards=cards()).rules.from_mapping({"pile_per_player": 300})
    game = Game(np.uint8(3), np.int64(7), cards(), rules)
    assert json.dumps(game.position()) == json.dumps(Game(3, 7, cards(), rules).position())
    assert game.view(np.int64(1)).seat == 1


@pytest.mark.parametrize("seat", [-1, 2, True, "0"])
@pytest.mark.parametrize("method", [Game.view, Game.events])
def test_only_a_seat_at_the_table_can_look(method, seat):
    with pytest.raises(InputError, match="from 0 to 1"):
        method(table([]), seat)


def test_the_events_of_the_last_move():
    game = table([spell("wish", "play: draw 1, ready 1", 1)], seat(1, "wish"), pile="pebble", tower=FACE_DOWN)
    assert [event.kind for event in game.events()] == ["set_up"]
    events = play(game, "play wish").events(0, last_move=True)
    assert [event.kind for event in events] == [
        "played", "paid", "drew", "end_triggered", "opened", "skipped", "spell_done",
    ]  # fmt: skip
    assert [event.kind for event in events if event.reveals] == ["drew", "opened"]


def test_the_events_follow_another_move_after_an_undo():
    game = play(table([], seat(2)), "place ford")
    assert game.events()[-1].location.id == "ford"
    game.undo()
    assert play(game, "place tower").events() == play(table([], seat(2)), "place tower").events()


def test_a_moment_shows_the_table_just_after_its_event():
    moments = play(table([], seat(2)), "place ford").moments()
    shown = [(m.event.kind, m.ply, m.view(0).players[0].power, m.view(0).tokens[0][0]) for m in moments]
    assert shown == [("set_up", 0, 2, 0), ("paid", 1, 0, 0), ("placed", 1, 0, 1), ("control", 1, 0, 1)]


@pytest.mark.parametrize("effect", ["gain 2", "place 2 here"])
@pytest.mark.parametrize(("left", "cut_short"), [(2, False), (1, True), (0, True)])
def test_an_empty_reserve_is_reported_only_when_it_cuts_an_effect_short(effect, left, cut_short):
    rows = [unit("scout", f"activate: {effect}; always: guard here")]
    game = play(table(rows, seat(20 - left, in_play="scout@ford")), "activate scout")
    assert ("reserve_empty" in [event.kind for event in game.events()]) == cut_short


def test_a_numpy_seat_or_seed_will_do_for_views_and_bots():
    view = Game(2, 1, cards()).view(0)
    assert view_of(view.sample(np.int64(3)), np.int64(0)).hand == view.hand
    assert make_bot("random", np.int64(3)).choose(view) == make_bot("random", 3).choose(view)


def test_a_set_holds_its_cards_and_their_ids():
    card = next(iter(cards()))
    assert card in cards() and card.id in cards() and "nonesuch" not in cards()
