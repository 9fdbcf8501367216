"""Every rule, by a small position."""

from collections import Counter

import pytest

from evenfall import Game, InputError, Rules
from evenfall.cards import shipped_cards

from .tables import (
    FACE_DOWN,
    cards,
    exhausted,
    hand,
    leader,
    legal,
    location,
    opened,
    play,
    power,
    reserve,
    seat,
    spell,
    structure,
    table,
    tokens,
    unit,
)  # fmt: skip

TESTED = set()
MILL = structure("mill", "activate: gain 1", copies=3)
BELL = structure("bell", "activate: ready 1", copies=3)
SPARK = spell("spark", "play: gain 1", copies=3)
OWL = unit("owl", "react to spell: gain 1", copies=4)


def rule(*ids):
    TESTED.update(ids)
    return lambda test: test


def end_turns(game):
    """Ends every turn until the game is over, and lists whose they were."""
    turns = []
    while not game.is_over and len(turns) < 20:
        turns.append(game.to_move)
        game.play("end")
    return turns


@rule("setup.box")
def test_the_shipped_box_holds_about_what_the_rules_say():
    box = Counter(card.type for card in shipped_cards())
    wanted = {"unit": 40, "structure": 30, "spell": 20, "location": 12, "leader": 6}
    assert dict(box) == pytest.approx(wanted, rel=0.2)


@rule("setup.players", "setup.locations", "setup.deal", "setup.start")
@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal(players):
    game = Game(players, seed=1, cards=cards())
    assert game.to_move == 0
    assert opened(game) == [True] + [False] * (players + 1)
    assert [len(hand(game, n)) for n in range(players)] == [6] + [5] * (players - 1)
    assert {(power(game, n), reserve(game, n)) for n in range(players)} == {(3, 17)}
    assert len({player["leader"] for player in game.position()["players"]}) == players
    assert len(game.position()["draw_pile"]) == 40 - 5 * players - 1


@rule("setup.players")
@pytest.mark.parametrize("players", [1, 7, 0, -2, 2.0, "2", True, None])
def test_only_two_to_six_play(players):
    with pytest.raises(InputError, match="from 2 to 6"):
        Game(players, cards=cards())


@rule("setup.pile")
def test_the_seed_decides_pile_leaders_and_locations():
    deals = [Game(2, seed, cards(MILL, SPARK)).position() for seed in range(8)]
    assert len({tuple(deal["draw_pile"]) for deal in deals}) == 8
    assert len({deal["players"][0]["leader"] for deal in deals}) > 1
    assert len({deal["locations"][0]["card"] for deal in deals}) > 1
    dealt = deals[0]["draw_pile"] + [card for player in deals[0]["players"] for card in player["hand"]]
    assert Counter(card.split(".")[0] for card in dealt) == {"pebble": 40, "mill": 3, "spark": 3}
    assert Game(cards=cards()).position() != Game(cards=cards()).position()


@rule("setup.pile")
def test_a_set_too_small_for_the_table_is_refused():
    with pytest.raises(InputError, match=r"at least 11 .* has 10"):
        Game(2, cards=cards(unit("pebble", copies=10)))
    with pytest.raises(InputError, match=r"(?s)need 3 Leaders.*has 2.*need 5 Locations.*has 3"):
        Game(3, cards=cards(leader("chief", copies=2), location("field")))
    assert Game(2, cards=cards(unit("pebble", copies=11))).position()["turns_left"] == 2


@rule("turn.order")
def test_turns_go_by_rising_seat_and_only_the_mover_has_moves():
    game = table([SPARK], seat(), seat(hand="spark"), seat())
    assert game.why_not("play spark") and not game.view(1).legal_moves()
    order = [(play(game, "end").to_move, game.position()["round"]) for _ in range(4)]
    assert order == [(1, 1), (2, 1), (0, 2), (1, 2)]


@rule("turn.ready", "turn.draw")
def test_preparation_readies_your_own_cards_and_draws_the_top_card():
    game = table([MILL], seat(in_play="mill*"), seat(in_play="mill.2* mill.3*"))
    game.play("end")
    assert (exhausted(game, 0), exhausted(game, 1)) == (["mill"], [])
    assert (hand(game, 0), hand(game, 1), power(game, 1)) == ([], ["pebble.21"], 0)


