import re

import pytest

from evenfall import Game, Rules
from evenfall.bots import GreedyBot
from evenfall.bots.effort import move_cost
from evenfall.bots.playout import finish
from evenfall.bots.prices import price_book_for
from evenfall.cards import parse_cards, shipped_cards
from evenfall.engine import CardSet, apply, scores, view_of

from .tables import CARDS, SHEET, SHORT, choice, duels, played, table, take_turn, win_rate


@pytest.mark.parametrize("name", ["greedy", "builder", "conqueror"])
def test_it_beats_random(name):
    assert win_rate(name, "random", 50) >= 0.95


def test_builder_scores_by_cards_and_conqueror_by_locations():
    cards = locations = wins = 0
    for game, seat in duels("builder", "conqueror", 50):
        builder, conqueror = game.scores()[seat], game.scores()[1 - seat]
        cards += builder.cards - conqueror.cards
        locations += conqueror.locations - builder.locations
        wins += game.winners() == [seat]
    assert cards > 400 and locations > 400
    assert 30 < wins < 70


def test_income_early_and_points_late():
    assert choice("greedy", table(["shrine", "farmer"], 3)) == "play farmer"
    assert choice("greedy", table(["shrine", "farmer"], 3, turns_left=0)) == "play shrine"


def test_it_reads_abilities_and_not_ids():
    swapped = re.sub(
        "^(farmer|shrine)", lambda id: {"farmer": "shrine"}.get(id[0], "farmer"), SHEET, flags=re.M
    )
    assert choice("greedy", table(["shrine", "farmer"], 3, cards=parse_cards(swapped))) == "play shrine"


def test_it_keeps_its_head_when_everything_scores_fifty_times_as_much():
    rich = CardSet(design._replace(points=50 * design.points) for design in CARDS.designs)
    assert choice("greedy", table(["shrine", "farmer"], 3, cards=rich)) == "play farmer"
    assert choice("greedy", table(power=4, sites={"peak": (16, 17), "hill": (0, 0)}, cards=rich)) == "end"


def test_it_shuns_a_location_that_would_take_its_every_card():
    def first_move(ability):
        cards = parse_cards(SHEET + "trap,location,1,Trap,3 power,9," + ability + "\n")
        return choice("greedy", table(power=16, sites={"trap": (0, 0)}, cards=cards))

    assert (first_move("upkeep: gain 1"), first_move("upkeep: discard 1")) == ("place trap", "end")


def test_the_last_power_buys_the_most_points():
    # The Giant is the best single buy, but two Shrines bring more.
    game = table(["giant", "shrine", "shrine.2"], 6, turns_left=0)
    take_turn("greedy", game)
    assert game.scores()[0].cards == 8


def test_the_last_turn_spends_cards_too():
    game = table(["march", "giant"], 4, sites={"grove": (0, 0)}, turns_left=0)
    take_turn("greedy", game)
    assert game.scores()[0].locations == 4
    game = table(["porter", "omen"], 1, turns_left=0)
    take_turn("greedy", game)
    assert game.scores()[0].cards == 2


def test_it_contests_what_it_can_win():
    game = table(power=6, sites={"keep": (0, 4), "hill": (0, 2)}, turns_left=0)
    assert take_turn("greedy", game) == ["place hill"] * 3 + ["end"]


def test_it_adds_nothing_to_a_safe_lead():
    assert choice("greedy", table(power=6, sites={"keep": (2, 0)}, turns_left=0)) == "end"


def test_it_removes_the_tokens_that_matter():
    game = table(["storm"], 3, sites={"peak": (0, 8), "keep": (1, 3)}, turns_left=0)
    assert take_turn("greedy", game) == ["play storm"] + ["remove keep 1"] * 3 + ["end"]


def test_it_wastes_no_removal_on_guarded_tokens():
    knight = {"card": "knight", "at": "keep"}
    assert (
        choice("greedy", table(["storm"], 3, sites={"keep": (1, 3)}, turns_left=0, rivals=[[knight]]))
        == "end"
    )


def test_it_keeps_its_last_tokens_until_the_last_turn():
    sites = {"peak": (16, 17), "hill": (0, 0)}
    assert choice("greedy", table(power=4, sites=sites)) == "end"
    assert choice("greedy", table(power=4, sites=sites, turns_left=0)) == "place hill"


def test_it_never_goes_broke_in_long_games():
    for seed in range(4):
        state = Game(2, seed, CARDS).view(0).sample(seed)
        while state.turns_left is None:
            apply(state, GreedyBot().choose(view_of(state, state.actor)))
            assert all(player.power + player.reserve for player in state.players)


def test_it_reacts():
    game = table(["gift"], rivals=[["tower"]])
    game.play("play gift")
    assert choice("greedy", game) == "react tower"


