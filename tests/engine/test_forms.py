"""The rulings that the language's forms need, each by a small position."""

import pytest

from evenfall import Game, Rules
from evenfall.engine.listening import MOST_ANSWERS
from evenfall.engine.rules import RULE_KINDS

from .tables import (
    FACE_DOWN,
    exhausted,
    hand,
    in_play,
    leader,
    legal,
    location,
    pile,
    play,
    power,
    refused,
    reserve,
    seat,
    spell,
    structure,
    table,
    tokens,
    totals,
    unit,
)
from .test_rules import TESTED as PLAIN_RULES

TESTED = set()
MILL = structure("mill", "activate: gain 1", cost=2, points=2, copies=3)
SPARK = spell("spark", "play: gain 1", copies=3)
POST = unit("post", "always: stationed", cost=1, points=1, copies=3)


def rule(*ids):
    TESTED.update(ids)
    return lambda test: test


def cast(ability, *rows, mine=None, rivals=(), **layout):
    """Seat 0 has just played a free Spell, `x`, with that effect."""
    me = mine or seat()
    me = me | {"hand": ["x", *me["hand"]]}
    return play(
        table([spell("x", f"play: {ability}"), MILL, SPARK, POST, *rows], me, *rivals, **layout), "play x"
    )


def test_every_rule_has_a_test():
    assert set(RULE_KINDS) == TESTED | PLAIN_RULES


@rule("card.choice")
def test_every_option_is_offered_even_one_that_does_nothing():
    game = cast("remove 1 or gain 2 or draw 1")
    assert legal(game) == ["choose 1", "choose 2", "choose 3"]
    assert refused(game, "done") == ("card.resolve", "must_go_on")
    assert refused(game, "choose 4") == ("card.choice", "not_among")
    assert power(play(game, "choose 2")) == 2


@pytest.mark.parametrize(("moves", "gained"), [(["choose 1", "discard pebble"], 3), (["done"], 0)])
def test_may_is_yes_or_no(moves, gained):
    game = cast("may (discard 1, gain 3)", mine=seat(hand="pebble"))
    assert legal(game) == ["choose 1", "done"]
    assert power(play(game, *moves)) == gained and "end" in legal(game)


def test_up_to_can_stop_early():
    game = play(cast("place up to 3, gain 1 per done"), "place ford", "place tower")
    assert legal(game) == ["place ford", "place tower", "done"]
    assert power(play(game, "done")) == 2


@pytest.mark.parametrize(("has", "left", "cards"), [(1, 1, 0), (2, 0, 1)])
def test_paying_takes_the_whole_amount_or_nothing(has, left, cards):
    game = play(cast("may pay 2, draw 1 if you did", mine=seat(has)), "choose 1")
    assert (power(game), len(hand(game))) == (left, cards)
    game = play(cast("may (pay 2, draw 1), gain 1", mine=seat(has)), "choose 1")
    assert (power(game), len(hand(game))) == (left + 1, cards)


def test_a_declined_option_was_not_done():
    assert power(play(cast("draw 1, may draw 1, gain 1 if you did"), "done")) == 0


def test_at_a_location_here_is_the_chosen_one():
    game = cast("at a location (remove 1 here, place 1 here)", ford=(0, 1), tower=(0, 1))
    assert legal(game) == ["target ford", "target tower"]
    assert legal(play(game, "target tower")) == ["remove tower 1"]
    assert refused(game, "remove ford 1") == ("card.resolve", "elsewhere")
    assert (tokens(play(game, "remove tower 1"), "tower"), tokens(game, "ford")) == ((1, 0), (0, 1))


def test_where_narrows_a_scope():
    assert legal(cast("at a location where no tokens here (place 1 here)", ford=(1, 0))) == ["target tower"]
    game = cast("place 1 at each location where an opponent controls here", ford=(1, 0), tower=(0, 2))
    assert (tokens(game, "ford"), tokens(game, "tower")) == ((1, 0), (1, 2))


