"""Nothing is misread in silence."""

import datetime

import pytest

from evenfall.cards import parse_cards, prose_note
from evenfall.cards.export import sheet_bytes

from .sheets import CARDS, HEADER, ROWS, TABLE, changed, refusal, repacked, text, warned, xlsx

FIRST_TAB = "xl/worksheets/sheet1.xml"


def ods(table, old, new):
    content = sheet_bytes([list(map(str, row)) for row in table], ".ods")
    return repacked(content, "content.xml", lambda xml: xml.replace(old, new, 1))


def test_one_message_lists_every_fault_as_the_spreadsheet_numbers_it():
    rows = [["", "Name", "Qty", "Effect"], ["", "Ant", "many", "upkeep: gian 1; ply: draw 1"], ["", "Ant", 1]]
    content = xlsx({"Units": [["Draft"], [], *rows]})
    assert refusal(content).splitlines() == [
        "Tab “Units”, row 4, column C (Qty): “many” is not a whole number.",
        "Tab “Units”, row 4, column D (Effect): “gian” is not in the ability language. Did you mean “gain”?",
        "Tab “Units”, row 4, column D (Effect): “ply” is not in the ability language. Did you mean “play”?",
        "Tab “Units”, row 5, column B (Name): “ant” is used twice (Tab “Units”, row 4 has it too). "
        "Each card needs an id of its own.",
    ]


def test_a_persian_slip_gets_a_persian_suggestion():
    message = refusal("نام,نوع,اثر\nباد,طلصم,بازی: کشیذن ۱\n", "fa")
    assert "ردیف ۲" in message and "منظورتان «طلسم» بود؟" in message and "منظورتان «کشیدن» بود؟" in message


def test_a_fault_that_quotes_several_lines_takes_one():
    assert refusal(text(changed(2, "cost", "2 power\nor so"))).count("\n") == 0


