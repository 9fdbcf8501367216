"""A report's opening sentences claim no more than its figures show."""

import pytest

from evenfall import InputError
from evenfall.playtest import compare, impact, simulate, sweep

from .sets import GIANT, HEADER, LEADERS, LOCATIONS, MIXED, TWINS, cards, quickly

UNPAYABLE = "moon,structure,4,Moon,99,9,\n"


def opening(report):
    return " ".join(finding.say("en") for finding in report.findings)


def test_a_comparison_tells_what_became_of_the_changed_card():
    dear = MIXED + GIANT.replace(",1,15", ",99,15")
    report = compare(games=300, variant_cards=cards(MIXED, GIANT), **quickly(dear, bots="greedy"))
    worth, used = report["worth.giant"], report["used.giant"]
    assert worth.verdict == used.verdict == "changed"
    assert worth.before < 0.05 and worth.after > 0.15
    assert used.before == 0 and used.after > 0.8
    assert "What drawing Giant adds" in opening(report)
    assert [figure.name for figure in report.section("worth")] == ["giant"]


def test_watching_a_card_does_not_change_the_games():
    report = compare(games=40, variant_cards=cards(MIXED.replace("Wall,3,3", "Wall,1,3")), **quickly())
    assert report["decisions"].before == simulate(games=40, **quickly())["decisions"].value


def test_a_comparison_does_not_vouch_for_new_cards_or_list_them_all():
    report = compare(games=10, variant_cards=cards(TWINS, GIANT, UNPAYABLE), **quickly())
    assert "does not tell whether a new card is too strong" in opening(report)
    assert "and 2 more" in report.summary().say("en")
    assert "10 games can show only very large effects" in opening(report)


def test_unpaired_games_are_not_called_paired():
    text = compare(games=4, variant_seed=1, **quickly()).text()
    assert "different deals" in text and "with and without" not in text


def test_a_card_that_nobody_plays_is_named_whatever_its_verdict():
    assert "Never played: Moon." in opening(simulate(games=50, **quickly(MIXED + UNPAYABLE)))
    assert "written on them: Moon." in opening(impact(games=90, **quickly(MIXED + UNPAYABLE)))


def test_the_only_design_of_a_kind_is_not_vouched_for():
    sheet = MIXED.replace(LEADERS, "chief,leader,4,Chief,,0,upkeep: gain 3\n")
    assert "says nothing: Chief." in opening(impact(games=12, **quickly(sheet)))


def test_silence_on_wide_intervals_is_qualified():
    assert "could go unseen" in opening(simulate(games=200, **quickly()))


def test_nobody_runs_away_with_games_that_are_all_tied():
    sheet = HEADER + LEADERS + LOCATIONS.replace(",2,4,", ",2,0,") + "blank,unit,30,,1,0,\n"
    said = opening(simulate(games=60, **quickly(sheet)))
    assert "shared win" in said and "stays ahead" not in said


@pytest.mark.parametrize("number", ["ember.points", "chief-0.points", "chief-0.cost"])
def test_a_number_that_never_counts_is_not_swept(number):
    with pytest.raises(InputError, match="cannot change the game"):
        sweep(number, [1, 2], games=2, **quickly())


def test_a_location_is_not_ranked_among_the_cards_and_a_slight_difference_is_called_so():
    report = impact(games=12, **quickly())
    effects = {"hill-0": 0.2, "wall": 0.1, "owl": 0.02}
    report.cards = [
        figure._replace(value=effects[figure.name], verdict="strong")
        for name in effects
        for figure in report.cards
        if figure.name == name
    ]
    stronger, location, slight, *_ = (finding.say("en") for finding in report.findings)
    assert stronger.endswith(": Wall (+10.0), Owl (+2.0).")
    assert location.startswith("A token decides more") and "hill-0" in location
    assert slight.startswith("One of these differences is probably under 3.0 points")
