"""What the three questions report, checked against games replayed through `Game`."""

import csv
import io
from itertools import pairwise
from statistics import mean

import pytest

from evenfall import InputError, Rules
from evenfall.i18n import LANGUAGES
from evenfall.playtest import compare, impact, simulate, sweep
from evenfall.playtest.sweeps import parse_sweep

from .sets import DUD, GIANT, HEADER, LEADERS, LOCATIONS, MIXED, cards, quickly


@pytest.fixture(scope="module")
def report():
    sheet = MIXED.replace("chief-0,leader,1,,,0,upkeep: gain 3", "chief-0,leader,1,,,0,").replace(
        ",2,4,", ",1,4,"
    )
    return simulate(players=3, games=30, **quickly(sheet, rules=Rules(pile_per_player=6, tokens=4)))


@pytest.fixture(scope="module")
def games(report):
    return [report.game(number) for number in range(report.games)]


def share(game, seat):
    return (seat in game.winners()) / len(game.winners())


def tables_at(game, kind):
    return [moment.view(None) for moment in game.moments() if moment.event.kind == kind]


def test_wins_length_and_score_are_those_of_the_games(report, games):
    totals = [sorted(score.total for score in game.scores()) for game in games]
    assert any(len(game.winners()) > 1 for game in games)
    expected = {
        "seat.0": mean(share(game, 0) for game in games),
        "seat.2": mean(share(game, 2) for game in games),
        "last_mover_edge": mean(share(game, game.view(None).turn) for game in games) - 1 / 3,
        "rounds": mean(game.view(None).round for game in games),
        "decisions": mean(len(game.moves) for game in games),
        "score_locations": mean(score.locations for game in games for score in game.scores()),
        "winner_score": mean(total[-1] for total in totals),
        "winning_margin": mean(total[-1] - total[-2] for total in totals),
        "shared_wins": mean(len(game.winners()) > 1 for game in games),
        "tied_locations": mean(
            0 < max(row) == sorted(row)[-2] for game in games for row in game.view(None).tokens
        ),
        "chief-1": mean(
            share(game, seat)
            for game in games
            for seat, player in enumerate(game.view(None).players)
            if player.leader.id == "chief-1"
        ),
    }
    assert {name: report[name].value for name in expected} == pytest.approx(expected)
    assert sum(
        report[f"winner_{source}"].value for source in ("cards", "locations", "leader")
    ) == pytest.approx(1)
    assert report.data()["decisions"] == sum(len(game.moves) for game in games)


