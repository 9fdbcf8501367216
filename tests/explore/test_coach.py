"""Hints and reviews, in Python and at the table."""

import json

import pytest

from evenfall import InputError
from evenfall.engine import Move
from evenfall.explore import hint, review
from evenfall.explore.hints import reason_for
from evenfall.i18n import LANGUAGES
from evenfall.parts.review.chart import flag_tiers

from ..engine.tables import play, seat, spell, structure, table, unit
from ..table.driving import do, left_for_another_page, move, said, seated, words
from .games import ROWS, dealt, finished, last_turn
from .pages import arrive


def test_a_hint_finds_the_win_and_says_why():
    advice = hint(last_turn().view(0))
    assert advice.move == "place ford"
    assert advice.reason.say("en") == "That gives you control of Ford, which is worth 6 points."


@pytest.mark.parametrize(
    ("notation", "reason"),
    [
        ("play well", "power in every turn"),
        ("play gem", "adds 4 points"),
        ("play gale", "breaks a rival's control of Ford"),
        ("play omen", "new cards"),
        ("activate mill", "2 more power"),
        ("place tower", "widens your lead at Tower"),
        ("place field", "2 tokens short"),
    ],
)
def test_the_reason_is_what_the_move_does(notation, reason):
    rows = [
        structure("well", "upkeep: gain 1"), unit("gem", points=4), spell("gale", "play: remove 1"),
        spell("omen", "play: draw 1"), structure("mill", "activate: gain 2"),
    ]  # fmt: skip
    game = table(rows, seat(5, "well gem gale omen", "mill"), ford=(0, 1), tower=(1, 0), field=(0, 2))
    assert reason in reason_for(game.view(0), Move(notation)).say("en")


def test_every_move_of_a_game_has_a_reason_in_both_languages():
    game = dealt(players=3)
    for notation in finished(players=3, bot="random").moves:
        view = game.view(game.to_move)
        assert all(reason_for(view, one).say(lang).endswith(".") for one in view.legal for lang in LANGUAGES)
        game.play(notation)


def test_a_thrown_game_is_a_mistake_and_no_bad_luck():
    result = review(play(last_turn(), "place tower", "end"), effort=0.2)
    (point,) = result.turning_points
    assert (point.moment, point.played, point.better, point.is_mistake) == (
        0,
        "place tower",
        "place ford",
        True,
    )
    assert [part.value for part in result.accounts[0]] == [0.5, 0, -1, 0]


def test_a_lucky_draw_is_luck_and_a_sound_move_that_lost_is_no_mistake():
    """Seat 0 holds the ford. Only the one crown among 41 cards beats that, and seat 1 draws it."""
    game = table([unit("crown", points=9)], seat(2), seat(), pile="crown pebble", turns_left=1)
    result = review(play(game, "place ford", "end", "play crown", "end"), effort=0.5)
    assert result.accounts[0].luck.value < -0.9
    assert result.accounts[0].own_play.value == 0
    assert not any(point.is_mistake for point in result.turning_points)


def test_the_only_move_that_wins_is_a_turning_point_and_moves_that_change_nothing_are_none():
    page = move(seated(last_turn()), "place ford", "end")
    page.coach.review.effort = 0.2
    assert "A good move: the next best that the coach found wins 100 fewer" in words(do(page, "start_review"))
    assert not review(play(table([], seat(2), seat(), turns_left=0), "place ford", "end")).turning_points


def test_a_move_is_judged_without_the_rivals_hand():
    """The tower loses only to the crown in the rival's hand, which is one of 41 unseen cards."""
    rows = [unit("crown", points=5, cost=0)]
    game = table(rows, seat(2), seat(hand="crown"), pile="pebble.2", turns_left=1)
    result = review(play(game, "place tower", "place tower", "end", "play crown", "end"), effort=0.5)
    assert game.winners() == [1]
    assert not any(point.is_mistake for point in result.turning_points)
    assert result.points[0].wins[0].value > 0.9 and result.accounts[0].own_play.value < -0.9


def test_a_whole_game_adds_up():
    game = finished(players=4, bot="random")
    result = review(game, effort=0.05)
    assert all(point.gain.is_clear for point in result.turning_points)
    for player, account in enumerate(result.accounts):
        won = (player in game.winners()) / len(game.winners())
        assert 1 / 4 + sum(part.value for part in account) == pytest.approx(won, abs=1e-6)
        assert result.points[-1].wins[player].value == pytest.approx(won)
    with pytest.raises(InputError, match="finished"):
        review(dealt())


def test_the_table_shows_a_hint_until_the_next_move():
    page = do(seated(last_turn()), "hint")
    assert said(page).startswith("Place on Ford. That gives you control")
    assert "ef-pointed" in page.html
    assert "ef-pointed" not in move(page, "place tower").html


def test_a_turning_point_opens_from_the_table_as_a_comparison():
    page = move(seated(last_turn()), "place tower", "end")
    page.coach.review.effort = 0.2
    assert "A mistake: for all that Ana could know" in words(do(page, "start_review"))
    handed = left_for_another_page(do(page, "turning_point", 0))
    what_if = arrive({"handoff": "game"}, handed=handed)
    assert what_if.place.branch.moves == ["place ford", "end"]
    assert "Ana wins 100 more games in 100 with “Place on Ford”" in words(what_if)
    assert "A mistake" not in words(move(do(page, "rewind", 0), "place ford", "end"))


def test_a_cards_prose_is_carried_out_in_the_editor_and_play_goes_on():
    game = table(ROWS, seat(1), seat(hand="palace"), pile="mill ember scout")
    page = seated(game)
    do(page, "pin_note", fields={"moment": "0", "text": "Odd card"})
    editor = arrive({"handoff": "game"}, handed=left_for_another_page(do(page, "edit_table")))
    assert editor.tab == "edit"
    do(do(do(editor, "edit", "power 0 1"), "reveal", "draw 0"), "to_table")
    handed = json.loads(left_for_another_page(editor))
    back = type(page.match).from_save(handed["save"])
    position = back.game.position()
    assert (back.seats, back.notes[0]["text"]) == (page.match.seats, "Odd card")
    assert [(player["power"], player["hand"]) for player in position["players"]] == [
        (2, ["mill"]),
        (0, ["palace"]),
    ]
    assert position["draw_pile"] == ["ember", "scout"]


def test_a_hint_never_leaves_free_points_in_the_hand(monkeypatch):
    monkeypatch.setattr("evenfall.bots.search.SearchBot.choose", lambda bot, view: Move("end"))
    assert hint(table([unit("gift", cost=0, points=9)], seat(0, "gift"), seat()).view(0)).move == "play gift"


def test_a_hint_to_stop_does_not_deny_that_there_is_more_to_do():
    game = table([unit("gem", cost=1, points=9)], seat(1, "gem"), seat())
    assert reason_for(game.view(0), Move("end")).say("en").startswith("You could still do more")
    game = table([unit("curse", cost=1, points=-9)], seat(1, "curse"), seat(), tower=(0, 9))
    assert "keep 1 power" in reason_for(game.view(0), Move("end")).say("en")


def test_close_flags_are_raised_clear_of_each_other():
    assert flag_tiers([0.1, 0.5, 0.9]) == [0, 0, 0]
    assert flag_tiers([0.5, 0.52, 0.54]) == [0, 1, 2]
    assert flag_tiers([0.5, 0.58, 0.66]) == [0, 1, 0]