def test_together_repeats_the_first_pick():
    game = play(cast("place 2 together"), "place tower")
    assert legal(game) == ["place tower"] and refused(game, "place ford")[1] == "not_together"


@rule("card.condition")
@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("most units", False), ("most structures", True), ("fewest power", False), ("fewest tokens", False),
        ("at least 3 tokens", True), ("at most 2 tokens", False), ("exactly 1 card in hand", True),
        ("foothold everywhere", True), ("the end is triggered", False), ("most points", True),
        ("no spells played", False), ("an opponent has more power than you", True), ("your turn", True),
        ("more tokens than power", True), ("at least 1 location where at least 2 tokens here", True),
        ("most units or most structures", True), ("most units and most structures", False),
        ("not most units", True), ("at least 2 units of any player", True),
        ("at least 1 exhausted structure", True),
    ],
)  # fmt: skip
def test_conditions(condition, holds):
    rivals = [seat(2, in_play="pebble.3"), seat(0)]
    mine, layout = seat(0, "pebble", "pebble.2 mill*"), {"ford": (2, 0, 0), "tower": (1, 1, 0)}
    assert power(cast(f"gain 3 if {condition} else gain 1", mine=mine, rivals=rivals, **layout)) == (
        3 if holds else 1
    )


def test_a_condition_is_tested_as_its_step_is_reached():
    assert power(cast("gain 2, gain 5 if at least 2 power")) == 7


def test_a_count_can_be_halved_and_capped():
    assert [power(cast(text, ford=(7, 0))) for text in ("gain 1 per 2 tokens", "gain 1 per token max 4")] == [
        3,
        4,
    ]


def test_a_score_that_counts_points_leaves_score_clauses_out():
    rows = [MILL, structure("arch", "score: 5 if most points", copies=2)]
    assert totals(table(rows, seat(in_play="arch mill"), seat(in_play="arch.2"))) == [7, 0]


@rule("card.others")
def test_others_act_in_seat_order_from_the_owner_and_choose_for_themselves():
    rows = [spell("x", "play: each opponent (discard 1), gain 1")]
    game = play(table(rows, seat(hand="pebble"), seat(hand="x"), seat(hand="pebble.2"), turn=1), "play x")
    assert (game.to_move, legal(game), game.view(1).legal) == (2, ["discard pebble.2"], ())
    assert play(game, "discard pebble.2").to_move == 0
    assert (play(game, "discard pebble").to_move, power(game, 1)) == (1, 1)


def test_stealing_is_one_at_a_time_and_needs_a_reserve_to_gain():
    game = cast("steal 3", rivals=[seat(1), seat(5)], ford=(19, 0, 0))
    assert legal(play(game, "steal 1")) == ["steal 2"]
    assert [refused(game, f"steal {n}")[1] for n in (0, 1)] == ["not_an_opponent", "no_power"]
    play(game, "steal 2", "steal 2")
    assert [power(game, n) for n in range(3)] == [1, 0, 3] and reserve(game, 2) == 17


def test_a_chosen_opponent_can_be_narrowed_and_can_pass_the_deed_back():
    game = cast(
        "an opponent where more power than you (lose 2, you yourself (draw 1))", rivals=[seat(0), seat(3)]
    )
    assert legal(game) == ["opponent 2"]
    assert (power(play(game, "opponent 2"), 2), len(hand(game)), hand(game, 2)) == (1, 1, [])


def test_a_card_taken_at_random_is_known_to_those_two_alone():
    game = play(cast("steal 1 card", rivals=[seat(hand="mill spark"), seat()]), "rob 1")
    (taken,) = hand(game)
    told = [next(event.card for event in game.events(n) if event.kind == "robbed") for n in range(3)]
    assert [card and card.id for card in told] == [taken, taken, None]
    assert [[each.card.id for each in game.view(n).known] for n in range(3)] == [[], [taken], []]


