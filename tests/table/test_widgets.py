"""The widgets, from Python."""

import ipywidgets
import pytest
from traitlets import link

from evenfall import Game, InputError
from evenfall.panels import Table
from evenfall.widgets import Board, ControlMap, Stepper

from ..engine.tables import FACE_DOWN, play, seat, spell, table, unit
from .driving import do, offered, words


def duel():
    rows = [unit("alpha", cost=9), unit("beta", cost=9, name_fa="بتا"), spell("rain", "play: place 2")]
    return table(rows, seat(5, hand="alpha rain"), seat(5, hand="beta"), pile="pebble pebble.2 pebble.3")


def test_two_boards_show_one_game_from_two_seats_in_two_languages():
    game, plies = duel(), []
    mine, yours, page = Board(game, seat=0), Board(game, seat=1, lang="fa"), Table(game)
    do(page, "lift_curtain")
    yours.observe(lambda change: plies.append(change.new), "ply")
    do(mine, "move", "place ford")
    assert game.moves == ("place ford",) and plies == [1] and "You control it" in words(page)
    assert (
        "Alpha" in mine.html and "beta" not in mine.html and "بتا" in yours.html and "alpha" not in yours.html
    )
    assert do(yours, "move", "end").game.moves == ("place ford",)
    game.play("end")
    assert offered(mine) == [] and "end" in offered(yours)


def test_ply_follows_the_game_only_while_it_shows_the_latest_move():
    game = play(duel(), "place ford")
    board = Board(game, seat=0)
    board.ply = 0
    game.play("place tower")
    assert (board.ply, offered(board)) == (0, []) and "You control it" not in words(board)
    board.ply = 99
    game.play("place ford")
    assert board.ply == 3
    game.undo()
    assert board.ply == 2 and "end" in offered(board)
    board.game = duel()
    game.undo()
    assert board.ply == 0 and "You control it" not in words(board)


def test_the_seat_follows_the_mover_until_it_is_set():
    game = duel()
    board = do(Board(game), "move", "end")
    assert board.seat == 1 and "Beta" in board.html
    board.seat = 1
    game.play("end")
    assert board.seat == 1
    board.seat = None
    assert "beta" not in board.html and "alpha" not in board.html


def test_back_takes_a_whole_move_back():
    board = do(do(Board(duel()), "move", "play rain"), "move", "place ford")
    assert do(board, "back_out").game.moves == ()


def test_the_map_has_the_holder_the_margin_the_price_and_the_past():
    game = table([], seat(5), seat(9), ford=(0, 1), tower=(2, 2), field=FACE_DOWN, pile="pebble pebble.2")
    picture = ControlMap(play(game, "end", "place ford", "end", "place ford", "place ford"), ply=3)
    assert "Player 2: ahead by 2" in words(picture) and "Tied" in words(picture)
    assert "Player 1 has no tokens here. 3 more would take control, for 6 power." in picture.html
    assert 'aria-label="Player 2: 2 turns"' in picture.html and 'aria-label="Tied: 3 turns"' in picture.html
    assert "ahead by" not in words(do(picture, "seek", 5))


def test_a_stepper_keeps_its_widgets_together_whichever_hears_first():
    game = duel()
    outside = ControlMap(game)
    stepper = Stepper(game, layout={"width": "700px"})
    link((outside, "ply"), (stepper, "ply"))
    assert isinstance(stepper, ipywidgets.Box) and stepper.layout.width == "700px"

    def plies():
        return {
            outside.ply,
            *(getattr(child, "ply", None) or getattr(child, "value", 0) for child in stepper.children),
        }

    play(game, "place ford", "end")
    assert plies() == {2} and stepper.board.seat == 1
    stepper.slider.value = 1
    assert plies() == {1} and stepper.board.seat == 0
    game.play("place tower")
    assert (plies(), stepper.slider.max) == ({1}, 3)
    stepper.lang, stepper.ply = "fa", 3
    assert 'dir="rtl"' in stepper.story.html
    do(stepper.board, "move", "end")
    game.undo()
    assert (plies(), stepper.slider.max) == ({3}, 3)
    outside.game = stepper.game = play(Game(4, seed=1), "end", "end", "end", "end", "end")
    assert plies() == {5} and stepper.board.game is stepper.game
    stepper.seat = 3
    stepper.game = game
    assert stepper.board.seat == stepper.seat < 2 and not stepper.board.notice


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"game": "game.json"}, "shows a Game"),
        ({"seat": 2}, "from 0 to 1"),
        ({"ply": -1}, "ply must be"),
        ({"lang": "fr"}, "“fr”"),
        ({"sead": 0}, "Did you mean “seat”"),
    ],
)
@pytest.mark.parametrize("widget", [Board, Stepper])
def test_a_bad_trait_is_named(widget, traits, cause):
    with pytest.raises(InputError, match=cause):
        widget(**{"game": duel()} | traits)
