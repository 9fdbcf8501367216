"""The coach's work is bounded in simulated moves, is about the person, and copes with every card form."""

from itertools import islice, pairwise

import pytest

from evenfall import Game, InputError, Rules
from evenfall.bots import GreedyBot, LearnedBot, search
from evenfall.bots.learning.brain import Brain
from evenfall.cards import shipped_cards
from evenfall.engine import Move
from evenfall.explore import chances, futures, hint, rank_moves, review
from evenfall.explore.accounts import LUCK, OWN_PLAY, RIVALS_PLAY, account
from evenfall.explore.hints import reason_for
from evenfall.explore.odds import spot_of
from evenfall.i18n import LANGUAGES
from evenfall.match import Match
from evenfall.parts.review.chart import chart_values
from evenfall.text import move_phrase

from ..engine import chance
from ..engine.tables import cards, play, seat, spell, table, unit
from ..table.driving import ANA, BOT, do, words
from .games import ROWS, finished, last_turn
from .pages import exploring


@pytest.fixture
def simulated(monkeypatch):
    """The moves that futures make, as they make them."""
    moves, apply = [], futures.apply
    monkeypatch.setattr(futures, "apply", lambda state, move: (moves.append(move), apply(state, move)))
    return moves


@pytest.fixture(scope="module")
def full_game():
    game, bot = Game(2, 1), GreedyBot()
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def test_a_review_shows_the_whole_curve_before_it_plays_a_move(full_game, simulated):
    first = next(filter(None, review.steps(full_game)))
    assert not simulated
    assert (first.points[0].ply, first.points[-1].ply, first.futures) == (0, len(full_game.moves), 0)


@pytest.mark.parametrize("is_judged", [False, True])
def test_a_review_keeps_to_its_budget_and_can_stop_at_any_step(is_judged, full_game, simulated, monkeypatch):
    tried, leads_after = [], Brain.leads_after
    monkeypatch.setattr(Brain, "knows", lambda *game: is_judged)
    monkeypatch.setattr(Brain, "leads_after", lambda *asked: (tried.extend(asked[2]), leads_after(*asked))[1])
    counts = [len(simulated) for _ in review.steps(full_game, effort=0.5)]
    assert 15_000 < counts[-1] + 2 * len(tried) < 130_000  # the budget is 115,000
    assert max(after - before for before, after in pairwise(counts)) <= 51


def test_the_same_seed_gives_the_same_review():
    first, second = (review(finished(bot="random"), effort=0.03, seed=4) for _ in range(2))
    assert (first.points, first.turning_points) == (second.points, second.turning_points)


def test_what_if_ranks_a_full_games_first_moves_only_when_asked(monkeypatch):
    monkeypatch.setattr("evenfall.parts.jobs.Jobs.start", lambda *arguments: None)
    page = exploring(Game(2, 1), futures=400)
    assert 20 <= page.runs.get("chances").futures < 100
    assert "Rank the moves" in words(page)
    assert do(page, "more", "ranking").runs.get("ranking").futures == 25


def test_what_if_only_appraises_a_game_whose_futures_are_very_long(simulated):
    page = exploring(Game(2, 1, cards(*ROWS, *(unit(f"sand-{n}", copies=90) for n in range(9)))), futures=400)
    assert not simulated
    assert "A first look" in words(page) and "50%" in words(page) and "Play it out" in words(page)


def test_a_long_games_chart_begins_before_the_game_is_replayed(full_game, monkeypatch):
    monkeypatch.setattr("evenfall.explore.reviews._MOVES_A_CHART", 100)
    first = next(filter(None, review.steps(full_game)))
    assert 50 < first.points[-1].ply <= 100


def test_moves_are_listed_best_first_while_they_are_still_being_ranked():
    page = exploring(last_turn())
    page.runs.get("ranking").is_running = True
    html = page.table.html(None, page.runs.get("ranking"))
    assert html.split('id="ranking"')[1].split('data-move="')[1].startswith("place ford")
    assert "a lead is less safe" in words(page)