@rule("turn.upkeep")
def test_upkeep_goes_leader_then_cards_as_played_then_locations_in_the_row():
    rows = [
        leader("queen", "upkeep: gain 1"),
        unit("zebra", "upkeep: gain 2"),
        structure("arch", "upkeep: gain 3"),
        location("tower", "upkeep: gain 4"),
        location("ford", "upkeep: gain 9"),
        location("bay", "upkeep: gain 5"),
    ]
    them = seat(in_play="zebra arch", leader="queen")
    game = play(table(rows, seat(), them, ford=(1, 1), tower=(0, 1), bay=(1, 2)), "end")
    got = [event.amount or event.kind for event in game.events(1) if event.kind in ("drew", "gained")]
    assert got == ["drew", 1, 2, 3, 4, 5]


@rule("turn.upkeep")
def test_upkeep_counts_the_locations_controlled_as_the_phase_begins():
    rows = [
        leader("queen", "upkeep: move 1"),
        location("ford", "upkeep: gain 1"),
        location("tower", "upkeep: gain 5"),
    ]
    game = play(table(rows, seat(), seat(leader="queen"), ford=(0, 1)), "end", "move ford tower")
    assert power(game, 1) == 1


@rule("turn.upkeep")
def test_the_first_turn_is_a_full_turn():
    game = Game(2, 1, cards(leader("chief", "upkeep: gain 2", copies=2)))
    assert (power(game, 0), power(game, 1), len(hand(game))) == (5, 3, 6)


@rule("turn.main", "location.when")
def test_the_main_phase_takes_moves_in_any_order_while_you_can_pay():
    game = table([MILL], seat(8, "pebble pebble.2 pebble.3", "mill"))
    play(game, "place tower", "play pebble", "place tower", "activate mill", "play pebble.2", "place tower")
    assert (tokens(game, "tower"), power(game), legal(game)) == ((3, 0), 0, ["end"])


@rule("turn.hand-limit")
def test_you_discard_down_to_seven_as_your_turn_ends():
    nine = " ".join(f"pebble.{n}" for n in range(2, 11))
    game = play(table([], seat(hand=nine)), "end")
    assert (game.to_move, legal(game)) == (0, [f"discard {card}" for card in nine.split()])
    assert play(game, "discard pebble.5").to_move == 0
    assert play(game, "discard pebble.2").to_move == 1
    assert (len(hand(game)), game.position()["discard_pile"]) == (7, ["pebble.5", "pebble.2"])


@rule("card.cost", "card.payment")
def test_a_cost_is_paid_in_full_first_power_then_cards():
    game = table([spell("rite", "play: gain 5", "2 power + 1 card")], seat(3, "rite pebble"))
    game.play("play rite")
    assert (power(game), reserve(game), legal(game)) == (1, 19, ["discard pebble"])
    game.play("discard pebble")
    assert (power(game), game.position()["discard_pile"]) == (6, ["pebble", "rite"])


@rule("card.payment")
def test_a_card_cannot_pay_for_itself_or_from_its_own_effects():
    rows = [spell("rite", "play: draw 2", "1 card"), spell("loan", "play: gain 5", 1)]
    assert legal(table(rows, seat(hand="rite"))) == legal(table(rows, seat(hand="loan"))) == ["end"]


@rule("card.stays", "card.enters")
def test_units_and_structures_stay_and_enter_ready():
    game = table([MILL, unit("cook", "activate: gain 2")], seat(hand="mill cook"))
    play(game, "play mill", "play cook", "activate cook", "activate mill", "end", "end")
    assert power(game) == 3
    assert [card["card"] for card in game.position()["players"][0]["in_play"]] == ["mill", "cook"]


@rule("card.spell", "card.resolve")
def test_a_spell_is_discarded_only_after_its_last_step():
    game = play(table([spell("rain", "play: place 1")], seat(hand="rain")), "play rain")
    assert game.position()["discard_pile"] == []
    game.play("place ford")
    assert (game.position()["discard_pile"], game.position()["players"][0]["in_play"]) == (["rain"], [])