def test_the_race_is_judged_at_the_end_of_each_round(report, games):
    changes, comebacks = [], []
    for game in games:
        ends = [table for table in tables_at(game, "ended")[:-1] if table.turn == 2]
        standings = [[score.total for score in table.scores()] for table in (*ends, game.view(None))]
        leaders = [totals.index(max(totals)) for totals in standings if totals.count(max(totals)) == 1]
        changes.append(sum(old != new for old, new in pairwise(leaders)))
        halfway = standings[len(standings) // 2 - 1]
        comebacks.append(sum(share(game, seat) for seat in range(3) if halfway[seat] < max(halfway)))
    assert 0 < report["lead_changes"].value == pytest.approx(mean(changes))
    assert 0 < report["comebacks"].value == pytest.approx(mean(comebacks))


def test_stalls_are_counted(report, games):
    idle, broke = [], 0
    for game in games:
        starts = [moment for moment in game.moments() if moment.event.kind == "main"]
        idle += [moment.view(moment.state.turn).sample().legal == ("end",) for moment in starts]
        ends = tables_at(game, "ended")
        broke += len({table.turn for table in ends if sum(row[table.turn] for row in table.tokens) == 4})
    assert 0 < report["idle_turns"].value == pytest.approx(mean(idle))
    assert 0 < report["broke_players"].value == pytest.approx(broke / 90)


def test_an_extreme_game_can_be_replayed(report, games):
    number, decisions = report.extremes["longest"]
    assert decisions == len(games[number].moves) == max(len(game.moves) for game in games)
    assert report.extremes["shortest"][1] == min(len(game.moves) for game in games)


def test_bots_rotate_through_the_seats():
    data = simulate(games=60, **quickly(bots="greedy,random")).data()
    greedy, other = data["bots"]
    assert (greedy["name"], other["name"]) == ("greedy", "random") and greedy["low"] > 0.7
    assert all(0.35 < seat["win_rate"] < 0.65 for seat in data["seats"])


def test_the_report_opens_with_what_is_wrong():
    sheet = HEADER + LEADERS + LOCATIONS + "queen,leader,1,Queen,,0,upkeep: gain 3; score: 9 per unit\n"
    report = simulate(games=300, **quickly(sheet + "pawn,unit,30,,1,1,\nrelic,unit,2,Relic,99,0,\n"))
    sentences = [finding.say("en") for finding in report.findings]
    assert any(sentence.startswith("Queen wins too often") for sentence in sentences)
    assert "Never played: Relic." in sentences
    assert report.data()["never_played"] == ["relic"]


def test_players_without_income_go_idle_and_those_with_few_tokens_broke():
    poor = simulate(games=40, **quickly(MIXED.replace("upkeep: gain 3", "")))
    stuck = simulate(games=40, **quickly(MIXED.replace(",2,4,", ",1,4,"), rules=Rules(tokens=3)))
    assert "lab.find.idle_turns" in [finding.key for finding in poor.findings]
    assert "lab.find.broke_players" in [finding.key for finding in stuck.findings]


def test_a_longer_pile_changes_the_rounds():
    report = compare(games=60, variant_rules={"pile_per_player": "8"}, **quickly())
    rounds = report["rounds"]
    assert rounds.verdict == "changed" and 1 < rounds.low < rounds.value < rounds.high
    assert rounds.after - rounds.before == pytest.approx(rounds.value)
    assert rounds.before == simulate(games=60, **quickly())["rounds"].value


def test_a_new_name_changes_nothing():
    report = compare(games=5, variant_cards=cards(MIXED.replace("Scout", "Spy")), **quickly())
    assert {(f.value, f.low, f.high, f.verdict) for f in report.metrics} == {(0, 0, 0, "equivalent")}


def test_pairing_the_deals_narrows_the_interval():
    change = {"games": 80, "variant_cards": cards(MIXED.replace("Wall,3,3", "Wall,3,4")), **quickly()}
    together, apart = (compare(variant_seed=seed, **change)["score_cards"] for seed in (None, 1))
    assert together.high - together.low < (apart.high - apart.low) / 2


def test_a_leader_in_only_one_version_is_not_judged():
    queen = MIXED.replace("chief-3,leader,1,,,0,upkeep: gain 3", "queen,leader,2,,,0,upkeep: draw 1")
    report = compare(games=20, variant_cards=cards(queen), **quickly())
    assert [figure.name for figure in report.section("leader")] == ["chief-0", "chief-1", "chief-2"]
    assert "Cards added: queen. Cards removed: chief-3." in report.summary().say("en")


def test_a_card_is_worth_less_as_its_cost_is_swept_up():
    report = sweep("giant.cost", [1, 20], games=150, **quickly(MIXED + GIANT))
    cheap, dear = report.section("effect")
    assert (cheap.name, cheap.verdict) == ("1", "strong") and dear.high < cheap.low
    assert report["played.20"].value == 0


def test_a_house_rule_can_be_swept():
    curve = sweep("pile_per_player", range(2, 9, 3), games=20, **quickly()).data()["curves"]["rounds"]
    assert [point["at"] for point in curve] == [2, 5, 8]
    assert curve[0]["high"] < curve[1]["low"] < curve[1]["high"] < curve[2]["low"]


@pytest.mark.parametrize(
    ("text", "values"),
    [("a=1..3", [1, 2, 3]), ("a=۱-۳", [1, 2, 3]), ("a=-1..1", [-1, 0, 1]), ("a=5، 2", [5, 2])],
)
def test_the_values_of_a_sweep_are_read(text, values):
    assert list(parse_sweep(text)[1]) == values


@pytest.mark.parametrize(
    ("number", "values", "cause"),
    [
        ("scot.cost", [1, 2], "Did you mean “scout.cost”"),
        ("scout.cost", [1, 1], "different values"),
        ("scout.cost", range(10**9), "different values"),
        ("scout.cost", [-1, 2], "from 0"),
        ("draw", [0, 1], "draw"),
    ],
)
def test_a_bad_sweep_is_refused(number, values, cause):
    with pytest.raises(InputError, match=cause):
        sweep(number, values, **quickly())


def test_impact_lists_each_design_once_strongest_first():
    options = quickly(MIXED + DUD + "gone,unit,0,,1,1,\n")
    listed = impact(games=30, **options).data()["cards"]
    assert sorted(card["id"] for card in listed) == [d.id for d in options["cards"].designs if d.copies]
    assert [card["effect"] for card in listed] == sorted((card["effect"] for card in listed), reverse=True)
    assert all(-1 <= card["low"] <= card["effect"] <= card["high"] <= 1 for card in listed)


def every_report(games, sheet=MIXED):
    options = quickly(sheet, games=games)
    return [
        simulate(**options),
        compare(variant_rules={"income": 1, "equal_turns": True}, **options),
        sweep("scout.cost", [1, 3], **options),
        impact(**options),
    ]


@pytest.mark.parametrize("games", [1, 2])
def test_a_game_or_two_give_no_verdict(games):
    for report in every_report(games):
        verdicts = {figure.verdict for section in report.sections for figure in section.figures}
        assert verdicts <= {None, "inconclusive"} and "nan" not in report.text()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_report_names_the_cards_with_prose_and_keeps_names_as_text(lang):
    for report in every_report(8, MIXED + "bard,unit,9,=1+1,1,1,,Sing a song.\n"):
        assert report.data()["prose_cards"] == ["bard"]
        assert "=1+1" in report.warnings()[0].say(lang) in report.text(lang)
        rows = list(csv.DictReader(io.StringIO(report.csv(lang))))
        assert (rows[-1]["section"], rows[-1]["label"]) == ("prose_cards", "'=1+1")
        assert float(rows[0]["value"]) == pytest.approx(report.sections[0].figures[0].value)
