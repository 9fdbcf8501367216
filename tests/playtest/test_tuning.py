"""`tune` on small sets whose faults are known. `benchmarks/tuning.py` has the trials of a real size."""

import json
import pickle
import shlex
import threading
from functools import cache

import pytest

from evenfall import InputError, Rules
from evenfall.cards import load_cards, row_of, shipped_cards
from evenfall.cards.rows import RowReading
from evenfall.cli import main
from evenfall.i18n import LANGUAGES
from evenfall.panels.browser import Upload
from evenfall.panels.cards import CardPage
from evenfall.panels.playtest import Lab
from evenfall.playtest import impact, simulate, storage, tune
from evenfall.playtest.reports import sheet_of
from evenfall.playtest.tuning.cells import changed_cells
from evenfall.playtest.tuning.numbers import can_be_written, numbers_of, turned
from evenfall.render.lab import report_page

from .sets import HEADER, LEADERS, LOCATIONS, QUICK, TWINS, cards, quickly, timeless

# A twin but for its points, so it is fair at 2.
OGRE = "ogre,unit,4,Ogre,2,7,\n"
WIDE = {"seats": None, "last_mover": None, "leaders": 0.08, "cards": 0.08}


@cache
def priced():
    return tune("ogre", **quickly(TWINS + OGRE, lock="cost", cards_name="mine.csv"))


@cache
def mended():
    sheet = TWINS.replace("chief-0,leader,1,,,0,upkeep: gain 3", "chief-0,leader,1,,,0,upkeep: gain 4")
    return tune(**quickly(sheet + OGRE.replace(",7,", ",12,"), targets=WIDE, games=9000))


def design(kind="unit", **cells):
    reading = RowReading({"id": "x", "type": kind} | cells)
    assert not reading.problems
    return reading.design


def test_a_strong_card_gets_back_the_points_of_its_twins():
    report = priced()
    best = report.proposals[0]
    assert report.verdict == "strong" and report.complete
    assert (
        best.changes == {"points": "2"} and best.fresh and -0.03 < best.low < best.effect < best.high < 0.03
    )
    assert report.cards == cards(TWINS, OGRE.replace(",7,", ",2,"))
    assert "Fair with 2 points (was 7)" in report.text() and "mine.csv" in report.text()
    assert len(report.text().splitlines()) < 8


@pytest.mark.parametrize(
    "row",
    [
        "x,unit,1,,2,12,\n",
        "x,leader,1,,,0,upkeep: gain 3; score: 2 per unit\n",
        "x,location,1,,9,30,\n",
    ],
)
def test_a_verdict_from_sifted_deals_is_that_of_impact(row):
    options = quickly(TWINS + row)
    ours, theirs = tune("x", lock="x", games=9000, **options), impact(games=1500, seed=1, **options)["x"]
    assert ours.verdict == theirs.verdict == "strong" and ours.data()["answer"] == "no_numbers"
    error = (ours["x"].high - ours["x"].low + theirs.high - theirs.low) / 2
    assert abs(ours["x"].value - theirs.value) < 0.8 * error < theirs.value


def test_a_fair_card_is_left_alone():
    report = tune("twin-0", **quickly(TWINS))
    assert (report.verdict, report.proposals, report.cards) == ("fair", [], cards(TWINS))


def test_it_says_when_no_number_can_mend_a_card():
    sheet = TWINS + 'x,unit,4,,1,20,"play: gain 2"\n'
    report = tune("x", lock=["points", "x.cost"], games=3000, **quickly(sheet))
    assert not report.proposals and "No number can mend it" in report.text()
    assert report.data()["nearest"]["changes"] == {"ability": "play: gain 1"}


def test_a_card_is_not_mended_by_a_price_that_nobody_can_pay():
    sheet = TWINS + "x,unit,4,,2,40,\n"
    report = tune("x", lock="points", games=4000, **quickly(sheet))
    assert report.verdict == "strong" and not report.proposals


def test_a_set_has_its_two_faults_mended_and_nothing_else():
    report = mended()
    assert sorted(proposal.id for proposal in report.proposals) == ["chief-0", "ogre"]
    assert report["before.cards"].verdict == "missed" and report["after.cards"].value < 0.08
    assert all(proposal.fresh for proposal in report.proposals)


def test_a_fair_set_is_left_alone():
    report = tune(**quickly(TWINS, targets=WIDE))
    assert (report.verdict, report.proposals, report.missed) == ("fair", [], [])


