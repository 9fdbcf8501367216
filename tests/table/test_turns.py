"""The curtain, the stepper, undo, notes and the end."""

import gc
import json
from types import SimpleNamespace

import pytest
from ipywidgets import Widget

from evenfall import Game, Rules
from evenfall.errors import fault
from evenfall.match import Match, Seat, plain_seats

from ..engine.tables import cards, play, seat, spell, table, unit
from .driving import ANA, BO, BOT, arrive, do, move, offered, said, seated, words

SECRETS = [unit("alpha", cost=9), unit("beta", cost=9), unit("gamma", cost=9)]


def test_people_sharing_a_screen_get_a_curtain_between_them():
    panel = seated(table(SECRETS, seat(hand="alpha"), seat(hand="beta")), ANA, BO)
    assert "Pass the screen to Ana" in words(panel)
    assert "Alpha" in do(panel, "lift_curtain").html
    move(panel, "end")
    assert "Pass the screen to Bo" in words(panel)
    assert "alpha" not in panel.html.lower() and "beta" not in panel.html.lower()
    do(panel, "lift_curtain")
    assert "Beta" in panel.html and "alpha" not in panel.html.lower()


def test_a_reaction_gets_a_curtain_too_and_says_what_it_answers():
    game = table([unit("owl", "react to place: gain 1")], seat(2), seat(in_play="owl"))
    panel = move(do(seated(game, ANA, BO), "lift_curtain"), "place ford")
    assert "Bo may react to Ana's move" in words(panel)
    do(panel, "lift_curtain")
    assert "Ana placed a token on Ford. You may react" in words(panel)
    assert "Pass the screen to Ana" in words(move(panel, "react owl"))


def test_a_bots_turn_is_followed_event_by_event_and_can_be_skipped():
    panel = do(seated(table([])), "move", "end")
    assert offered(panel) == []
    assert "drew a card" not in words(panel)
    assert "Nahid drew a card" in words(do(panel, "tick"))
    assert "end" in offered(do(panel, "skip"))
    assert "end" in offered(do(do(panel, "speed", "skip"), "move", "end"))


def test_stepping_back_shows_the_table_as_it_was_and_makes_no_move():
    panel = move(seated(table([], seat(2))), "place ford", "end")
    moves = panel.match.game.moves
    do(panel, "step_turn", -1)
    assert panel.scene().event == ("turn", 0, None, None, 0, None, None)
    assert do(panel, "step_turn", -1).scene().event.seat == 1
    assert do(panel, "seek", 0).scene().view.tokens[0] == (0, 0)
    assert do(panel, "step", 2).scene().view.tokens[0] == (1, 0)
    assert "cannot move just now" in said(do(panel, "move", "end"))
    assert panel.match.game.moves == moves


def test_the_stepper_keeps_secrets_until_the_game_is_over():
    panel = move(seated(table(SECRETS, pile="beta alpha gamma")), "end")
    for moment in range(len(panel.match.game.moments())):
        assert "beta" not in do(panel, "seek", moment).html.lower()
    move(panel, "end", "end")
    assert "data-game-over" in panel.html
    assert "Nahid drew Beta." in words(do(panel, "review"))


def test_undo_asks_only_when_a_card_was_revealed():
    game = table([spell("peek", "play: draw 1")], seat(2, hand="peek"))
    panel = do(move(seated(game), "place ford"), "undo")
    assert (panel.dialog, game.moves) == (None, ())
    do(move(panel, "play peek"), "undo")
    assert "A card has been revealed" in words(panel)
    assert game.moves == ("play peek",)
    assert do(panel, "rewind", 0).match.game.moves == ()


def test_undo_goes_back_past_the_bots_and_they_repeat_themselves():
    game = Game(2, 5, cards(), Rules(income=4))
    panel = move(seated(game, ANA, Seat("", "random", 1)), "end")
    played = game.moves
    assert len(played) > 2
    assert panel.match.undo_target() == 0
    assert move(do(panel, "rewind", 0), "end").match.game.moves == played


def test_a_table_of_bots_plays_itself_out():
    panel = seated(Game(2, 1, cards(), Rules(pile_per_player=2)), Seat("", "greedy", 0), BOT)
    assert "data-game-over" in panel.html


def test_the_end_shows_the_score_by_source_and_each_locations_history():
    game = table(
        [unit("idol", points=3)], seat(2, in_play="idol"), seat(), turns_left=2, ford=(0, 1), tower=(1, 0)
    )
    panel = do(seated(game, ANA, BO), "lift_curtain")
    for notation in ("end", "end"):
        do(move(panel, notation), "lift_curtain")
    move(panel, "place ford", "end")
    assert "Ana wins with 7 points" in words(panel)
    assert "Ana Chief 3 4 3 4 0 7" in words(panel)
    assert 'aria-label="Bo: 2 turns"' in panel.html
    assert 'aria-label="Tied: 1 turn"' in panel.html


