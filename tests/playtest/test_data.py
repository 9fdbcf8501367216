"""A report as data: a mapping, frames, and text to keep."""

import csv
import json
from functools import partial

import pytest

from evenfall import Game, InputError
from evenfall.match import Match, Seat
from evenfall.playtest import compare, impact, review, simulate, storage, sweep
from evenfall.render.lab import report_html

from .sets import GIANT, MIXED, TWINS, cards, quickly

QUESTIONS = [
    simulate,
    partial(compare, variant_cards=cards(MIXED.replace("Mill,3", "Mill,1"), GIANT), variant_name="new.csv"),
    partial(sweep, "mill.cost", [1, 3]),
    impact,
]


@pytest.fixture(scope="module", params=QUESTIONS, ids=["simulate", "compare", "sweep", "impact"])
def report(request):
    return request.param(games=20, cards_name="mine.xlsx", **quickly(bots="random,easy"))


def test_a_report_is_a_mapping_of_every_figure(report):
    assert list(report.values()) == [figure for section in report.sections for figure in section.figures]
    assert "nothing" not in report and 0 not in report and report.get("nothing") is None
    assert report in {report} and all(name in report for name in report)


def test_the_frame_is_indexed_by_the_same_names(report):
    frame = report.to_frame()
    assert frame["value"].to_dict() == {name: figure.value for name, figure in report.items()}
    assert {"low", "high"} < set(frame) and ("verdict" in frame) == (report.question != "simulate")


def test_a_stored_report_reads_the_same(report):
    again = storage.loads(storage.dumps(report))
    assert again.data() == report.data() and report_html(again, "fa") == report_html(report, "fa")


def test_stored_pairs_need_no_rows():
    sheet = TWINS + "shepherd,leader,1,,,0,upkeep: gain 3; score: 30 per structure\nbarn,structure,4,,2,2,\n"
    report = impact(games=300, **quickly(sheet, bots="greedy"))
    text = storage.dumps(report)
    assert storage.loads(text).data()["pairs"] == report.data()["pairs"] != [] and len(text) < 10_000


@pytest.mark.parametrize("change", [{"sums": [["seat", "x", [1, [], []]]]}, {"setups": []}, {"games": "9"}])
def test_a_damaged_stored_report_is_refused_in_words(change):
    data = json.loads(storage.dumps(simulate(games=2, **quickly())))
    with pytest.raises(InputError, match="cannot be opened as a stored playtest report"):
        storage.loads(json.dumps(data | change))


def test_records_have_a_row_for_each_player_and_room_for_a_measure():
    measures = {"hand": lambda game, seat: len(game.view(seat).hand)}
    report = simulate(players=3, games=12, measures=measures, **quickly(workers=2))
    records = report.records
    assert list(records.game) == [number for number in range(12) for _ in range(3)]
    assert list(records.groupby("seat").won.mean()) == pytest.approx(
        [f.value for f in report.section("seat")]
    )
    game, rows = report.game(7), records[records.game == 7]
    assert list(rows.total) == [score.total for score in game.scores()]
    assert list(rows.hand) == [len(game.view(seat).hand) for seat in range(3)]
    assert simulate(players=3, games=12, records=True, **quickly()).records.equals(
        records.drop(columns="hand")
    )


def test_records_must_be_asked_for_and_a_measure_needs_its_own_name():
    with pytest.raises(InputError, match="records=True"):
        _ = simulate(games=1, **quickly()).records
    with pytest.raises(InputError, match="column “won” already"):
        simulate(measures={"won": max}, **quickly())


def test_a_game_that_was_not_played_is_not_made_up():
    with pytest.raises(IndexError, match=r"no game 5000: .* from 0 to 19"):
        simulate(games=20, **quickly()).game(5000)


def test_the_csv_says_what_was_run_and_that_it_was_stopped():
    steps = simulate.steps(games=5000, **quickly())
    report = next(filter(None, steps))
    steps.close()
    said = " ".join(
        row["label"] for row in csv.DictReader(report.csv().splitlines()) if row["section"] == "run"
    )
    assert "has 1 of the 5,000 games" in said and "Bots: random" in said and "--games 1 " in said


def test_the_csv_says_who_wrote_a_note_and_when():
    game = Game(2, 1, cards(MIXED))
    game.play("end")
    note = {"moment": len(game.moments()) - 1, "seat": 1, "text": "Too slow"}
    match = Match(game, [Seat("Sara", None, 0), Seat("=Nima", None, 1)], [note])
    *_, row = csv.DictReader(review([("one.json", match.to_save().encode())]).csv().splitlines())
    said = [row[column] for column in ("name", "label", "writer", "round", "moment")]
    assert said == ["one.json", "Too slow", "'=Nima", "1", str(note["moment"])]