def test_giving_and_being_given():
    game = play(cast("give 1", mine=seat(hand="mill"), rivals=[seat(), seat()]), "give mill", "opponent 2")
    assert hand(game, 2) == ["mill"] and game.view(None).known[0].card.id == "mill"
    game = play(cast("an opponent (give 1 spell)", rivals=[seat(hand="mill spark")]), "opponent 1")
    assert legal(game) == ["give spark"] and hand(play(game, "give spark")) == ["spark"]


def test_an_opposing_token_is_moved_in_two_picks():
    game = play(cast("move 1 opposing token", ford=(1, 1)), "shove ford 1")
    assert legal(game) == ["land tower"] and tokens(play(game, "land tower"), "tower") == (0, 1)


def test_a_guard_also_stops_a_card_that_makes_its_owner_remove_tokens():
    rows, rival = [unit("guard", "always: guard here")], seat(in_play="guard@ford")
    game = cast("each player (remove all of your tokens)", *rows, rivals=[rival], ford=(2, 2), tower=(0, 2))
    assert (tokens(game, "ford"), tokens(game, "tower")) == ((0, 2), (0, 0))


@rule("card.leaves")
def test_a_destroyed_card_takes_its_points_and_lasting_effects_along():
    rows = [structure("hall", "always: unit cost -2", points=4)]
    game = cast("destroy 1", *rows, mine=seat(in_play="mill"), rivals=[seat(in_play="hall")])
    assert legal(game) == ["destroy hall"] and refused(game, "destroy mill")[1] == "not_opposing_card"
    view = play(game, "destroy hall").view(None)
    assert (totals(game), view.players[1].price(game.cards["pebble"])) == ([2, 0], 3)
    assert [card.id for card in view.discards] == ["hall", "x"]


def test_a_sacrifice_as_a_cost_must_be_payable():
    rows = [MILL, spell("pact", "extra cost: sacrifice 1 structure; play: gain 1 per its cost")]
    assert refused(table(rows, seat(hand="pact")), "play pact") == ("card.payment", "extra_cost")
    assert power(play(table(rows, seat(hand="pact", in_play="mill")), "play pact", "sacrifice mill")) == 2


def test_a_card_is_not_its_own_extra_cost():
    game = play(table([unit("a", "extra cost: return 1 unit")], seat(hand="a", in_play="pebble")), "play a")
    assert legal(game) == ["return pebble"]


def test_a_protected_card_is_safe_from_opponents():
    rows = [structure("wall", "always: protect other structures")]
    game = cast("destroy 1", *rows, rivals=[seat(in_play="wall mill")])
    assert legal(game) == ["destroy wall"] and refused(game, "destroy mill") == ("card.leaves", "protected")


def test_a_card_taken_over_keeps_its_station_and_stays_exhausted():
    game = play(cast("seize 1", rivals=[seat(in_play="post@ford*")]), "seize post")
    assert game.position()["players"][0]["in_play"] == [{"card": "post", "exhausted": True, "at": "ford"}]


@pytest.mark.parametrize(("verb", "after"), [("exhaust", []), ("freeze", ["mill"])])
def test_only_a_frozen_card_sleeps_through_its_preparation(verb, after):
    game = play(cast(f"{verb} 1", rivals=[seat(in_play="mill")]), f"{verb} mill")
    assert exhausted(game, 1) == ["mill"] and exhausted(play(game, "end"), 1) == after
    assert exhausted(play(game, "end", "end"), 1) == []


def test_a_card_that_leaves_earlier_in_the_preparation_has_no_upkeep():
    rows = [
        unit("a", "upkeep: sacrifice 1 other"),
        unit("b", "upkeep: gain 1, gain 1"),
        unit("c", "upkeep: gain 5"),
    ]
    assert power(play(table(rows, seat(in_play="a b c"), turn=1), "end", "sacrifice b")) == 5


