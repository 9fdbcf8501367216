"""The HTML report, and the page without a browser."""

import base64
import html
import json
import re
import shlex
import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from evenfall.cli import main
from evenfall.i18n import LANGUAGES
from evenfall.match import Match
from evenfall.panels import Table
from evenfall.panels.browser import Upload, Visit
from evenfall.panels.cards import CardPage
from evenfall.panels.playtest import Lab
from evenfall.playtest import compare, impact, review, simulate, sweep
from evenfall.render.lab import report_page

from ..stores import Tab
from ..table.driving import left_for_another_page
from .sets import GIANT, HEADER, LEADERS, LOCATIONS, MIXED, TWINS, cards, quickly, timeless
from .test_people import saved

HOSTILE = "<script>alert(1)</script>"
SHEET = MIXED + f"bard,unit,9,{HOSTILE},1,1,,Sing.\n"
SMALL = {"players": "2", "bot": "random", "pile_per_player": "4"} | {
    f"games-{question}": "۱۲" for question in ("simulate", "compare", "sweep", "impact")
}
QUESTIONS = {
    "simulate": simulate,
    "compare": lambda **options: compare(
        variant_cards=cards(SHEET, GIANT),
        variant_name="variant.csv",
        variant_rules={"pile_per_player": None, "equal_turns": True},
        **options,
    ),
    "sweep": lambda **options: sweep("bard.points", [-1, 3], **options),
    "impact": impact,
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_report_holds_all_that_reproduces_it(question, tmp_path, monkeypatch, capsys):
    options = quickly(SHEET, bots="random,greedy", cards_name="cards.csv")
    report = QUESTIONS[question](games=9, seed=-5, **options)
    page = report_page(report)
    for name, content in re.findall(r'download="(\w+\.csv)" href="data:text/csv;base64,([^"]+)"', page):
        (tmp_path / name).write_bytes(base64.b64decode(content))
    monkeypatch.chdir(tmp_path)
    command = shlex.split(html.unescape(re.search(r'id="command">(.*?)</pre>', page)[1]))
    assert main([*command[1:], "--json", "--workers=1"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert again | {"seconds": 0} == timeless(report) | {"seconds": 0}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("games", [1, 9])
def test_a_report_stands_alone_and_keeps_text_as_text(lang, games):
    reports = [ask(games=games, **quickly(SHEET)) for ask in QUESTIONS.values()]
    notes = [{"moment": 4, "seat": None, "text": HOSTILE}]
    reports.append(review([saved(reports[0].game(0), HOSTILE, notes=notes, seconds=[3])]))
    for report in reports:
        page = report_page(report, lang)
        body = re.sub(r'data:[^"]*', "", page.partition("</style>")[2])
        assert f'<html lang="{lang}"' in page and "<script" not in page and html.escape(HOSTILE) in page
        assert not re.search(r'(?:href|src)="(?!data:)|url\("(?!data:)', page)
        assert not re.search(r"\b(?:nan|inf|None)\b", body)


def test_the_graph_draws_each_surviving_link():
    sheet = TWINS + "shepherd,leader,1,,,0,upkeep: gain 3; score: 9 per structure\nbarn,structure,4,,2,2,\n"
    report = impact(games=400, **quickly(sheet))
    assert report_page(report).count('class="lab-link"') == report.graph().number_of_edges() == 1


def lab_with(sheet=MIXED):
    lab = Lab(workers=1)
    lab.act("upload_before", fields=SMALL, files=[Upload("mine.csv", sheet.encode())])
    return lab


def ask(lab, question, **fields):
    lab.act("question", question)
    lab.act("run", fields=fields)
    lab.settle()
    return lab.report


def said(lab):
    return " ".join(line.say("en") for line in lab.notice.lines)


def test_each_question_gives_what_python_does():
    lab, options = lab_with(), quickly(games=12, cards_name="mine.csv")
    assert timeless(ask(lab, "simulate")) == timeless(simulate(**options))
    assert timeless(ask(lab, "impact")) == timeless(impact(**options))
    assert timeless(ask(lab, "compare", **{"variant-income": "۲"})) == timeless(
        compare(variant_rules={"income": 2}, **options)
    )
    swept = ask(lab, "sweep", subject="wall.", field="points", to="3")
    assert timeless(swept) == timeless(sweep("wall.points", [1, 2, 3], **options))
    lab.act("question", "simulate")
    assert lab.notice is None and repr(lab) == "<Lab: simulate, 12 games>"


@pytest.mark.parametrize(
    ("question", "fields", "cause"),
    [
        ("simulate", {"games-simulate": "many"}, "number of games"),
        ("simulate", {"games-simulate": "9999999"}, "200000"),
        ("simulate", {"seed": "lucky"}, "seed"),
        ("simulate", {"players": "6"}, "Leaders"),
        ("impact", {"hand_limit": "-1"}, "hand_limit"),
        ("compare", {}, "Say what to change"),
        ("sweep", {"from": "2", "to": "2"}, "different values"),
    ],
)
def test_a_bad_form_is_named_and_kept(question, fields, cause):
    lab = lab_with()
    assert ask(lab, question, **fields) is None
    assert lab.notice.kind == "fault" and cause in said(lab)
    assert all(f'value="{text}"' in lab.html for text in fields.values())


def test_no_other_set_stands_in_for_a_faulty_one():
    lab = lab_with()
    lab.act("upload_before", files=[Upload("bad.csv", b"id,type\nx,dragon\n")])
    assert "dragon" in lab.html and ask(lab, "simulate") is None and "“bad.csv” has faults" in said(lab)


def test_a_comparison_of_two_uploads():
    lab = Lab(workers=1)
    lab.act("question", "compare", SMALL)
    lab.act("upload_before", files=[Upload("v1.csv", MIXED.encode())])
    lab.act("upload_after", files=[Upload("v2.csv", (MIXED + GIANT).encode())])
    report = ask(lab, "compare")
    assert (report.setup.cards, report.variant.cards) == (cards(MIXED), cards(MIXED, GIANT))
    assert "v1.csv" in report.text() and "v2.csv" in report.text()


def test_every_question_and_the_table_take_the_set_that_is_being_edited():
    designer = Tab()
    designer.open(CardPage("en"))
    designer.do("upload", files=[Upload("mine.csv", MIXED.encode())])
    other = designer.another()
    other.open(Lab(workers=1))
    designer.do("add")
    designer.do("save", fields={"name_en": "Wolf", "points": "3"})
    address = dict(parse_qsl(urlsplit(designer.do("compare").browser.requests[-1]["href"]).query))
    lab = designer.open(Lab(workers=1), **address, games=4, bot="random")
    assert lab.report.setup.cards == cards(MIXED) and "wolf" in lab.report.variant.cards
    for page in (lab, other.come_back()):
        report = ask(page, "impact", **SMALL)
        assert "wolf" in report.setup.cards and "mine.csv, edited" in report.csv()
    assert "mine.csv, edited" in designer.open(Table()).html
    assert "wolf" in designer.do("start").match.game.cards
    assert "wolf" not in designer.open(Table(), players=2, seed=1).match.game.cards


def test_a_reload_keeps_reports_settings_sheets_and_saves_and_runs_nothing():
    tab, address = Tab(), {"run": "1", "players": 2, "games": 3, "bot": "random", "pile_per_player": 4}
    first = tab.open(Lab(workers=1), **address).report
    tab.do("upload_before", fields={"seed": "77"}, files=[Upload("mine.csv", MIXED.encode())])
    second = tab.do("run").report
    tab.do("question", "people")
    tab.do("upload_saves", files=[Upload(*saved(first.game(0), "a.json"))])
    before = dict(tab.kept)
    lab = tab.open(Lab(workers=1), **address)
    assert lab.report.question == "people" and lab.report.games == 1
    assert timeless(tab.do("question", "simulate").report) == timeless(second)
    assert 'value="77"' in lab.html and "mine.csv" in lab.html and tab.kept == before
    (key,) = re.findall(r'data-act="open_report" data-arg="([^"]+)"', lab.html)
    assert timeless(tab.do("open_report", key).report) == timeless(first)
    assert timeless(tab.another().open(Lab(), shelf=key).report) == timeless(first)


@pytest.mark.parametrize("question", ["simulate", "impact"])
def test_a_run_that_is_cut_off_leaves_its_report_so_far_in_one_entry(question, monkeypatch):
    monkeypatch.setattr("evenfall.panels.playtest.answers._KEEP_EVERY_SECONDS", 0)
    tab, address = Tab(), {"question": question, "players": 2, "bot": "random", "pile_per_player": 4}
    lab = tab.open(Lab(workers=1), **address)
    monkeypatch.setattr(lab, "settle", lambda: time.sleep(0.02))
    tab.do("run", fields={f"games-{question}": "200000"})
    sizes = set()
    while len(sizes) < 2:
        sizes |= {entry.name("en") for entry in tab.do("poll").answers.slot.entries}
    assert lab.answers.running and lab.report is None
    lab.close()
    again = tab.open(Lab(workers=1), **address)
    assert 0 < again.report.games < again.report.games_asked == 200_000 and not again.answers.running
    assert "cut off" in again.html and "stopped early" in again.html and len(again.answers.slot.entries) == 1


def opened_with(handed):
    lab = Lab(workers=1)
    address = {"question": "compare", "handoff": "cards", "games": "10", "bot": "random"}
    lab.open_at(Visit(address, handed=json.dumps(handed)))
    lab.settle()
    return lab


def test_handed_cards_are_compared_at_once_at_a_table_that_they_can_seat():
    sheet = HEADER + LEADERS + LOCATIONS + "pawn,unit,18,,1,1,\n"
    report = opened_with({"format": 1, "before": sheet, "after": sheet + GIANT}).report
    assert (report.games, report.setup.players, report.variant.cards) == (10, 3, cards(sheet, GIANT))


@pytest.mark.parametrize(
    "handed", [{"format": 2, "before": MIXED, "after": MIXED}, {"format": 1, "before": 3}, []]
)
def test_a_bad_hand_off_leaves_a_working_form(handed):
    lab = opened_with(handed)
    assert lab.notice.kind == "fault" and lab.report is None and 'id="run"' in lab.html


def test_saves_add_up_and_a_note_is_handed_over_with_its_moment():
    two, three = (simulate(players=players, games=1, **quickly()).game(0) for players in (2, 3))
    lab = Lab()
    lab.act("question", "people")
    for save in (
        saved(two, "a.json"),
        saved(three, "b.json", notes=[{"moment": 17, "seat": 0, "text": "Hm"}]),
    ):
        lab.act("upload_saves", files=[Upload(*save)])
        lab.settle()
    assert lab.report.games == 2 and 'data-arg="1 17 0"' in lab.html
    lab.act("version", 2)
    assert lab.report.games == 1 and 'data-arg="0 17 0"' in lab.html
    lab.act("open_game", "0 17 0")
    handed = json.loads(left_for_another_page(lab))
    assert (handed["moment"], handed["seat"]) == (17, 0) and Match.from_save(
        handed["save"]
    ).game.moves == three.moves
    lab.act("forget_saves")
    assert lab.report is None


def test_an_uploaded_sheet_shows_its_warnings():
    assert "No card has a cost" in lab_with(MIXED.replace("cost", "mana", 1)).html
    assert "No card has a cost" not in lab_with().html
