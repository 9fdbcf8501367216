"""The card page, driven from Python."""

import json
import re
from pathlib import Path

import pytest

from evenfall.cards import parse_cards, shipped_cards
from evenfall.cards.entries import ADDED, Entry
from evenfall.cards.language import parse_ability
from evenfall.cards.sheet import read_sheet
from evenfall.panels.browser import Upload, Visit
from evenfall.panels.cardpage import CardPage
from evenfall.panels.cardpage.editor import Editor
from evenfall.render.cardpage.help import examples
from evenfall.render.cardpage.overview import cost_curve

from ..table.driving import left_for_another_page
from .sheets import CARDS, HEADER, ROWS, changed, text

STORED = Path(__file__).with_name("stored")


def opened(content=None, name="mine.csv"):
    page = CardPage("en")
    upload(page, content or text(), name)
    return page


def upload(page, content, name="mine.csv", action="upload"):
    page.act(action, files=[Upload(name, content.encode())])


def edit(page, index, **cells):
    page.act("edit", index)
    page.act("save", fields=cells)


def kept(page, tab=False):
    asked = [r for r in page.browser.requests if r["do"] == "keep" and r["tab"] == tab]
    return {key: text for key, text in {r["key"]: r["text"] for r in asked}.items() if text}


def visited(**stores):
    page = CardPage("en")
    page.open_at(Visit(**stores))
    return page


def test_a_fault_is_mended_on_the_page_and_the_set_goes_to_the_table():
    page = opened(text(changed(3, "type", "strukture")))
    assert "Row 3, column B (type)" in page.html and 'data-arg="1:type"' in page.html
    page.act("play")
    assert "Mend the faults first" in page.html and not left_for_another_page(page)
    edit(page, "1:type", type="structure")
    page.act("play")
    assert parse_cards(json.loads(left_for_another_page(page))["sheet"]) == CARDS


def test_a_sheet_whose_layout_is_wrong_replaces_nothing():
    page = opened()
    upload(page, "name,cost\nAnt,1\n", "bad.csv")
    assert "“bad.csv” was not opened" in page.html and "“type” is missing" in page.html
    assert page.draft.cards == CARDS


def test_compare_takes_the_nearest_set_that_differs():
    def compared():
        page.act("compare")
        sheets = json.loads(left_for_another_page(page))
        return parse_cards(sheets["before"]), parse_cards(sheets["after"])

    dearer, cheaper = (parse_cards(text(changed(2, "cost", cost))) for cost in (5, 1))
    page = opened()
    assert compared() == (shipped_cards(), CARDS)
    edit(page, 0, cost="5")
    assert compared() == (CARDS, dearer)
    upload(page, text(changed(2, "cost", "oen")))
    upload(page, text(changed(2, "cost", 1)))
    assert compared() == (dearer, cheaper)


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
    assert [design.id for design in page.draft.designs] == [
        "rider",
        "gale",
        "pass",
        "queen",
        "wolf",
        "rider-2",
    ]
    for _ in range(3):
        page.act("undo")
    assert page.draft.cards == CARDS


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


def test_edits_survive_a_reload_saved_or_not():
    page = opened(text(changed(4, "cost", "dear")))
    edit(page, 0, points="9")
    page.act("add")
    page.act("typed", fields={"name_en": "Half typed"})
    again = visited(kept=kept(page), tab=kept(page, tab=True))
    assert again.draft.designs == page.draft.designs and 'value="Half typed"' in again.html
    again.act("cancel")
    assert "Row 4, column F (cost)" in again.html
    assert visited(kept=kept(opened()), tab=kept(page, tab=True)).draft.designs == page.draft.designs


def test_the_first_stored_format_still_opens():
    page = visited(tab=json.loads((STORED / "format-1.json").read_text(encoding="utf-8")))
    assert page.draft.opened == CARDS and page.draft.cards["rider"].points == 9
    assert page.draft.previous.name == "old.csv" and page.editor.entry.cells["name_en"] == "Half typed"


@pytest.mark.parametrize(
    ("stored", "cause"),
    [('{"format": 2}', "newer version"), ('{"format": 1, "name": 3}', "damaged"), ("[", "damaged")],
)
def test_a_store_that_cannot_be_read_is_left_alone(stored, cause):
    page = visited(kept={"cards.draft": stored})
    assert cause in page.html and page.draft.cards == shipped_cards() and not kept(page)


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
    page = opened()
    edit(page, 2, copies="1")
    page.act("filter", fields=fields)
    assert [index for index in range(5) if f'id="card-{index}"' in page.html] == entries


def test_the_cost_curve_counts_copies():
    curve = cost_curve(parse_cards(text(changed(3, "cost", 30))).designs)
    assert (curve["unit"][3], curve["structure"][-1], sum(map(sum, curve.values()))) == (4, 2, 10)


def test_every_example_in_the_help_can_be_added_in_either_language():
    for example in examples():
        for card_type in example.types:
            for lang in ("en", "fa"):
                editor = Editor(0, Entry({"type": card_type}, ADDED))
                editor.insert(example, lang)
                ability = parse_ability(editor.entry.cells["ability"], card_type)
                assert (ability.effects, ability[-2:]) == (example.ability.effects, example.ability[-2:])


def test_an_example_joins_the_last_clause_if_it_can():
    editor = Editor(0, Entry({"type": "unit", "ability": "activate: draw 2;"}, ADDED))
    by_text = {example.written(False): example for example in examples()}
    for written in ("gain 1", "guard here", "draw +1"):
        editor.insert(by_text[written], "fa")
    assert editor.entry.cells["ability"] == "activate: draw 2, gain 1; always: guard here, draw +1"


def test_printing_only_the_changes_from_an_uploaded_sheet():
    page = opened()
    page.act("print")
    upload(page, text(changed(3, "points", 4)), "old.csv", action="print_earlier")
    page.act("print_now", "pdf")
    page.settle()
    assert "Take these out of the earlier set: Kiln × 2." in page.html
    assert page.browser.requests[-1]["name"] == "mine-en.pdf" and b"/Count 1" in page.browser.buffers[0]


def test_our_cards_are_edited_with_persian_keywords_on_the_persian_page():
    page = CardPage("fa")
    for index, design in enumerate(page.draft.designs):
        editor = Editor(index, page.draft.entries[index])
        editor.translate_keywords()
        assert editor.preview(page.draft).design == design
    page.act("edit", len(page.draft.entries) - 1)
    assert not re.search("[a-z0-9]", page.editor.entry.cells["ability"])