@rule("card.comes-back")
def test_two_free_spells_cannot_retrieve_each_other_for_ever():
    game = table([spell("echo", "play: retrieve 1", copies=2)], seat(hand="echo"), discards="echo.2")
    play(game, "play echo", "retrieve echo.2", "play echo.2", "retrieve echo", "play echo")
    assert legal(game) == ["end"]


def test_everyone_knows_a_card_that_came_back():
    game = play(
        cast("return 1, take the top discard", mine=seat(in_play="mill"), discards="post spark"),
        "return mill",
    )
    assert hand(game) == ["mill", "spark"] and in_play(game) == []
    assert all(
        sorted(card.id for card in game.view(1).sample(n).players[0].hand) == ["mill", "spark"]
        for n in range(5)
    )


@rule("card.look")
def test_what_was_looked_at_is_known_to_that_player_alone():
    game = cast("look at 2, look at 1 location", pile="mill spark post pebble", tower=FACE_DOWN)
    play(game, "peek 2")
    assert [(zone, place, card.id) for zone, place, card in game.view(0).known] == [
        ("pile", 0, "mill"), ("pile", 1, "spark"), ("site", 1, "tower"),
    ]  # fmt: skip
    assert game.view(1).known == () == game.view(None).known
    assert [event.card for event in game.events(1) if event.kind in ("looked", "peeked")] == [None] * 3
    samples = [game.view(n).sample(seed) for n in (0, 1) for seed in range(6)]
    assert [state.pile[-1].id == "mill" and state.face_down[0].id == "tower" for state in samples] == [
        True
    ] * 6 + [False] * 6
    assert game.view(0).known[0].zone == "pile" and play(game, "end").view(0).known[1][:2] == ("hand", 1)


def test_a_pick_among_cards_looked_at_names_no_card():
    game = cast("look at 4, keep 1, bury 1, reorder", pile="mill spark post pebble pebble.2")
    assert legal(game) == ["keep 1", "keep 2", "keep 3", "keep 4"]
    assert [card.id for card in game.view(0).looking] == ["mill", "spark", "post", "pebble"]
    play(game, "keep 2", "bury 1", "restack 1", "restack 1")
    assert (hand(game), pile(game)) == (["spark"], ["pebble", "post", "pebble.2", "mill"])
    assert "skipped" not in [event.kind for event in game.events()]


def test_a_rivals_secret_pick_ends_what_one_knew_of_those_cards():
    game = cast("look at 3, each opponent (look at 2, keep 1)", pile="mill spark post pebble")
    assert [known.card.id for known in play(game, "keep 1").view(0).known] == ["post"]


def test_stopping_does_not_tell_whether_a_hidden_card_would_have_fitted():
    assert legal(cast("discard up to 1 spell", mine=seat(hand="mill"))) == ["done"]


def test_searching_and_shuffling():
    game = play(
        cast("look until a spell, keep 1 spell, discard the rest", pile="mill post spark pebble"), "keep 3"
    )
    assert (hand(game), pile(game)) == (["spark"], ["pebble"])
    game = cast("look at all, shuffle")
    assert game.view(0).known == () and pile(game) != pile(cast("gain 1")) == sorted(pile(game))


def test_looking_does_not_trigger_the_end_but_emptying_the_pile_does():
    assert cast("look at 3", pile="mill").view(0).turns_left is None
    assert cast("look at 3, discard the rest", pile="mill").view(0).turns_left == 2


def test_looking_at_a_hand_and_discarding_at_random():
    game = play(
        cast("look at hand, each opponent (discard 1 at random)", rivals=[seat(hand="mill spark")]), "spy 1"
    )
    assert [known.card.id for known in game.view(0).known] == hand(game, 1) and len(hand(game, 1)) == 1


