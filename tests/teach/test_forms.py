"""Exercises on cards that choose, answer, count and score."""

import re
from itertools import islice

import pytest

from evenfall import Rules
from evenfall.engine import END, apply
from evenfall.engine.position import position_of
from evenfall.errors import InputError
from evenfall.i18n import LANGUAGES, Phrase
from evenfall.match import Seat
from evenfall.parts.exercise import staging
from evenfall.teach import Attempt, coach, make_exercise, parse_exercise, working
from evenfall.teach.mining import needs_hidden_card
from evenfall.teach.proof import worked
from evenfall.teach.solver import Solver, _fingerprint
from evenfall.teach.writing import encode, exercise_data

from ..engine.chance import NESTED, decisions, random_game
from ..engine.tables import leader, location, play, seat, spell, structure, table, unit
from .lines import winning_line

NAMES = [Phrase(f"lesson.name.{place}") for place in range(6)]
COUNTER = spell("counter", "react to spell: cancel")


def exercise(game, goal, **more):
    return parse_exercise(make_exercise(game.position(), game.cards, game.rules, goal, "Test", **more))


def lines(game, **question):
    data = exercise_data(game.position(), game.cards, Rules(), "Test", question=question)
    answer, steps = worked(parse_exercise(encode(data)))
    return answer, [re.sub("[\u2066-\u2069]", "", step.say("en")) for step in steps]


def moments(seed, most=150):
    return islice(decisions(random_game(NESTED + seed), seed), most)


@pytest.mark.parametrize(
    "prize", ["gain 2 points", "add 2 counters", "this turn (place cost -1)", "look at 1", "shuffle"]
)
def test_options_that_differ_only_in_a_mark_are_different_tables(prize):
    game = table([structure("shrine", f"activate: gain 0 or {prize}")], seat(2, in_play="shrine"))
    solver = Solver(exercise(game, {"control": ["ford"]}))
    plain, marked = solver.children(solver.after(solver.root, game.cards["shrine"].activate_move)).values()
    assert plain is not marked


def test_the_order_in_which_when_cards_were_played_counts():
    rows = [unit("giver", "when you place: gain 2"), unit("taker", "when you place: lose 2")]
    attempt = Attempt(
        exercise(
            table(rows, seat(2, "taker giver")),
            {"power": 2, "control": ["ford"], "in_play": ["giver", "taker"]},
        )
    )
    assert (line := winning_line(attempt)).index("play taker") < line.index("play giver")


@pytest.mark.parametrize("seed", range(3))
def test_tables_that_the_solver_takes_for_one_have_the_same_position(seed):
    for game in moments(seed, 60):
        found = {}
        for state in two_moves_on(game.view(game.to_move).sample(seed)):
            if state.step is None and END in state.legal:
                assert found.setdefault(_fingerprint(state), unordered(state)) == unordered(state)


def two_moves_on(state, depth=2):
    for move in state.legal[:5] if depth else ():
        apply(twin := state.copy(), move)
        yield from (twin, *two_moves_on(twin, depth - 1))


def unordered(state):
    def tidy(value):
        if isinstance(value, dict):
            return {key: tidy(item) for key, item in value.items()}
        return sorted(map(str, map(tidy, value))) if isinstance(value, list) else value

    return tidy(position_of(state))


def test_an_opponent_makes_the_worst_choice_for_the_learner_inside_the_move():
    rows = [spell("toll", "play: each opponent (you yourself (gain 3) or you yourself (gain 2))")]
    game = table(rows, seat(0, "toll"))
    attempt = Attempt(exercise(game, {"power": 2}, opponent=[]))
    assert winning_line(attempt) == ["play toll"] and attempt.status == "solved"
    with pytest.raises(InputError, match="No line of play"):
        exercise(game, {"power": 3}, opponent=[])


def test_a_pass_with_no_alternative_is_asked_for_and_not_counted():
    rows = [COUNTER, spell("gift", "play: gain 1"), leader("chief", "upkeep: gain 2", copies=6)]
    game = table(rows, seat(0, "pebble.3"), seat(0, "gift"), pile="pebble pebble.2 counter", turn=1)
    attempt = Attempt(exercise(game, {"control": ["ford"], "turns": 2}, seat=0, opponent=["play gift"]))
    assert winning_line(attempt) == ["pass", "place ford"]
    assert attempt.moves_made == attempt.exercise.par == 1


def test_declining_is_doing_nothing():
    rows = [leader("chief", "upkeep: gain 2, may lose 2", copies=6)]
    with pytest.raises(InputError, match="doing nothing"):
        exercise(table(rows, turn=1), {"power": 2, "turns": 2}, seat=0)