def test_the_length_is_mended_by_the_one_number_that_moves_it():
    rules, only_length = Rules(pile_per_player=10), dict.fromkeys(WIDE)
    sheet = HEADER + LEADERS + LOCATIONS + "".join(f"twin-{n},unit,6,,2,2,\n" for n in range(4))
    sheet += "sage,unit,8,,1,2,play: draw 4\n"
    wanted = simulate(games=100, **quickly(sheet.replace("draw 4", "draw 2"), rules=rules))["rounds"].value
    options = quickly(sheet, rules=rules, targets=only_length | {"rounds": (wanted - 0.4, wanted + 0.4)})
    report = tune(lock="cost", **options)
    assert [(p.id, p.changes) for p in report.proposals] == [("sage", {"ability": "play: draw 2"})]
    assert (report["before.rounds"].verdict, report["after.rounds"].verdict) == ("missed", "met")
    locked = tune(lock=["sage", "leader", "location"], games=1500, **options)
    assert (locked.proposals, locked.missed) == ([], ["rounds"]) and "Targets missed: rounds" in locked.text()


def test_every_number_of_a_tree_is_found_with_its_sense():
    ability = (
        "activate (2 power + sacrifice 3 units): draw 4 if at least 5 units else each opponent (discard 6); "
        "always: unit cost -7, hand limit +8; score: 9 per 10 power max 11"
    )
    numbers = numbers_of(design(cost="12 power + 13 cards", points="14", ability=ability))
    senses = {abs(number.value): number.sense for number in numbers if number.is_written}
    assert senses == {2: -1, 3: -1, 4: 1, 5: 0, 6: 1, 7: 1, 8: 1, 9: 1, 10: -1, 11: 1, 12: -1, 13: -1, 14: 1}


def test_any_change_of_an_example_card_can_be_written_into_its_row():
    changed = 0
    for card in shipped_cards("example").designs:
        for number in numbers_of(card):
            new = turned(card, [(number, number.others()[0])])
            if can_be_written(new):
                changed += 1
                assert RowReading(row_of(card) | changed_cells(row_of(card), new)).design == new
    assert changed > 150


@pytest.mark.parametrize(
    ("cells", "tuned", "written"),
    [
        (
            {"ability": "Play: gain 2 then draw 2 cards"},
            {"ability": "play: gain 2, draw 1"},
            {"ability": "Play: gain 2 then draw 1 cards"},
        ),
        ({"ability": "بازی: ۲ کارت بکشید"}, {"ability": "play: draw 3"}, {"ability": "بازی: ۳ کارت بکشید"}),
        (
            {"ability": "activate: gain 1", "activation_cost": "1"},
            {"ability": "activate (2): gain 1"},
            {"activation_cost": "2"},
        ),
        (
            {"cost": "1 power + sacrifice 1 unit"},
            {"cost": "3 power + sacrifice 1 unit"},
            {"cost": "3 power + sacrifice 1 unit"},
        ),
    ],
)
def test_a_change_keeps_the_designers_words(cells, tuned, written):
    assert changed_cells({"id": "x", "type": "unit"} | cells, design(**tuned)) == written


@pytest.mark.parametrize("card", ["ogre", None])
def test_a_stopped_search_keeps_what_it_has(card):
    for after in (1, 700):
        cancel = threading.Event()

        def progress(done, _, cancel=cancel, after=after):
            return done >= after and cancel.set()

        report = tune(card, games=3000, progress=progress, cancel=cancel, **quickly(TWINS + OGRE))
        assert not report.complete and report.games >= after and report.command() is None
        assert "was stopped" in report.text() and not any(proposal.fresh for proposal in report.proposals)
        json.dumps(report.data(), allow_nan=False)


@pytest.mark.parametrize("card", ["twin-0", None])
@pytest.mark.parametrize("games", [1, 40])
def test_a_few_games_claim_nothing(card, games):
    report = tune(card, games=games, **quickly(TWINS, targets=None if card else WIDE))
    assert report.games <= games and report.verdict == "inconclusive" and not report.proposals
    assert storage.loads(storage.dumps(report)).text() == report.text()


@pytest.mark.parametrize("rules", [Rules(pile_per_player=10), Rules(pile_per_player=2, income=1)])
def test_a_card_that_is_seldom_dealt_can_be_reported_on_at_every_step(rules):
    steps = tune.steps("arash-arrow", cards=shipped_cards("first"), rules=rules, games=50, workers=1)
    assert {report.verdict for report in steps if report is not None and report.text()} == {"inconclusive"}


def test_the_clock_ends_a_search():
    report = tune(minutes=0.005, **quickly(TWINS, targets={"cards": 0.001}))
    assert report.complete and report.command() is None and "cards" in report.unsure