@rule("card.resolve")
def test_a_spell_cannot_be_drawn_by_its_own_effect():
    game = table([spell("wish", "play: draw 1")], seat(hand="wish"), pile="", turns_left=1)
    assert hand(play(game, "play wish")) == []


@rule("card.activate", "card.once")
def test_activating_pays_exhausts_and_resolves_once_a_turn():
    game = table([unit("sage", "activate (1 power + 1 card): draw 2")], seat(2, "pebble", "sage"))
    play(game, "activate sage", "discard pebble")
    assert (power(game), exhausted(game), hand(game)) == (1, ["sage"], ["pebble.21", "pebble.22"])
    assert "activate sage" not in legal(game)
    assert "activate sage" in legal(play(game, "end", "end"))


@rule("card.once", "card.ready-again")
def test_effects_ready_a_card_once_a_turn_and_never_the_card_itself():
    game = table([MILL, BELL], seat(in_play="mill bell bell.2"))
    for _ in range(2):
        assert legal(play(game, "activate mill", "activate bell")) == ["ready mill"]
        assert legal(play(game, "ready mill", "activate mill", "activate bell.2")) == ["ready bell"]
        assert legal(play(game, "ready bell", "activate bell")) == ["ready bell.2"]
        assert legal(play(game, "ready bell.2", "activate bell.2"))[-1] == "end"
        play(game, "end", "end")
    assert power(game) == 4


@rule("card.continuous")
def test_lasting_effects_hold_only_in_play_and_only_for_their_owner():
    rows = [structure("library", "always: draw +2, hand limit +1"), unit("pebble", cost=99, copies=40)]
    game = play(table(rows, seat(hand="library"), rules=Rules(hand_limit=2)), "end", "end")
    assert len(hand(game)) == 2
    play(game, "play library", "end", "end")
    assert (len(hand(game, 0)), len(hand(game, 1))) == (4, 2)
    assert play(game, "end", "discard pebble.22").to_move == 1


@rule("card.continuous")
def test_a_guard_protects_only_its_owners_tokens_at_its_location():
    rows = [unit("dog", "always: guard here"), spell("gust", "play: remove 1")]
    seats = seat(hand="gust"), seat(in_play="dog@ford*"), seat()
    game = play(table(rows, *seats, ford=(1, 1, 1), tower=(0, 1, 0)), "play gust")
    assert legal(game) == ["remove ford 2", "remove tower 1"]


@rule("card.discount")
@pytest.mark.parametrize(("printed", "paid"), [(5, 2), (4, 1), (3, 1), (1, 1), (0, 0)])
@pytest.mark.parametrize("kind", ["unit", "structure", "spell", "place"])
def test_discounts_add_up_but_never_below_one(kind, printed, paid):
    rows = [
        leader("queen", f"always: {kind} cost -1"),
        structure("market", f"always: {kind} cost -2; activate (2): gain 0"),
        *[make(make.args[0], cost=printed) for make in (unit, structure, spell)],
        location("ford", cost=printed),
    ]
    moves = {name: f"play {name}" for name in ("unit", "structure", "spell")} | {"place": "place ford"}
    game = table(rows, seat(9, "unit structure spell", "market*", "queen"))
    costs = {name: 9 - power(play(game.copy(), move)) for name, move in moves.items()}
    assert costs == dict.fromkeys(moves, printed) | {kind: paid}
    assert moves[kind] in legal(table(rows, seat(paid, "unit structure spell", "market*", "queen")))


@rule("card.discount")
def test_a_discount_spares_card_costs_activations_and_its_own_card():
    rows = [unit("smith", "always: unit cost -2; activate (3): gain 0", 3), unit("ox", cost="3 + 1 card")]
    game = play(table(rows, seat(9, "smith ox pebble")), "play smith", "activate smith", "play ox")
    assert (power(game), legal(game)) == (2, ["discard pebble"])


@rule("card.station")
def test_a_unit_is_stationed_after_paying_and_before_its_effects():
    rows = [unit("scout", "play: place 2 here", "1 card")]
    game = table(rows, seat(hand="scout pebble"), field=FACE_DOWN)
    assert legal(play(game, "play scout", "discard pebble")) == ["station ford", "station tower"]
    game.play("station tower")
    assert (tokens(game, "tower"), game.position()["players"][0]["in_play"][0]["at"]) == ((2, 0), "tower")