@pytest.mark.parametrize(
    ("ability", "layout", "rival", "is_hidden"),
    [
        ("look at 2, keep 1", {"pile": "pebble gift pebble.2"}, "", True),
        ("retrieve 1", {"discards": "gift"}, "", False),
        ("steal 1 card", {}, "gift", True),
        ("gain 2", {}, "counter", True),
    ],
)
def test_what_must_be_looked_for_or_guessed_is_hidden(ability, layout, rival, is_hidden):
    rows = [structure("well", f"activate: {ability}"), spell("gift", "play: gain 2"), COUNTER]
    game = table(rows, seat(0, in_play="well"), seat(0, rival), **layout)
    assert needs_hidden_card(Solver(exercise(game, {"power": 2}))) == is_hidden


def test_a_rivals_card_must_be_shown_to_be_picked():
    rows = [spell("bolt", "play: destroy 1"), unit("giant", points=3)]
    with pytest.raises(InputError, match="opponents"):
        exercise(
            table(rows, seat(0, "bolt"), seat(0, in_play="giant"), field=(1, 0)),
            {"lead": 1},
            show=["hand", "locations"],
        )


def test_marks_survive_the_file():
    rows = [structure("silo", "activate: add 2 counters, this turn (place cost -1)", copies=2)]
    game = play(table(rows, seat(1, in_play="silo.2")), "activate silo.2")
    made = exercise(game, {"control": ["ford"]})
    assert made.par == 1 and made.position["marks"] == game.position()["marks"]


def test_control_counts_the_cards_that_count():
    rows = [unit("giant", "always: counts as 2"), unit("judge", "always: wins ties")]
    game = table(rows, seat(4), seat(0, in_play="giant@ford"), ford=(1, 0))
    assert exercise(game, {"control": ["ford"]}).par == 2 and exercise(game, {"deny": ["ford"]}).par == 1
    assert lines(game, ask="controller", card="ford") == (
        (1,),
        [
            "You: 1 token.",
            "Dara: 0 tokens.",
            "Dara: Giant counts as 2 more.",
            "The largest side, and so control: Dara.",
        ],
    )
    game = table(rows, seat(4, in_play="judge"), ford=(1, 2))
    answer, said = lines(game, ask="to_lead", card="ford")
    assert answer == 1 and "a tie is enough" in said[-1]


def test_a_price_names_what_raises_it():
    rows = [unit("tax", "always: each opponent (unit cost +2)"), unit("mason", "always: unit cost -1")]
    game = table(rows, seat(0, "pebble", "mason"), seat(0, in_play="tax"))
    answer, said = lines(game, ask="price", card="pebble")
    assert (answer, said[1:]) == (4, ["Mason takes off 1.", "Tax adds 2.", "So it costs 4."])


def test_a_score_names_markers_and_places():
    rows = [location("ford", "score: 3 for second", 2, 6), spell("feast", "play: gain 2 points")]
    answer, said = lines(play(table(rows, seat(0, "feast"), ford=(1, 2)), "play feast"), ask="score")
    assert answer == 5 and said[1:3] == ["Score markers from cards: 2.", "Ford pays for place 2: 3."]


@pytest.mark.parametrize("seed", range(6))
def test_the_working_adds_up_and_every_move_and_tip_has_words(seed):
    for game in islice(moments(seed), 0, None, 3):
        view = game.view(game.to_move or 0)
        parts = (
            working.card_lines(view, view.seat),
            working.location_lines(view, view.seat, NAMES),
            working.leader_lines(view, view.seat),
        )
        parts = [list(part) for part in parts]
        assert tuple(sum(line.values["n"] for line in part) for part in parts) == view.scores()[view.seat]
        seats = [Seat(name.say("en"), None, 0) for name in NAMES]
        said = [line for part in parts for line in part]
        said += [staging.move_phrase(move, view, seats) for move in view.legal]
        said += [tip.text for tip in coach.new_tips(view, game.events(view.seat)[-9:], ())]
        assert not [line for line in said for lang in LANGUAGES if re.search("None|[{}]", line.say(lang))]


@pytest.mark.parametrize(
    ("ability", "topic"),
    [
        ("gain 1 or draw 1", "choice"),
        ("place up to 2", "up_to"),
        ("look at 2, keep 1", "look"),
        ("gain 1 point", "markers"),
        ("add 1 counter", "counters"),
        ("this turn (place cost -1)", "for_a_while"),
    ],
)
def test_the_guide_speaks_when_a_form_first_comes_up(ability, topic):
    def topics(game):
        return [tip.id for tip in coach.new_tips(game.view(0), game.events(0), ())]

    game = table([structure("well", f"activate: {ability}")], seat(0, in_play="well"))
    assert topic not in topics(game) and topic in topics(play(game, "activate well"))