@pytest.mark.parametrize(
    ("game", "most"),
    [
        (lambda: Game(2, 1, rules=Rules(draw=999, hand_limit=999)), search.HARD // 10),
        (lambda: Game(2, 1, shipped_cards("example"), Rules(income=1)), search.HARD // 10),
    ],
)
def test_a_hint_simulates_fewer_moves_where_each_is_slow(game, most, monkeypatch):
    budgets = []
    monkeypatch.setattr(search, "_candidates", lambda view: list(view.legal[-2:]))
    monkeypatch.setattr(search._Race, "run", lambda race, budget: (budgets.append(budget), race.default)[1])
    game = game()
    hint(game.view(game.to_move))
    assert 0 < budgets[0] <= most


def test_the_persons_turning_points_and_chart_come_first():
    game = table([unit("gem", points=5), unit("crown", points=9)], seat(0, "gem"), seat(0, "crown"),
                 turns_left=1, pile="")  # fmt: skip
    match = Match(play(game, "play gem", "end", "end"), [BOT, ANA._replace(colour=2)])
    result = review(Match.from_save(match.to_save()).game, effort=0.2)
    assert next((point.seat, point.better) for point in result.turning_points) == (1, "play crown")
    assert [(lane.seat, lane.is_main) for lane in chart_values(match, result)["lanes"]] == [
        (1, True),
        (0, False),
    ]
    with pytest.raises(InputError, match="seat"):
        review(game, seats=[2])


def test_a_game_that_swings_back_and_forth_is_accounted_for_within_100_points():
    """Luck takes away 40 points five times, and play wins them back each time."""
    rows, causes = [[0.5, *[0.1, 0.5] * 5, 1.0]] * 2, [*[LUCK, OWN_PLAY] * 5, RIVALS_PLAY]
    parts = account(rows, causes, 0.5)
    assert -1 < parts.luck.value < -0.3 and 0.3 < parts.own_play.value < 1
    assert sum(part.value for part in parts) == pytest.approx(0.5)


def test_a_lead_is_appraised_higher_the_nearer_the_end():
    def appraised(pile):
        rows = [unit("statue", points=15), unit("pebble", copies=40)]
        ids = " ".join(f"pebble.{number}" for number in range(2, pile))
        return LearnedBot().brain.appraise(
            spot_of(table(rows, seat(), seat(in_play="statue"), pile=ids)).state
        )

    assert 0.5 < appraised(40)[1] < appraised(6)[1] < 1
    assert sum(appraised(6)) == pytest.approx(1)


def test_control_that_tokens_alone_do_not_show_counts_in_chances_and_reasons():
    rows = [unit("judge", "always: wins ties")]
    game = table(rows, seat(2, in_play="judge"), seat(), ford=(0, 1), turns_left=0, pile="")
    assert "gives you control of Ford" in reason_for(game.view(0), Move("place ford")).say("en")
    assert chances(play(game, "place ford", "end"), futures=1).locations[0][0].value == 1


def test_like_cards_of_different_players_are_different_targets():
    rows = [spell("doom", "play: destroy 1 unit"), unit("gem", points=3, copies=3)]
    game = table(rows, seat(0, "doom"), seat(in_play="gem gem.2"), seat(in_play="gem.3"), turns_left=0)
    ranked = rank_moves(play(game, "play doom"), futures=1).moves
    assert {one.move for one in ranked} == {"destroy gem", "destroy gem.3"}
    assert "rival's Gem out of play" in reason_for(game.view(0), Move("destroy gem")).say("en")


@pytest.mark.parametrize("seed", range(chance.NESTED, chance.NESTED + 3))
def test_every_move_of_every_form_has_a_reason_and_words(seed):
    for game in islice(chance.decisions(chance.random_game(seed), seed), 0, 40, 4):
        if not game.is_over:
            view, names = game.view(game.to_move), "ABCDEF"
            for move in view.legal[:3]:
                for lang in LANGUAGES:
                    assert reason_for(view, move).say(lang).endswith(".")
                    assert move_phrase(move, view.cards, names, view).say(lang)


def test_a_game_with_the_example_cards_is_reviewed():
    game = chance.finished(Game(2, 1, shipped_cards("example"), Rules(pile_per_player=2)), 1)
    result = review(game, effort=0.01)
    assert [wins.value > 0 for wins in result.points[-1].wins] == [seat in game.winners() for seat in (0, 1)]
    assert all(point.gain.is_clear for point in result.turning_points)