def test_a_bot_of_ones_own_gives_the_same_answer_with_any_workers():
    class Last:
        def choose(self, view):
            return view.legal[0]

    options = quickly(TWINS + OGRE, bots=[Last], games=300, lock="ogre")
    assert timeless(tune("ogre", **options)) == timeless(tune("ogre", **options | {"workers": 2}))


@pytest.mark.parametrize("report", [priced, mended])
def test_a_report_is_drawn_kept_and_copied(report):
    report = report()
    for again in (storage.loads(storage.dumps(report)), pickle.loads(pickle.dumps(report))):
        assert again.data() == report.data() and again.cards == report.cards
    for lang in LANGUAGES:
        assert report.findings[1].say(lang) in report_page(report, lang) and report.csv(lang)
    assert len(report.to_frame()) == len(report) > 1 and "lab-report" in report._repr_html_()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"card": "oger"}, "ogre"),
        ({"card": "ogre", "targets": {"seats": 0.1}}, "not both"),
        ({"lock": ["ogre.price"]}, "cannot be locked"),
        ({"minutes": float("nan")}, "minutes"),
        ({"games": 0}, "number of games"),
        ({"targets": {"seat": 0.1}}, "seats"),
        ({"targets": {"seats": 4}}, "0.04"),
        ({"targets": {"rounds": (9, 7)}}, "least"),
        ({"targets": dict.fromkeys(WIDE)}, "switched off"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        tune(**quickly(TWINS + OGRE) | options)


def test_the_command_writes_a_new_sheet_with_the_designers_columns(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = TWINS.replace("text_en", "artist") + OGRE.replace("\n", ",Mina\n")
    (tmp_path / "cards.csv").write_text(text)
    words = [*shlex.split(priced().command())[1:], "--workers=1", "--json"]
    for bad in (["-o", "./cards.csv"], ["-o", "x.pdf"], ["--target", "seats"], ["--target", "seats=x"]):
        assert main([*words, *bad]) == 2
    assert main([*words, "-o", "new.csv", "-o", "why.html"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["format"], data["verdict"], data["proposals"]) == (1, "strong", priced().data()["proposals"])
    assert load_cards("new.csv") == priced().cards and "Mina" in (tmp_path / "new.csv").read_text("utf-8")
    assert (tmp_path / "cards.csv").read_text() == text and (tmp_path / "why.html").exists()


def test_the_lab_makes_every_change_with_one_click_and_takes_them_back():
    report, lab = mended(), Lab(mended(), workers=1)
    lab.act("make_offer", "0")
    assert lab.notice.kind == "fault"  # the current set is another
    lab.act("upload_before", files=[Upload("mine.csv", sheet_of(report.setup).encode())])
    lab.act("make_offer", "0")
    assert lab.current.cards == report.cards != report.setup.cards and "undo_offer" in lab.html
    lab.act("undo_offer", "0")
    assert lab.current.cards == report.setup.cards and "make_offer" in lab.html


def test_the_lab_asks_with_its_targets_and_locks():
    lab = Lab(workers=1)
    table = {"players": "2", "bot": "random", "pile_per_player": "4", "minutes-tune": "۰٫۰۰۵"}
    lab.act("upload_before", fields=table, files=[Upload("mine.csv", (TWINS + OGRE).encode())])
    lab.act("question", "tune")
    lab.act("lock", "ogre")
    lab.act("run", fields={"target-seats": "", "target-rounds": "3..9"})
    lab.settle()
    request = lab.report.request
    assert (
        request.locks == ["ogre"] and request.targets["rounds"] == (3, 9) and "seats" not in request.targets
    )
    assert lab.report.setup.rules == QUICK


def test_the_editor_prices_a_card_that_is_not_yet_saved(monkeypatch):
    report, page = priced(), CardPage()

    def quicker(card, players, cards, **_):
        assert (card, players, cards) == ("ogre", 3, report.setup.cards)
        yield report

    monkeypatch.setattr(tune, "steps", quicker)
    page.act("upload", files=[Upload("mine.csv", TWINS.encode())])
    page.act("add")
    typed = {"name_en": "Ogre", "copies": "4", "cost": "2", "points": "7", "price-players": "3"}
    page.act("price", fields=typed)
    page.settle()
    assert "Fair with 2 points" in page.html and page.current.cards == cards(TWINS)
    page.act("make_offer", "1", fields=typed)
    assert page.current.cards == report.cards and page.editor.card.entry.cells["points"] == "2"
    page.act("undo_offer", "1", fields=typed | {"points": "2"})
    assert page.current.cards == report.setup.cards and page.editor.card.entry.cells["points"] == "7"
    page.act("make_offer", "1", fields=typed | {"points": "9"})
    assert page.notice.kind == "fault" and page.current.cards["ogre"].points == 9
