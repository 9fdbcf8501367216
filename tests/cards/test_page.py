"""The card page, driven from Python."""

import json
import re
from pathlib import Path

import pytest

from evenfall.cards import parse_cards, shipped_cards
from evenfall.cards.entries import ADDED, Entry
from evenfall.cards.language import parse_ability
from evenfall.cards.language.examples import examples
from evenfall.cards.rows import RowReading
from evenfall.cards.sheet import read_sheet
from evenfall.engine.ability import effects_in
from evenfall.panels.cards import CardPage
from evenfall.panels.cards.browsing import cost_curve
from evenfall.panels.cards.open_card import OpenCard
from evenfall.parts.browser import Upload
from evenfall.parts.shelf import entries_in

from ..stores import Tab
from .sheets import CARDS, HEADER, ROWS, TABLE, changed, text, xlsx

STORED = Path(__file__).with_name("stored")


def arrive(tab=None):
    tab = tab or Tab()
    tab.open(CardPage("en"))
    return tab


def upload(tab, content=None, name="mine.csv", action="upload"):
    content = content or text()
    tab.do(action, files=[Upload(name, content.encode() if isinstance(content, str) else content)])
    return tab


def opened(content=None):
    return upload(arrive(), content).panel


def edit(tab, index, **cells):
    tab.do("edit", index)
    return tab.do("save", fields=cells)


def cards(tab):
    return tab.panel.current.cards


def sheets_kept(tab):
    return sorted(entry.name("en") for entry in entries_in(tab.kept))


def test_a_fault_is_mended_on_the_page():
    tab = upload(arrive(), text(changed(3, "type", "strukture")))
    assert "Row 3, column B (type)" in tab.panel.html and 'data-arg="1:type"' in tab.panel.html
    assert 'data-act="play" disabled' in tab.panel.html
    edit(tab, "1:type", type="structure")
    assert cards(tab) == CARDS


def test_opening_a_sheet_loses_none_before_it():
    tab = upload(arrive())
    edit(tab, 0, points="9")
    assert "“bad.pdf” was not opened" in upload(tab, "%PDF", "bad.pdf").panel.html
    assert "“type” is missing" in upload(tab, "name,cost\nAnt,1\n", "bad.csv").panel.html
    assert cards(upload(upload(tab))) == CARDS
    assert sheets_kept(tab) == ["bad.csv", "mine.csv", "mine.csv, edited"]
    tab.do("choose_set", "shipped")
    assert cards(arrive(tab)) == shipped_cards()
    tab.do("choose_set", next(entry.key for entry in entries_in(tab.kept) if "edited" in entry.name("en")))
    assert cards(tab)["rider"].points == cards(arrive(tab.another()))["rider"].points == 9


def test_undo_and_redo_outlive_a_reload():
    tab = upload(arrive())
    edit(tab, 0, points="8")
    edit(tab, 0, points="9")
    for action, points in [("undo", 8), ("undo", 2), ("undo", 2), ("redo", 8), ("redo", 9), ("undo", 8)]:
        arrive(tab).do(action)
        assert cards(tab)["rider"].points == points
    edit(tab, 1, points="5")
    tab.do("redo")
    assert cards(tab)["rider"].points == 8


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_two_tabs_edits_are_merged(is_uploaded):
    first = upload(arrive()) if is_uploaded else arrive()
    second = arrive(first.another())
    edit(first, 0, points="71")
    edit(second, 1, points="72")
    edit(second, 0, copies="7")
    designs = arrive(first.another()).panel.current.draft.designs
    assert (designs[0].points, designs[0].copies, designs[1].points) == (71, 7, 72)
    assert len(sheets_kept(first)) == 1 and first.come_back().current.draft.designs == designs


def test_a_copy_keeps_what_was_just_typed_in_the_original():
    tab = upload(arrive())
    tab.do("edit", 0)
    tab.do("copy", fields={"points": "9"})
    tab.do("save")
    assert cards(tab)["rider"].points == cards(tab)["rider-2"].points == 9


def test_an_edit_counts_as_a_change_while_the_sheet_has_a_fault_and_a_mend_does_not():
    tab = upload(arrive(), text(changed(3, "cost", "tow")))
    assert "1 new or changed" in edit(tab, 0, points="9").html
    assert "1 new or changed" in edit(tab, 1, cost="2").html
    assert tab.panel.current.earlier_sets()["opened"][1] == CARDS


def test_a_card_that_is_renamed_and_rewritten_is_compared_with_its_old_self():
    tab = upload(arrive(), text([row[1:] for row in TABLE]))
    edit(tab, 0, name_en="Knight", ability="play: draw 1")
    _, before = tab.panel.current.earlier_sets()["opened"]
    assert list(before.by_id) == list(cards(tab).by_id) and before["knight"].name("en") == "Rider"