def test_notes_answers_and_turn_times_go_into_the_save():
    panel = seated(table([], turns_left=0))
    do(panel, "pin_note", fields={"moment": "0", "text": " too slow "})
    move(panel, "end")
    do(panel, "answer", fields={"seat": "0", "fun": "2", "change": "x"})
    do(panel, "answering", fields={"seat": "0", "fun": "4", "change": "y"})
    saved = do(panel, "save").browser.buffers[-1]
    match = Match.from_save(saved)
    assert match.notes == [{"moment": 0, "seat": 0, "text": "too slow"}]
    assert match.answers == [{"seat": 0, "change": "y", "fun": 4, "clear": None}]
    assert len(json.loads(saved)["table"]["seconds"]) == 1


def test_a_note_that_is_refused_stays_in_its_form(monkeypatch):
    def refuse(*note):
        raise fault("table.secret")

    panel = do(seated(table([])), "note")
    monkeypatch.setattr(panel.table.referee, "pin_note", refuse)
    assert do(panel, "pin_note", fields={"moment": "0", "text": "x"}).dialog


def test_an_error_is_shown_and_the_game_goes_on(monkeypatch):
    panel = seated(table([], seat(2)))
    with monkeypatch.context() as patch:
        patch.setattr(panel.table, "play", lambda move: 1 / 0)
        panel.act("move", "end")
    assert "ZeroDivisionError" in words(panel)
    assert move(panel, "place ford").match.game.moves == ("place ford",)


def test_a_hundred_moves_make_no_widgets():
    def widgets():
        gc.collect()
        return sum(isinstance(thing, Widget) for thing in gc.get_objects())

    panel = seated(table([], seat(9)))
    before = widgets()
    for _ in range(100):
        do(do(panel, "move", "place ford"), "undo")
    assert widgets() == before
    assert do(panel, "move", "place ford").match.game.moves == ("place ford",)


@pytest.mark.parametrize(
    ("trigger", "cause"),
    [
        ("spell", "Ana played Storm."),
        ("remove", "Ana removed your token from Ford."),
        ("place", "Ana placed a token on Tower."),
    ],
)
def test_a_reaction_names_the_part_of_the_move_that_the_card_answers(trigger, cause):
    rows = [unit("owl", f"react to {trigger}: gain 1"), spell("storm", "play: remove 2, place 1")]
    game = table(rows, seat(hand="storm"), seat(in_play="owl"), seat(), ford=(0, 1, 0), tower=(0, 0, 1))
    play(game, "play storm", "remove ford 1", "remove tower 2", "place tower")
    panel = seated(game, ANA._replace(bot="greedy"), BO, Seat("", "greedy", 2))
    assert f"{cause} You may react" in words(panel)


def test_no_number_runs_into_a_players_name_in_persian():
    game = table([], seat(2))
    panel = move(do(seated(game, *plain_seats(2), lang="fa"), "lift_curtain"), "place ford")
    assert "بازیکن اول ۲ مهره‌ی قدرت پرداخت." in words(panel)


def test_the_bar_counts_the_hand_and_leads_to_it():
    panel = do(seated(table(SECRETS, seat(hand="alpha beta"))), "to_hand")
    assert "2 in hand" in words(panel) and 'id="hand"' in panel.html
    assert {"do": "scroll", "id": "hand"} in panel.browser.requests


def test_the_rules_button_lists_the_house_rules_in_force():
    rules = Rules(hand_limit=3, place_from="power", equal_turns=True)
    shown = words(do(seated(table([], rules=rules)), "help"))
    assert "Hand limit: 3" in shown and "Everyone gets as many turns: yes" in shown
    assert "A placed token comes from:" in shown and "Starting cards" not in shown
    assert "House rules" not in words(do(seated(table([])), "help"))
    assert "Take locations" in words(do(arrive(), "how_to_play"))


def test_a_choice_in_the_preparation_has_no_move_to_back_out_of():
    rows = [*SECRETS, unit("tax", "upkeep: discard 1"), spell("purge", "play: discard 1")]
    panel = move(seated(table(rows, seat(hand="alpha beta purge", in_play="tax"))), "end")
    assert "discard alpha" in offered(panel) and 'id="back-out"' not in panel.html
    assert 'id="back-out"' in move(panel, "discard alpha", "play purge").html


def test_back_takes_back_only_a_move_in_progress():
    game = table([spell("rain", "play: place 1")], seat(9, "rain"))
    panel = move(seated(game), "place ford", "play rain")
    assert do(do(panel, "back_out"), "back_out").match.game.moves == ("place ford",)


def test_thinking_time_includes_reading_the_log_but_not_watching_the_bot(monkeypatch):
    now = [0]
    monkeypatch.setattr("evenfall.parts.table.table.time", SimpleNamespace(monotonic=lambda: now[0]))
    panel = do(seated(table([], seat(9), pile="pebble pebble.2 pebble.3 pebble.4")), "move", "end")
    now[0] += 100
    do(panel, "skip")
    now[0] += 30
    do(do(do(panel, "toggle"), "tick"), "skip")
    now[0] += 5
    assert move(panel, "place ford").match.seconds == [0, 0, 35]