@rule("card.station")
def test_a_stationed_unit_does_not_count_towards_control():
    game = table([unit("dog", "always: guard here")], seat(in_play="dog@ford"), ford=(1, 1))
    assert [score.locations for score in game.scores()] == [0, 0]


@rule("card.resolve")
def test_effects_go_in_order_one_token_at_a_time_as_far_as_they_can():
    game = table([spell("storm", "play: remove 3, ready 1, place 2, gain 9")], seat(15, "storm"), ford=(0, 1))
    assert legal(play(game, "play storm")) == ["remove ford 1"]
    assert legal(play(game, "remove ford 1")) == ["place ford", "place tower"]
    play(game, "place ford", "place tower")
    assert (power(game), reserve(game), tokens(game, "ford")) == (18, 0, (1, 0))


@rule("card.resolve")
def test_an_empty_reserve_gives_nothing():
    rows = [unit("scout", "activate: gain 1, place 1, place 1 here, draw 1")]
    game = play(table(rows, seat(1, in_play="scout@ford"), ford=(19, 0)), "activate scout")
    assert (power(game), tokens(game, "ford"), len(hand(game))) == (1, (19, 0), 1)


@rule("card.react", "card.react-timing")
def test_opponents_react_in_seat_order_from_the_mover_until_they_pass():
    seats = seat(in_play="owl owl.2"), seat(0, "spark", "owl.3"), seat(in_play="owl.4"), seat()
    game = play(table([OWL, SPARK], *seats, turn=1), "play spark")
    assert (game.to_move, legal(game), power(game, 1)) == (2, ["react owl.4", "pass"], 1)
    assert (play(game, "pass").to_move, legal(game)) == (0, ["react owl", "react owl.2", "pass"])
    assert legal(play(game, "react owl.2")) == ["react owl", "pass"]
    assert (play(game, "react owl").to_move, power(game, 0), legal(game)[-1]) == (1, 2, "end")
    assert exhausted(play(game, "end", "end")) == ["owl", "owl.2"]
    assert exhausted(play(game, "end")) == []


@rule("card.react-timing")
@pytest.mark.parametrize(
    ("moves", "reactions"),
    [
        (["play spark"], ["1 owl"]),
        (["place ford"], ["1 cat"]),
        (["activate sower", "place ford"], ["1 cat"]),
        (["activate scout"], ["1 cat"]),
        (["activate carter", "move ford tower"], []),
        (["activate thief", "remove ford 1"], ["1 dog"]),
        (["activate thief", "remove ford 2"], ["2 dog.2"]),
        (["play storm", "remove ford 1", "place ford"], ["1 owl", "1 cat", "1 dog"]),
        (["play mill"], []),
    ],
)
def test_each_trigger_is_met_only_by_its_own_kind_of_move(moves, reactions):
    rows = [
        OWL, SPARK, MILL,
        unit("cat", "react to place: gain 1"),
        unit("dog", "react to remove: gain 1", copies=2),
        unit("sower", "activate: place 1"),
        unit("scout", "activate: place 1 here"),
        unit("carter", "activate: move 1"),
        unit("thief", "activate: remove 1"),
        spell("storm", "play: remove 1, place 1"),
    ]  # fmt: skip
    me = seat(2, "spark storm mill", "sower scout@ford carter thief")
    game = play(table(rows, me, seat(in_play="owl cat dog"), seat(in_play="dog.2"), ford=(1, 1, 1)), *moves)
    offered = []
    while game.to_move:
        offered += [f"{game.to_move} {move.target}" for move in game.legal_moves()[:-1]]
        game.play("pass")
    assert offered == reactions


