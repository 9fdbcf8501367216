"""Reports on the saves of people."""

import json
import random

import pytest

from evenfall import Game, InputError
from evenfall.match import Match, Seat
from evenfall.playtest import review, simulate

from .sets import MIXED, QUICK, cards, quickly


def saved(game, name="game.json", **table):
    seats = [Seat("Sara", None, 0)] + [Seat("", "greedy", colour) for colour in range(1, game.players)]
    return name, Match(game, seats, **table).to_save().encode()


@pytest.fixture(scope="module")
def bots():
    return simulate(games=6, **quickly())


def cut(game, moves):
    game = game.copy()
    for _ in game.moves[moves:]:
        game.undo()
    return game


def test_saves_give_the_same_figures_as_the_run_that_made_them(bots):
    report = review(saved(bots.game(number), f"{number}.json") for number in range(6))
    for section in bots.sections:
        assert [figure[2:] for figure in report.section(section.key)] == [f[2:] for f in section.figures]
    assert report.extremes == bots.extremes
    assert report["bot.person"].value == bots["seat.0"].value


def test_notes_answers_and_times_are_gathered(bots):
    first = saved(
        bots.game(0),
        "a.json",
        notes=[{"moment": 20, "seat": 0, "text": "=Too slow"}],
        answers=[{"seat": 0, "fun": 2, "clear": None, "change": "Cheaper walls"}],
        seconds=[10, 0.5, 20, 0.5],
    )
    second = saved(
        bots.game(1), "b.json", answers=[{"seat": 0, "fun": 5, "clear": 4, "change": ""}], seconds=[60]
    )
    report = review([second, first])
    assert [report[name].value for name in ("fun", "clear", "turn_seconds", "time_by_round.1")] == [
        3.5,
        4,
        30,
        35,
    ]
    assert (report["fun"].low, report["fun"].high) == (1, 5)
    assert [(number, note.moment, note.text) for number, note in report.notes] == [(0, 20, "=Too slow")]
    assert report.game(0).moves == bots.game(0).moves
    assert "note,a.json,'=Too slow" in report.csv() and "Cheaper walls" in report.csv()


def test_damaged_and_repeated_saves_are_named_and_spoil_nothing(bots, tmp_path):
    whole = saved(bots.game(0), "whole.json")
    saves = [
        saved(cut(bots.game(0), 5), "earlier.json"),
        whole,
        ("torn.json", whole[1][:200]),
        tmp_path / "no.json",
    ]
    report = review(saves)
    said = " ".join(warning.say("en") for warning in report.warnings())
    assert report.games == 1 and report["decisions"].value == len(bots.game(0).moves)
    assert all(name in said for name in ("earlier.json", "torn.json", "no.json"))
    with pytest.raises(InputError, match="torn"):
        review(saves[2:])


def test_an_unfinished_game_gives_its_notes_but_no_winner(bots):
    stopped = saved(cut(bots.game(1), 6), "b.json", notes=[{"moment": 10**9, "seat": 7, "text": "Gave up"}])
    alone, both = review([stopped]), review([stopped, saved(bots.game(0), "a.json")])
    ((_, note),) = alone.notes
    assert (note.moment, note.seat) == (len(alone.game(0).moments()) - 1, None)
    assert alone.section("seat") == [] and "not finished" in alone.text()
    assert both["rounds"].value == bots.game(0).view(None).round


def test_win_rates_of_different_tables_are_kept_apart(bots):
    three = simulate(players=3, games=1, **quickly()).game(0)
    report = review([saved(bots.game(0), "two.json"), saved(three, "three.json")])
    assert (
        report.section("seat") == []
        and report["decisions"].value == (len(three.moves) + len(bots.game(0).moves)) / 2
    )
    assert [len(version.section("seat")) for version in report.versions] == [3, 2]


def test_a_game_from_a_position_is_read():
    position = Game(2, 1, cards(MIXED), QUICK).position()
    game = Game.from_position(position, cards(MIXED), QUICK)
    while not game.is_over:
        game.play("end" if "end" in game.legal_moves() else game.legal_moves()[0])
    report = review([saved(game, seconds=[7])])
    assert (report["turn_seconds"].value, report["decisions"].value) == (7, len(game.moves))


def test_any_table_part_is_read_or_refused(bots):
    notes, answers = (
        [{"moment": 3, "seat": 0, "text": "x"}],
        [{"seat": 0, "fun": 3, "clear": 3, "change": "y"}],
    )
    content = saved(cut(bots.game(0), 8), notes=notes, answers=answers, seconds=[4, 5])[1]
    odd = [None, True, -1, 0, 9, 10**400, 1.5, float("nan"), float("inf"), "", "<b>", [], [[]], {}]
    rng, read = random.Random(0), 0
    for _ in range(150):
        data = json.loads(content)
        entries = data["table"][rng.choice(list(data["table"]))]
        if isinstance(entries[0], dict):
            entries[0][rng.choice(list(entries[0]))] = rng.choice(odd)
        else:
            entries[0] = rng.choice(odd)
        try:
            report = review([("odd.json", json.dumps(data).encode())])
        except InputError:
            continue
        json.dumps(report.data(), allow_nan=False)
        read += bool(report.text("fa"))
    assert 30 < read < 150