def test_compare_offers_the_nearest_set_that_differs_first():
    def nearest():
        return next(iter(tab.panel.current.earlier_sets().values()))[1]

    tab = upload(arrive())
    assert nearest() == shipped_cards()
    edit(tab, 0, cost="5")
    assert nearest() == CARDS
    upload(upload(tab, text(changed(2, "cost", "oen"))), text(changed(2, "cost", 1)))
    assert nearest() == parse_cards(text(changed(2, "cost", 5)))


def test_corrections_keep_the_edits_and_are_remembered_for_the_next_upload():
    def workbook(amount):
        tabs = {
            "Units": [["Name", "Amount", "VP"], ["Ant", amount, 1]],
            "Spells": [["Name", "Qty"], ["Old", 1]],
        }
        return xlsx(tabs)

    tab = upload(arrive(), workbook(4), "v1.xlsx")
    assert "copies, by a guess" in tab.panel.html and len(cards(tab)) == 5
    edit(tab, 0, points="3")
    arrive(tab).do("correct", fields={"tab": "Units", "column:Amount": "none", "column:VP": ""})
    tab.do("correct", fields={"tab": "Spells", "use": "out"})
    assert [(card.id, card.points) for card in cards(tab)] == [("ant", 3)]
    later = upload(arrive(tab.another()), workbook(6), "v2.xlsx")
    assert len(cards(later)) == 1 and "left out, as you said" in later.panel.html
    later.do("correct", fields={"tab": "Units", "column:Amount": ""})
    assert len(cards(later)) == 6


def test_the_servers_sheet_is_where_every_visitor_starts(tmp_path, monkeypatch):
    tab = arrive()
    edit(tab, 0, points="9")
    (tmp_path / "club.csv").write_text(text(), encoding="utf-8")
    monkeypatch.setenv("EVENFALL_CARDS", str(tmp_path / "club.csv"))
    assert cards(arrive(tab)) == CARDS and "club.csv" in tab.panel.html
    edit(tab, 0, points="8")
    assert cards(arrive(tab))["rider"].points == 8 and tab.panel.current.starting_cards == CARDS
    assert sheets_kept(tab) == ["Evenfall's own set, edited", "club.csv, edited"]


def test_add_copy_remove_and_undo():
    page = opened()
    page.act("add")
    page.act("typed", fields={"name_en": "Rider"})
    assert "“rider” is used twice" in page.html
    page.act("save", fields={"name_en": "Wolf", "points": "3"})
    page.act("save", fields={"name_en": "Second click"})
    page.act("edit", 0)
    page.act("copy")
    page.act("save")
    page.act("edit", 1)
    page.act("remove")
    assert [design.id for design in page.current.draft.designs] == [
        "rider",
        "gale",
        "pass",
        "queen",
        "wolf",
        "rider-2",
    ]
    for _ in range(3):
        page.act("undo")
    assert page.current.draft.cards == CARDS


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_download_keeps_the_designers_columns_and_text_stays_text(ending):
    page = opened(text([[*HEADER, "<i>Artist"], *([*row, "Mina"] for row in ROWS)]))
    page.act("edit", 0)
    page.act("typed", fields={"name_en": "<b>x</b>", "name_fa": "=1+1", "other-0": "</textarea><b>x</b>"})
    assert "<b>x</b>" not in page.html and "<i>Artist" not in page.html
    page.act("save")
    assert "<b>x</b>" not in page.html and "&lt;b&gt;x&lt;/b&gt;" in page.html
    page.act("download", ending)
    (content,) = page.browser.buffers
    assert parse_cards(content)["rider"].design[2:4] == ("<b>x</b>", "=1+1")
    assert [entry.others["<i>Artist"] for entry in read_sheet(content).entries[:2]] == [
        "</textarea><b>x</b>",
        "Mina",
    ]


def test_a_half_typed_card_survives_a_reload_and_never_lands_on_another_sheets_row():
    tab = upload(arrive())
    tab.do("edit", 0)
    tab.do("typed", fields={"name_en": "Half typed", "card-id": "half"})
    assert 'value="Half typed"' in arrive(tab).panel.html
    arrive(tab.another()).do("choose_set", "shipped")
    assert tab.come_back().current.draft.name == "mine.csv"
    arrive(tab).do("save")
    assert set(cards(tab).designs) > set(shipped_cards().designs)