@rule("card.react-timing")
def test_a_reaction_is_paid_for_and_a_player_who_cannot_pay_is_skipped():
    rows = [SPARK, unit("owl", "react to spell (1 power + 1 card): draw 2")]
    for poor in (
        seat(0, "pebble", "owl"),
        seat(1, "", "owl"),
        seat(1, "pebble", "owl*"),
        seat(1, "owl pebble"),
    ):
        assert play(table(rows, seat(hand="spark"), poor), "play spark").to_move == 0
    game = table(rows, seat(hand="spark"), seat(1, "pebble", "owl"))
    play(game, "play spark", "react owl", "discard pebble")
    assert (game.to_move, power(game, 1), len(hand(game, 1))) == (0, 0, 2)


@rule("card.react-timing", "card.ready-again")
def test_a_readied_card_may_react_again_to_the_same_move():
    rows = [OWL, SPARK, unit("crow", "react to spell: ready 1", copies=2)]
    game = table(rows, seat(hand="spark"), seat(in_play="owl crow crow.2"))
    play(game, "play spark", "react owl", "react crow", "ready owl", "react owl", "react crow.2")
    assert (power(game, 1), legal(game)) == (2, ["ready crow"])


@rule("card.react-timing")
def test_reactions_and_upkeep_trigger_nothing():
    rows = [SPARK, unit("owl", "react to spell: place 1; upkeep: place 1")]
    rows.append(unit("cat", "react to place: gain 1", copies=2))
    game = table(rows, seat(0, "spark", "cat"), seat(in_play="owl"), seat(in_play="cat.2"))
    assert (play(game, "play spark", "react owl", "place ford").to_move, legal(game)[-1]) == (0, "end")
    assert (play(game, "end", "place ford").to_move, legal(game)[-1]) == (1, "end")


@rule("location.order", "location.opens")
def test_one_location_opens_as_each_round_begins():
    game = table([], seat(2), tower=FACE_DOWN, field=FACE_DOWN)
    assert legal(game) == ["place ford", "end"]
    assert [opened(play(game, "end")) for _ in range(4)] == [
        [True, False, False], [True, True, False], [True, True, False], [True, True, True],
    ]  # fmt: skip


@rule("location.opens", "end.trigger")
def test_all_locations_open_the_moment_the_end_is_triggered():
    rows = [spell("wish", "play: draw 1, place 1")]
    game = play(table(rows, seat(hand="wish"), pile="pebble", tower=FACE_DOWN, field=FACE_DOWN), "play wish")
    assert legal(game) == ["place ford", "place tower", "place field"]


@rule("location.place", "location.token")
def test_the_fee_comes_first_then_the_token_then_the_effect():
    rows = [location("ford", "place: gain 5", "2 power + 1 card")]
    game = play(table(rows, seat(2, "pebble"), ford=(18, 0)), "place ford")
    assert (tokens(game, "ford"), legal(game)) == ((18, 0), ["discard pebble"])
    game.play("discard pebble")
    assert (tokens(game, "ford"), power(game), reserve(game)) == ((19, 0), 1, 0)


@rule("location.token")
def test_a_free_location_still_needs_a_token_in_the_reserve():
    assert legal(table([location("ford")], seat(1), ford=(19, 0))) == ["place tower", "end"]


@rule("location.shift", "location.by-effect")
def test_effects_remove_move_and_place_without_fee_or_place_effect():
    rows = [spell("storm", "play: remove 1, move 1, place 1"), location("tower", "place: draw 1", 1)]
    game = table(rows, seat(1, "storm"), ford=(1, 2), field=FACE_DOWN)
    assert legal(play(game, "play storm", "remove ford 1")) == ["move ford tower"]
    play(game, "move ford tower", "place tower")
    assert (tokens(game, "ford"), tokens(game, "tower")) == ((0, 1), (2, 0))
    assert (power(game), hand(game), power(game, 1), reserve(game, 1)) == (1, [], 0, 19)


@rule("location.control")
@pytest.mark.parametrize(
    ("held", "points"),
    [((0, 0, 0), [0, 0, 0]), ((0, 0, 1), [0, 0, 6]), ((2, 2, 1), [0, 0, 0]), ((2, 3, 2), [0, 6, 0])],
)
def test_the_most_tokens_control_a_location(held, points):
    assert [score.locations for score in table([], *[seat()] * 3, ford=held).scores()] == points