@rule("card.counters")
def test_counters_are_no_tokens_and_can_be_counted_as_their_card_leaves():
    rows = [structure("jar", "upkeep: add 2 counters; activate (sacrifice this): gain 1 per counter")]
    game = play(table(rows, seat(in_play="jar"), turn=1), "end")
    assert (game.view(1).counters(game.cards["jar"]), reserve(game)) == (2, 20)
    assert power(play(game, "activate jar")) == 2 and "marks" not in game.position()


def test_the_most_counters_are_those_on_all_of_ones_cards():
    rows = [structure("jar", "play: add 1 counter"), structure("cup", "activate: gain 1 if most counters")]
    assert power(play(table(rows, seat(hand="jar", in_play="cup")), "play jar", "activate cup")) == 1


def test_counters_as_a_cost():
    rows = [structure("jar", "play: add 1 counter; activate (spend 2 counters): draw 1")]
    assert refused(play(table(rows, seat(hand="jar")), "play jar"), "activate jar")[1] == "extra_cost"


@rule("card.borrow")
def test_a_borrowed_ability_is_free_and_happens_where_the_user_stands():
    rows = [
        unit("ape", "activate: use 1; always: stationed", copies=2),
        unit("ram", "activate (9 power): place 1 here"),
    ]
    game = play(table(rows, seat(in_play="ape@ford ape.2@ford ram@tower")), "activate ape")
    assert legal(game) == ["use ram"] and refused(game, "use ape.2") == ("card.borrow", "not_lent")
    assert tokens(play(game, "use ram"), "ford") == (1, 0) and exhausted(game) == ["ape"]


def test_a_spell_played_for_free_resolves_inside_the_first():
    game = cast("play 2 cards for free, gain 1 per power", mine=seat(hand="spark pebble"))
    play(game, "play spark", "play pebble")
    assert (power(game), in_play(game), game.position()["discard_pile"]) == (2, ["pebble"], ["spark", "x"])


@rule("card.for-a-while")
def test_effects_for_a_turn_and_until_the_next():
    game = cast("this turn (place cost -1), until your next turn (each opponent (place cost +2))")

    def fees():
        return [player.price(game.cards["ford"]) for player in game.view(None).players]

    assert fees() == [1, 4]
    assert Game.from_position(game.position(), game.cards).view(0).marks == game.view(0).marks
    assert play(game, "end") and fees() == [2, 4]
    assert play(game, "end") and fees() == [2, 2]


@rule("card.when")
def test_when_comes_after_the_move_and_before_reactions_without_exhausting():
    rows = [
        structure("shrine", "when you play a spell: gain 1 per power"),
        unit("owl", "react to spell: draw 1"),
    ]
    game = cast("gain 2", *rows, mine=seat(in_play="shrine"), rivals=[seat(in_play="owl")])
    assert (power(game), exhausted(game), legal(game)) == (4, [], ["react owl", "pass"])


def test_when_works_each_time_unless_it_says_once_and_not_for_its_own_play():
    rows = [
        unit("a", "when you place: gain 1; when you place once a turn: draw 1; when you play a unit: gain 9")
    ]
    game = play(
        cast("play 1 unit for free, place 2", *rows, mine=seat(hand="a")),
        "play a",
        "place ford",
        "place ford",
    )
    assert (power(game), len(hand(game))) == (2, 1)


def test_answers_set_off_no_answers_but_a_cards_own_leaving():
    rows = [
        structure("a", "when you play a spell: place 1, destroy 1; when you place: gain 5"),
        unit("b", "when this leaves play: place 2 here"),
    ]
    game = cast("draw 1", *rows, mine=seat(in_play="a"), rivals=[seat(in_play="b@tower")])
    play(game, "place ford", "destroy b")
    assert (power(game), tokens(game, "tower")) == (0, (0, 2))