@pytest.mark.parametrize("stores", [["kept"], ["tab"], ["kept", "tab"]])
def test_the_first_stored_format_still_opens(stores):
    held = json.loads((STORED / "format-1.json").read_text(encoding="utf-8"))
    tab = Tab(tab={"cards.editor": held["cards.editor"]})
    for store in stores:
        getattr(tab, store)["cards.draft"] = held["cards.draft"]
    for _ in range(2):
        page = arrive(tab).panel
        assert page.current.earlier_sets()["opened"][1] == CARDS and cards(tab)["rider"].points == 9
        assert page.current.draft.entries[0].others == {"Artist": "Mina"}
        assert page.editor.card.entry.cells["name_en"] == "Half typed"
        assert page.current.draft.previous.name == "old.csv" and sheets_kept(tab) == ["mine.csv", "old.csv"]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [('{"format": 3}', "newer version"), ('{"format": 1, "name": 3}', "cannot be opened"), ("[", "is not")],
)
def test_a_store_that_cannot_be_read_is_left_alone(stored, cause):
    tab = arrive(Tab({"cards.draft": stored}))
    assert cause in tab.panel.notice.lines[0].say("en") and cards(tab) == shipped_cards()
    edit(tab, 0, points="9")
    assert tab.kept["cards.draft"] == stored


@pytest.mark.parametrize(
    ("fields", "entries"),
    [
        ({"search": "چابك سوار"}, [0]),
        ({"search": "DRAW"}, [1, 2]),
        ({"type": "leader"}, [4]),
        ({"cost": "3"}, [0, 3]),
        ({"cost": "0"}, []),
        ({"mark": "changed"}, [2]),
    ],
)
def test_filters(fields, entries):
    page = edit(upload(arrive()), 2, copies="1")
    page.act("filter", fields=fields)
    assert [index for index in range(5) if f'id="card-{index}"' in page.html] == entries


def test_the_cost_curve_counts_copies():
    curve = cost_curve(parse_cards(text(changed(3, "cost", 30))).designs)
    assert (curve["unit"][3], curve["structure"][-1], sum(map(sum, curve.values()))) == (4, 2, 10)


def test_every_example_in_the_help_can_be_added_in_either_language():
    for example in examples():
        for card_type in example.types:
            for lang in ("en", "fa"):
                editor = OpenCard(Entry({"type": card_type}, ADDED))
                editor.insert(example, lang)
                ability = parse_ability(editor.entry.cells["ability"], card_type)
                assert ability.effects == example.ability.effects
                lasting = [
                    (effect.amount, effect.per) for effect in effects_in(ability.lasting + ability.scoring)
                ]
                assert lasting == [
                    (e.amount, e.per) for e in effects_in(example.ability.lasting + example.ability.scoring)
                ]


def test_the_help_is_folded_by_part_and_fits_the_type_of_card():
    tab = upload(arrive())
    tab.do("edit", 0)
    html = tab.do("typed", fields={"type": "spell"}).html
    parts = dict(re.findall(r'<details id="help-(\w+)"(.*?)</details>', html, re.S))
    assert list(parts) == ["clause", "effect", "form", "condition", "count"]
    assert "gain 2 or draw 1" in parts["form"] and "gain 2 or draw 1" not in parts["effect"]


def test_an_example_joins_the_last_clause_if_it_can():
    editor = OpenCard(Entry({"type": "unit", "ability": "activate: draw 2;"}, ADDED))
    by_text = {example.written(False): example for example in examples()}
    for written in ("gain 1", "guard here", "draw +1"):
        editor.insert(by_text[written], "fa")
    assert editor.entry.cells["ability"] == "activate: draw 2, gain 1; always: guard here, draw +1"


def test_printing_only_the_changes_from_an_uploaded_sheet():
    tab = upload(arrive())
    page = tab.do("print")
    upload(tab, text(changed(3, "points", 4)), "old.csv", action="print_earlier")
    page.act("print_now", "pdf")
    page.settle()
    assert "Take these out of the earlier set: Kiln × 2." in page.html
    assert page.browser.requests[-1]["name"] == "mine-en.pdf" and b"/Count 1" in page.browser.buffers[0]


def test_the_print_dialog_remembers_its_language():
    tab = arrive()
    tab.do("print_choice", fields={"lang": "fa", "paper": "letter", "cards": "on"})
    for page in (tab.do("print"), arrive(tab).do("print")):
        assert 'value="fa" selected' in page.html and 'value="letter" selected' in page.html


def test_our_cards_are_edited_with_persian_keywords_on_the_persian_page():
    page = CardPage("fa")
    for index, design in enumerate(page.current.draft.designs):
        editor = OpenCard(page.current.draft.entries[index])
        editor.translate_keywords()
        assert RowReading(editor.entry.cells).design == design
    page.act("edit", len(page.current.draft.entries) - 1)
    assert not re.search("[a-z0-9]", page.editor.card.entry.cells["ability"])