@rule("end.trigger", "end.last-turns")
@pytest.mark.parametrize(("turn", "rest"), [(0, [1, 2, 0, 1]), (1, [2, 0, 1, 2]), (2, [0, 1, 2, 0])])
def test_the_last_card_gives_everyone_one_more_turn(turn, rest):
    game = play(table([], *[seat()] * 3, pile="pebble", turn=turn), "end")
    assert game.position()["turns_left"] == 3
    assert end_turns(game) == rest
    assert (game.to_move, game.legal_moves(), game.view(0).legal_moves()) == (None, [], [])


@rule("end.last-turns")
def test_a_last_card_drawn_in_a_reaction_counts_from_the_turn_in_progress():
    rows = [SPARK, unit("owl", "react to spell: draw 1")]
    game = table(rows, seat(hand="spark"), seat(in_play="owl"), pile="pebble")
    assert end_turns(play(game, "play spark", "react owl")) == [0, 1, 0]


@rule("end.last-turns", "end.reshuffle")
def test_discards_are_reshuffled_and_running_out_again_changes_nothing():
    game = play(table([], pile="pebble", discards="pebble.2 pebble.3"), "end")
    assert (game.position()["draw_pile"], len(game.position()["discard_pile"])) == ([], 2)
    assert end_turns(game) == [1, 0, 1]
    assert sorted(hand(game, 0) + hand(game, 1)) == ["pebble", "pebble.2", "pebble.3"]


@rule("end.reshuffle")
def test_a_reshuffle_follows_the_seed():
    discards = " ".join(f"pebble.{n}" for n in range(2, 12))
    piles = [
        play(table([], pile="", turns_left=1, discards=discards, seed=seed), "end").position()["draw_pile"]
        for seed in (1, 1, 2)
    ]
    assert piles[0] == piles[1] != piles[2]


@rule("end.reshuffle-when")
def test_at_most_one_reshuffle_a_turn_and_an_empty_one_does_not_count():
    rows = [spell("wish", "play: draw 1", copies=3)]
    game = table(rows, seat(hand="wish wish.2"), pile="", turns_left=1)
    assert hand(play(game, "play wish")) == ["wish.2"]
    assert hand(play(game, "play wish.2")) == ["wish"]
    assert hand(play(game, "play wish")) == []
    assert len(hand(play(game, "end"), 1)) == 1


@rule("score.sum", "score.what-counts")
@pytest.mark.parametrize(("thing", "bonus"), [("unit", 6), ("structure", 3), ("location", 3)])
def test_the_score_is_cards_in_play_locations_and_the_leader(thing, bonus):
    rows = [
        leader("queen", f"score: 3 per {thing}", points=50),
        unit("ox", points=2, copies=3),
        structure("barn", points=5),
        spell("spark", "play: gain 1", points=9),
    ]
    me = seat(hand="spark ox.3", in_play="ox ox.2* barn", leader="queen")
    game = play(table(rows, me, ford=(2, 1), tower=(1, 2)), "play spark", "end", "end")
    mine = game.scores()[0]
    assert (mine.cards, mine.locations, mine.leader, mine.total) == (9, 6, bonus, 15 + bonus)
    assert (game.scores()[1].total, game.winners()) == (4, [0])


@rule("score.tie")
def test_players_tied_for_the_highest_total_share_the_win():
    seats = seat(9, in_play="ox"), seat(), seat()
    assert table([unit("ox", points=6)], *seats, ford=(0, 0, 1), tower=(0, 1, 0)).winners() == [0, 2]


@rule("table.secrets")
def test_a_view_shows_your_hand_and_only_the_sizes_of_the_rest():
    game = table([SPARK], seat(1, "pebble"), seat(2, "spark spark.2"), discards="pebble.2", tower=FACE_DOWN)
    view = game.view(0)
    assert [card.id for card in (*view.hand, *view.discards)] == ["pebble", "pebble.2"]
    assert [(p.hand_size, p.power, p.reserve) for p in view.players] == [(1, 1, 19), (2, 2, 18)]
    assert (view.pile_size, view.locations[1], game.view(None).hand) == (20, None, ())
    game.play("end")
    drawn = [[e.card and e.card.id for e in game.events(n) if e.kind == "drew"] for n in (0, 1, None)]
    assert drawn == [[None], ["pebble.21"], [None]]