def test_a_trigger_that_recalls_what_a_free_fee_placed_comes_to_an_end():
    game = table([location("ford", "when you place here: remove 1 of your tokens here")])
    while "place ford" in legal(game):
        game.play("place ford")
    assert len(game.moves) == MOST_ANSWERS + game.rules.tokens


def test_control_events_and_who_they_are_for():
    rows = [
        location(
            "ford", "when you gain control here: gain 2 points; when you lose control here: draw 1", cost=1
        )
    ]
    game = play(table(rows, seat(2), ford=(0, 1)), "place ford", "place ford")
    assert (game.scores()[0].locations, len(hand(game, 1))) == (2, 1)


def test_the_games_start_and_a_turns_end():
    chief = leader("chief", "when the game begins: gain 2; when you end your turn: draw 3", copies=6)
    game = Game(2, 1, table([chief]).cards)
    assert [power(game, n) for n in (0, 1)] == [5, 5]
    assert play(game, "end").view(0).left == 2  # over the hand limit


@rule("card.react-spell")
@pytest.mark.parametrize(("held", "moves"), [("trap", ["react trap", "pass"]), ("pebble", ["pass"])])
def test_whoever_could_hold_a_reacting_spell_is_asked(held, moves):
    rows = [spell("trap", "react to place: remove 1 there", cost=1)]
    game = play(table(rows, seat(2), seat(1, held), seat(0, "pebble.2")), "place ford")
    assert (game.to_move, legal(game)) == (1, moves)
    play(game, *moves[:1], *["remove ford 0"] * (held == "trap"))
    assert (game.to_move, tokens(game, "ford")[0]) == (0, held != "trap")


def test_a_cancelled_spell_is_paid_for_and_does_nothing():
    rows = [
        spell("no", "react to spell: cancel", copies=2),
        spell("boom", "play: gain 9", cost="1 power + 1 card"),
    ]
    rows += [unit("owl", "react to spell: gain 1")]
    game = table(rows, seat(1, "boom pebble no"), seat(0, "no.2", "owl"))
    assert refused(game, "play no")[1] == "only_reacts"
    assert legal(play(game, "play boom", "discard pebble")) == ["react no.2", "pass"]
    assert refused(game, "react owl") == ("card.react-spell", "too_early")
    assert legal(play(game, "react no.2")) == ["react owl", "pass"]
    assert (power(game), game.position()["discard_pile"]) == (0, ["pebble", "no.2", "boom"])


@rule("card.leader")
def test_a_leader_is_activated_once_a_turn_or_once_a_game():
    rows = [leader("a", "activate: gain 1"), leader("b", "activate once a game: gain 1")]
    game = play(table(rows, seat(leader="a"), seat(leader="b")), "activate a")
    assert refused(game, "activate a") == ("card.once", "exhausted")
    play(game, "end", "activate b", "end", "activate a", "end")
    assert refused(game, "activate b") == ("card.leader", "used_up")


@rule("location.sides")
def test_a_unit_that_counts_is_no_token_and_its_moving_changes_control():
    rows = [unit("giant", "activate: move this unit; always: counts as 2; score: 1 per foothold")]
    game = table(rows, seat(in_play="giant@ford"), ford=(0, 1))
    assert (totals(game), game.view(0).to_lead(0, 1)) == ([6, 0], 2)
    play(game, "activate giant", "station tower")
    assert totals(game) == [4, 6] and [event.seat for event in game.events() if event.kind == "control"] == [
        1,
        0,
    ]


def test_winning_ties_works_unless_two_of_the_tied_have_it():
    rows = [structure("law", "always: wins ties", copies=2)]
    assert totals(table(rows, seat(in_play="law"), ford=(1, 1))) == [6, 0]
    assert totals(table(rows, seat(in_play="law"), seat(in_play="law.2"), ford=(1, 1))) == [0, 0]


