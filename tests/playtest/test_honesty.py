"""The statistics fool nobody. Every run is seeded, so none of these fails by chance."""

import random

import pytest
from scipy import stats

from evenfall.playtest import compare, impact, intervals
from evenfall.playtest.tally import summed

from . import studies
from .sets import DUD, GIANT, HEADER, LEADERS, LOCATIONS, MIXED, TWINS, cards, quickly


def no_more_than_one_in_twenty(record):
    return stats.binomtest(record.alarms, record.runs, 0.05, alternative="greater").pvalue > 0.05


def sums_of(rows):
    return summed({("x", "x"): row} for row in rows)["x", "x"]


def test_a_set_compared_with_itself_raises_no_more_alarms_than_stated():
    record = studies.comparing_a_set_with_itself(30, games=40, **quickly())
    assert no_more_than_one_in_twenty(record)
    assert 0.93 < record.coverage < 0.99


def test_intervals_cover_the_long_run_as_often_as_they_claim():
    record = studies.estimating_a_long_run(30, games=40, long_run=1500, **quickly())
    assert 0.93 < record.coverage < 0.99


def test_equal_cards_are_not_told_apart():
    record = studies.weighing_equal_cards(20, games=60, **quickly(TWINS))
    assert no_more_than_one_in_twenty(record)
    assert record.coverage > 0.94


@pytest.mark.parametrize("bots", ["random", "greedy"])
def test_a_planted_giant_comes_first_and_a_planted_dud_is_not_strong(bots):
    report = impact(games=450, **quickly(MIXED + GIANT + DUD, bots=bots))
    assert (report.cards[0].name, report.cards[0].verdict) == ("giant", "strong")
    assert report["dud"].verdict != "strong" and report["dud"].value < 0.03


def test_a_planted_leader_is_strong_and_drags_no_other_down():
    report = impact(games=400, **quickly(TWINS + "queen,leader,1,,,0,upkeep: gain 3; score: 5 per unit\n"))
    assert report.cards[0].name == "queen" and report["queen"].verdict == "strong"
    assert all(report[f"chief-{n}"].verdict != "weak" for n in range(4))


def test_a_token_on_a_planted_location_is_strong():
    prize = "peak,location,1,,99,40,\n"
    report = impact(games=450, **quickly(TWINS + prize))
    assert report.cards[0].name == "peak" and report["peak"].verdict == "strong"


def test_a_card_gets_no_credit_for_being_drawn_by_whoever_is_winning():
    """One Leader draws most of the pile and always wins, so most drawers of any card win."""
    leaders = (
        "glutton,leader,1,,,0,upkeep: gain 9; always: draw +4; score: 50 per unit\nchief,leader,1,,,0,\n"
    )
    sheet = HEADER + leaders + LOCATIONS + "".join(f"twin-{n},unit,8,,1,1,\n" for n in range(4))
    report = impact(games=300, **quickly(sheet, rules=None))
    assert report["glutton"].value > 0.4
    for name in (f"twin-{n}" for n in range(4)):
        before_the_median = intervals.ratio(report.tally.sums["worth", name])
        assert abs(before_the_median.value) < 0.03


def test_only_a_planted_pair_is_linked():
    leader = "shepherd,leader,1,,,0,upkeep: gain 3; score: 6 per structure\n"
    report = impact(games=900, **quickly(TWINS + leader + "barn,structure,4,,2,2,\n", bots="greedy"))
    assert [set(edge) for edge in report.graph().edges] == [{"shepherd", "barn"}]


def test_two_strong_cards_that_only_add_up_are_not_linked():
    sheet = HEADER + LEADERS + LOCATIONS + "".join(f"gem-{n},unit,4,,0,{n * n},\n" for n in range(8))
    assert impact(players=4, games=450, **quickly(sheet, bots="greedy")).pairs == []


def test_a_few_games_that_agree_prove_no_equivalence():
    """The changed card is too dear to play, so every pair of games is the same."""
    before, after = (MIXED + f"relic,structure,1,,99,{points},\n" for points in (1, 2))
    few, many = (compare(games=games, variant_cards=cards(after), **quickly(before)) for games in (10, 400))
    assert {figure.value for figure in few.metrics} == {0}
    assert {figure.verdict for figure in few.metrics} == {"inconclusive"}
    assert {figure.verdict for figure in many.metrics} == {"equivalent"}


def test_the_games_said_to_be_needed_settle_the_verdict():
    change = {"variant_rules": {"starting_power": 4}, **quickly()}
    first = compare(games=30, **change)["score_cards"]
    assert first.verdict == "inconclusive" and first.games_needed > 30
    assert compare(games=first.games_needed, seed=1, **change)["score_cards"].verdict != "inconclusive"


def test_a_mean_and_a_paired_difference_agree_with_scipy():
    rng = random.Random(1)
    before = [rng.randrange(50) for _ in range(25)]
    after = [value + rng.randrange(-3, 6) for value in before]
    mean = intervals.ratio(sums_of((value, 1) for value in before))
    assert mean.interval == pytest.approx(tuple(stats.ttest_1samp(before, 0).confidence_interval()))
    change = intervals.difference(sums_of((old, 1, new, 1) for old, new in zip(before, after, strict=True)))
    expected = stats.ttest_rel(after, before)
    assert (*change.interval, change.p_value()) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )


@pytest.mark.parametrize("wins", [0, 37, 200])
def test_a_win_rate_agrees_with_scipys_wilson_interval(wins):
    share = intervals.ratio(sums_of((int(game < wins), 1) for game in range(200)))
    expected = stats.binomtest(wins, 200).proportion_ci(method="wilson")
    assert intervals.share_interval(share) == pytest.approx(tuple(expected), abs=0.0005)


def test_readings_from_one_game_do_not_count_as_many():
    """Fifty turns that always go alike are one observation."""
    alone, together = (sums_of((size * (game % 4 == 0), size) for game in range(100)) for size in (1, 50))
    assert intervals.ratio(together) == pytest.approx(intervals.ratio(alone))


@pytest.mark.parametrize("points", [2, 200])
def test_a_margin_of_score_grows_with_the_sets_points(points):
    sheet = HEADER + LEADERS + LOCATIONS + f"gem,unit,32,,1,{points},\n"
    report = compare(games=20, variant_rules={"income": 1}, **quickly(sheet))
    cards_score, leader_score = report["score_cards"], report["score_leader"]
    assert cards_score.margin == pytest.approx(1 if points == 2 else cards_score.before / 20)
    assert (leader_score.before, leader_score.margin) == (0, 1)