def test_it_discards_its_worst_card():
    game = table(["mill", "poet", "farmer"], rules=Rules(hand_limit=2))
    game.play("end")
    assert choice("greedy", game) == "discard poet"


def test_a_face_down_location_may_come_first_in_the_row():
    assert (
        choice("greedy", table(power=2, sites={"peak": None, "hill": (0, 0)}, turns_left=0)) == "place hill"
    )


def test_rate_lists_every_move_with_its_own_choice_first():
    game, bot = Game(3, 4, CARDS, SHORT), GreedyBot()
    while not game.is_over:
        view = game.view(game.to_move)
        rated = bot.rate(view)
        assert sorted(rated) == sorted(view.legal)
        assert list(rated.values()) == sorted(rated.values(), reverse=True)
        assert next(iter(rated)) == bot.choose(view)
        assert rated.get("end", 0) == rated.get("pass", 0) == 0
        game.play(bot.choose(view))


@pytest.mark.parametrize("seed", range(3))
def test_a_playout_is_what_greedy_would_play_from_views(seed):
    state = Game(3, seed, CARDS, SHORT).view(0).sample(seed)
    by_views = state.copy()
    while by_views.legal:
        apply(by_views, GreedyBot().choose(view_of(by_views, by_views.actor)))
    finish(state, price_book_for(CARDS, GreedyBot().style))
    assert state.to_move is None
    assert (scores(state), state.discards) == (scores(by_views), by_views.discards)


def test_the_styles_play_different_games():
    assert len({played([name] * 2, 1).moves for name in ("greedy", "builder", "conqueror")}) == 3


def with_cards(*rows):
    return parse_cards(SHEET + "".join(row + "\n" for row in rows))


def closing_table(share, pile):
    """The Fair opened at a pile of 20 and closes at `share`. The rival has a token there."""
    cards = with_cards(f"fair,location,1,Fair,3 power,6,always: closes at {share}% of the pile")
    position = table(power=6, sites={"fair": (0, 1)}, cards=cards).position()
    position["draw_pile"] = position["draw_pile"][:pile]
    position["marks"]["openings"]["fair"]["pile"] = 20
    return Game.from_position(position, cards)


def test_it_waits_for_its_last_turn_before_a_location_closes():
    assert take_turn("greedy", closing_table(10, pile=15)) == ["end"]
    assert take_turn("greedy", closing_table(75, pile=15)) == ["place fair"] * 2 + ["end"]


@pytest.mark.parametrize(
    "ability", ["score: 3 per unit", "when a round begins: the controller (gain 3 points)"]
)
def test_a_location_is_worth_its_clauses_too(ability):
    cards = with_cards("bare,location,1,Bare,2 power,9,", f"rich,location,1,Rich,2 power,9,{ability}")
    game = table(power=2, sites={"bare": (0, 0), "rich": (0, 0)}, cards=cards)
    rated = GreedyBot().rate(game.view(0))
    assert rated["place rich"] > rated["place bare"]


def test_it_takes_the_option_that_the_table_calls_for():
    cards = with_cards("thief,spell,1,Thief,,0,play: remove 2 or gain 1 point")
    scores = []
    for tokens in ((1, 2), (1, 0)):
        game = table(["thief"], sites={"keep": tokens}, turns_left=0, cards=cards)
        take_turn("greedy", game)
        scores.append(game.scores()[0])
    assert [(score.cards, score.locations) for score in scores] == [
        (0, cards["keep"].points),
        (1, cards["keep"].points),
    ]


def test_it_reads_a_condition_off_the_table():
    cards = with_cards("rally,spell,1,Rally,1 power,0,play: place 3 if fewest tokens else discard 1")
    moves = [
        choice("greedy", table(["rally"], 1, sites={"keep": (0, 2), "hill": own}, turns_left=0, cards=cards))
        for own in ((0, 0), (3, 0))
    ]
    assert moves == ["play rally", "end"]


def test_it_works_towards_its_leader_s_condition():
    def first_move(thing):
        sheet = re.sub(r"(?m)^banker,.*", f"banker,leader,1,Banker,,0,score: 9 if most {thing}", SHEET)
        cards = parse_cards(sheet + "hut,structure,1,Hut,2 power,2,\nhand,unit,1,Hand,2 power,2,\n")
        return choice("greedy", table(["hut", "hand"], 2, turns_left=0, cards=cards))

    assert (first_move("units"), first_move("structures")) == ("play hand", "play hut")


def test_a_set_costs_more_the_more_of_it_must_be_tried():
    plain, shipped, example = [move_cost(shipped_cards(name)) for name in ("first", "evenfall", "example")]
    assert plain == 1 and shipped <= 2 and example > 10