@rule("location.room")
@pytest.mark.parametrize(("limit", "room"), [("room for 4", 1), ("room for 3 each", 2)])
def test_no_token_comes_to_a_full_location(limit, room):
    game = cast(
        "at a location (place 5 here), move 1",
        location("ford", f"always: {limit}"),
        ford=(1, 2),
        tower=(1, 0),
    )
    assert game.view(0).room(0, 0) == room
    assert tokens(play(game, "target ford"), "ford") == (1 + room, 2)
    assert refused(game, "move tower ford") == ("location.room", "no_room")


def test_room_for_none_is_no_room():
    assert table([location("ford", "always: room for 1 per unit here")]).view(0).room(0) == 0


def test_no_token_leaves_a_location_that_guards():
    game = cast("remove 1, move 1, recall 1", location("ford", "always: guard here"), ford=(1, 1))
    assert "end" in legal(game) and tokens(game, "ford") == (1, 1)


def test_a_locations_other_modifiers_are_for_its_controller():
    view = table([location("ford", "always: unit cost -1, place cost +1", cost=2)], ford=(1, 0)).view(None)
    assert [
        [player.price(view.cards[card]) for card in ("pebble", "ford", "tower")] for player in view.players
    ] == [[2, 3, 1], [3, 3, 1]]


def turns_until_closed(game, site=0):
    for turns in range(20):
        if game.view(None).is_closed(site):
            return turns
        game.play("end")
    return None


@rule("location.closes")
@pytest.mark.parametrize(
    ("clock", "turns"), [("at 80% of the pile", 5), ("after 3 turns", 3), ("after 2 rounds", 4)]
)
def test_a_location_closes_as_a_turn_ends(clock, turns):
    """The pile holds 20, and the first of these turns has drawn already."""
    assert turns_until_closed(table([location("ford", f"always: closes {clock}")])) == turns


def test_the_clock_starts_as_the_location_opens():
    game = table(
        [location("tower", "always: closes at 50% of the pile")],
        turn=1,
        tower=FACE_DOWN,
        pile="pebble pebble.2 pebble.3 pebble.4 pebble.5",
    )
    assert play(game, "end").view(None).clock(1) == (2, None)
    twin = Game.from_position(game.position(), game.cards)
    assert turns_until_closed(game, 1) == turns_until_closed(twin, 1) == 3


def test_nothing_comes_to_a_closed_location_or_goes_from_it_but_it_scores():
    game = cast("close a location, remove 1, recall 1", mine=seat(5, "post"), ford=(2, 1))
    assert legal(play(game, "close ford")) == ["play post", "place tower", "end"]
    assert refused(game, "place ford") == ("location.closes", "closed")
    assert legal(play(game, "play post")) == ["station tower"] and totals(game) == [7, 0]


def test_opening_the_next_location_early():
    assert tokens(cast("open 1 location, place 1 there", tower=FACE_DOWN), "tower") == (1, 0)


@rule("score.markers")
def test_gained_points_keep_their_source():
    rows = [
        leader("a", "upkeep: gain 1 point"),
        location("ford", "upkeep: gain 2 points"),
        unit("u", "upkeep: gain 5 points, lose 1 point, sacrifice this"),
    ]
    game = play(table(rows, seat(leader="a", in_play="u"), turn=1, ford=(1, 0), rules=Rules()), "end")
    assert game.scores()[0] == (4, 2, 1) == Game.from_position(game.position(), game.cards).scores()[0]


@rule("score.places")
@pytest.mark.parametrize(
    ("held", "points"),
    [
        ((3, 2, 1), [6, 3, 1]),
        ((3, 1, 1), [6, 0, 0]),
        ((2, 2, 1), [0, 0, 1]),
        ((1, 0, 0), [6, 0, 0]),
        ((0, 1, 4), [0, 3, 6]),
    ],
)
def test_places(held, points):
    rows = [location("ford", "score: 3 for second, 1 for third", points=6)]
    assert totals(table(rows, seat(), seat(), seat(), ford=held)) == points
