"""What designers keep among their cards is not played as a card, and no ability is dropped unremarked."""

import pytest

from evenfall.cards import parse_cards
from evenfall.cards.export import sheet_bytes

from .sheets import HEADER, TABLE, refusal, repacked, warned, xlsx

UNITS = [["Name", "Qty", "Cost", "VP"], ["Knight", 2, 1, 1]]
UNDER_HEADINGS = "Name,Cost,VP\nUnits\nKnight,1,1\n{}\nTower,2,2\n"


def types(content):
    return {design.id: design.type for design in parse_cards(content).designs}


@pytest.mark.parametrize(
    "label", ["Average", "Total units", "Cards total", "Avg cost", "میانگین", "جمع کارت‌ها"]
)
def test_a_row_of_sums_in_a_typed_tab_is_no_card(label):
    content = xlsx({"Units": [*UNITS, [label, 2, 1, 1]]})
    assert types(content) == {"knight": "unit"}
    assert "row 3" in warned(content)


def test_a_name_that_starts_like_a_total_is_a_card():
    assert "total-war" in types(xlsx({"Units": [*UNITS, ["Total War", 2, 1, 1]]}))


@pytest.mark.parametrize("heading", ["Buildings", "Strucutres", "Cut cards"])
def test_an_unknown_heading_does_not_pass_on_the_type_above_it(heading):
    assert refusal(UNDER_HEADINGS.format(heading)).startswith(f"Row 4: “{heading}” stands alone")


def test_a_heading_may_carry_a_remark():
    assert types(UNDER_HEADINGS.format("Structures (draft)")) == {"knight": "unit", "tower": "structure"}


def test_a_short_note_in_a_typed_tab_is_not_dealt_as_a_free_card():
    assert "row 3" in refusal(xlsx({"Units": [*UNITS, ["TODO rebalance"]]}))


@pytest.mark.parametrize("column", ["Notes", "Flavour"])
@pytest.mark.parametrize("spilt", ["gain 1", "guard here", "activate: gain 1", "۲ کارت بکشید"])
def test_an_ability_that_spilt_into_the_next_column_is_named(column, spilt):
    sheet = f"Name,Type,Ability,{column}\nA,unit,play: draw 1, {spilt}\nB,unit,play: draw 1,Draws well\n"
    assert warned(sheet).count("reads like an ability") == 1
    assert spilt in warned(sheet)


def test_a_second_column_of_abilities_is_refused():
    sheet = "Name,Type,Ability,Ability 2\nA,unit,play: draw 1,activate: gain 1\n"
    assert refusal(sheet).startswith("Row 1, column D (Ability 2): a card's abilities belong in one column")


def test_hidden_and_struck_rows_of_a_workbook_are_named():
    def put_aside(book):
        tab = book.worksheets()[0]
        tab.set_row(1, options={"hidden": True})
        tab.write(2, 0, "kiln", book.add_format({"bold": True}))
        tab.write(3, 0, "gale", book.add_format({"font_strikeout": True}))

    assert "read as they stand: 2, 4." in warned(xlsx({"Cards": TABLE}, put_aside))
    assert "struck" not in warned(xlsx({"Cards": TABLE}))


def test_hidden_and_struck_rows_of_an_ods_file_are_named():
    def put_aside(xml):
        head, *rows = xml.decode().split("<table:table-row")
        style = (
            '<office:automatic-styles xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
            '<s:style s:name="cut"><s:text-properties s:text-line-through-style="solid"/></s:style>'
            "</office:automatic-styles><office:body"
        )
        rows[1] = ' table:visibility="collapse"' + rows[1]
        rows[3] = rows[3].replace("<table:table-cell", '<table:table-cell table:style-name="cut"', 1)
        return "<table:table-row".join([head.replace("<office:body", style), *rows]).encode()

    content = sheet_bytes([HEADER, *(list(map(str, row)) for row in TABLE[1:])], ".ods")
    assert "read as they stand: 2, 4." in warned(repacked(content, "content.xml", put_aside))


@pytest.mark.parametrize(("ability", "amount"), [("play: draw a card", 1), ("بازی: دو کارت بکشید", 2)])
def test_an_amount_in_words_is_asked_for_in_digits(ability, amount):
    assert f"in digits: “{amount}”" in refusal(f"name,type,ability\nA,spell,{ability}\n")