def test_a_cell_of_several_lines_is_one_row_and_a_sep_line_is_none():
    assert refusal('sep=;\nname;type;ability\nA;unit;"play: draw 1\nupkeep: gain 1"\nB;x\n').startswith(
        "Row 3,"
    )


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("copies", "116001", "from 0 to 1000"),
        ("copies", "2.5", "not a whole number"),
        ("copies", "1.000", "not a whole number"),
        ("copies", "-", "not a whole number"),
        ("points", "#DIV/0!", "spreadsheet error"),
        ("points", "3-Jan", "date"),
        ("cost", "01-Feb", "date"),
        ("cost", "2 gold", "not a cost"),
        ("cost", "1 + 1", "not a cost"),
        ("cost", "-1", "not a cost"),
        ("id", "old rider", "Did you mean “old-rider”?"),
        ("id", "#REF!", "spreadsheet error"),
        ("type", "", "has no type"),
        ("name_en", "x" * 2001, "2000 characters"),
        ("ability", "play: " + "draw1," * 330, "2000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_cells(column, value, cause):
    message = refusal(text(changed(2, column, value)))
    assert message.startswith("Row 2, column") and f"({column})" in message and cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,cost\nAnt,2\n", "“type” is missing. The columns found are: name, cost."),
        ("type,cost\nunit,2\n", "“name” (or “id”) is missing"),
        (text(ROWS), "no header row"),
        (text([[*HEADER, "Qty"], *ROWS]), "column C (copies) means the same"),
        (text(changed(1, "ability", "abiltiy")), "Did you mean “ability”?"),
        (
            "name,type,Power cost,Card cost\nAnt,unit,2,1\n",
            "column D (Card cost): this may be part of a card's cost",
        ),
        (text(changed(1, "ability", "What it does")), "this column holds abilities"),
        (text().replace('"', ""), "“draw 1” has spilt"),
        (text([[*HEADER, "notes"], *([*row, ""] for row in ROWS)]).replace('"', ""), "“draw 1” has spilt"),
        (text([*TABLE, ["", "", "", "", "", "", "", "upkeep: gain 1"]]), "Row 7, column A (id)"),
        (text([*TABLE, ["wolf"]]), "has no type"),
        (text() + "wolf;unit;1;Big Bad Wolf;;2 power;1;play: draw 1\n", "Row 7"),
        (text([*TABLE, ["Rider", "unit"]]), "used twice"),
        (text().replace('1"', "1"), "Row 4 cannot be read as CSV"),
        (text().encode().replace(b"Gale", b"G\xe4le"), "mixes two encodings"),
        ("name,type,activation cost\nAnt,unit,1\n", "no “activate”"),
        (text([HEADER]), "no cards"),
        (b"", "no cards"),
        (b"%PDF-1.7", "not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0\xa1", "old .xls"),
        (xlsx({"Cards": TABLE})[:-100], "damaged"),
        (xlsx({"Cards": TABLE, "Spells": [["Gust", 2, "play: draw 1"]]}), "Tab “Spells”, row 1: no header"),
        (xlsx({"Cards": TABLE, "New": [["name", "cost", "points"], ["Ant", 1, 1]]}), "“type” is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_sheets(content, cause):
    assert cause in refusal(content)
    assert refusal(content, "fa") != refusal(content)


def test_workbook_cells_that_would_read_as_blank_or_as_a_number():
    def spoil(book):
        tab = book.worksheets()[0]
        tab.write_formula("G2", "=1/0", None, "#DIV/0!")
        tab.write_formula("G3", "=1+1", None, 77)
        tab.write_datetime("F4", datetime.date(2026, 2, 1), book.add_format({"num_format": "d-mmm"}))

    content = repacked(
        xlsx({"Cards": TABLE}, spoil), FIRST_TAB, lambda xml: xml.replace(b"<v>77</v>", b"<v/>")
    )
    error, uncalculated, date = refusal(content).splitlines()
    assert "row 2, column G" in error and "#DIV/0!" in error
    assert "row 3, column G" in uncalculated and "no result" in uncalculated
    assert "row 4, column F" in date and "date" in date


def test_an_error_in_an_ods_file():
    cell = b'office:value-type="float" office:value="7"><text:p>7'
    error = (
        b'xmlns:c="urn:c" office:value-type="string" office:string-value="" c:value-type="error"><text:p>#N/A'
    )
    assert "row 5, column G (points): the cell shows the spreadsheet error #N/A" in refusal(
        ods(TABLE, cell, error)
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"," * 8_000_001, "8 MB"),
        (lambda: text() + "x\n" * 50_000, "more rows than the limit of 50000"),
        (lambda: text() + "," * 1000 + "x", "more columns"),
        (lambda: text() + '"' + "x" * 200_000, "far longer"),
        (
            lambda: text([["id", "type", "copies"], *([f"c{n}", "unit", 1000] for n in range(11))]),
            "10000 cards",
        ),
        (lambda: text([["id", "type"], *([f"c{n}", ""] for n in range(1100))]), "stopped after 1000 faults"),
        (lambda: xlsx({"A": TABLE}, lambda book: book.worksheets()[0].write("ALL40000", 1)), "more cells"),
        (lambda: repacked(xlsx({"A": TABLE}), FIRST_TAB, lambda xml: xml + b"<c/>" * 2_000_000), "XML tags"),
        (lambda: xlsx({"A": [["x" * 30_000] * 300]}), "more text"),
        (lambda: repacked(xlsx({"A": TABLE}), FIRST_TAB, lambda xml: xml + b" " * 40_000_000), "40 MB"),
        (
            lambda: ods(TABLE, b"<table:table-row", b'<table:table-row table:number-rows-repeated="999999"'),
            "rows",
        ),
        (lambda: ods(TABLE, b"Gale", b'<text:s text:c="2000000000"/>'), "more text"),
    ],
)
def test_limits(make, cause):
    assert cause in refusal(make())


@pytest.mark.parametrize(
    ("table", "doubt"),
    [
        (TABLE, "too small for any game. 2 players need 2 Leaders"),
        (
            changed(6, "ability", "score: 1 per unit"),
            "Row 6, column H (ability): the Leader “The Queen” has no income",
        ),
        (changed(2, "cost", "21"), "nobody can pay for “Rider”"),
        (changed(2, "cost", "8 cards"), "nobody can pay for “Rider”"),
        (changed(2, "name_fa", "????"), "lost letters"),
        (changed(2, "name_fa", "د?و"), "lost letters"),
        (changed(2, "name_fa", "کوره".encode().decode("cp1252")), "lost letters"),
        ([row[:5] + row[6:] for row in TABLE], "No card has a cost"),
        (changed(4, "points", 2), "never count"),
        (changed(4, "ability", ""), "does nothing"),
        ([[*HEADER, "Artist"], *ROWS], "column I (Artist): Evenfall does not read"),
        ([*TABLE, ["Total", "", 11]], "Row 7: “Total 11” was taken for a note"),
        ([[*HEADER, "text_en"], [*ROWS[0], "Swap hands."], *ROWS[1:]], "leave it out: Rider."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_warnings(table, doubt):
    parse_cards(text(table))
    assert doubt in warned(text(table))
    assert warned(text(table), "fa").count("\n") == warned(text(table)).count("\n")


def test_a_sound_set_gets_no_warning():
    table = [HEADER, *([*row[:2], 12, "Who goes there?", *row[4:]] for row in ROWS)]
    assert warned(text(table)) == ""
    assert prose_note(CARDS) is None
