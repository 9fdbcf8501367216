"""Sheets that mean the same give the same cards."""

import unicodedata

import pytest

from evenfall.cards import parse_cards
from evenfall.cards.export import sheet_bytes

from .sheets import CARDS, HEADER, ROWS, TABLE, changed, repacked, text, warned, xlsx

PERSIAN = [
    ["توانايي", "امتياز", "هزینه", "نام", "نام انگلیسی", "تعداد", "نوعِ کارت", "شناسه"],
    ["فعالسازی (۱ کارت): حذف ۱ اینجا", "۲", "٣ مهرۀ قدرت", "چابك‌سوار", "Rider", "۴", "کارت واحد", "rider"],
    ["بازی: گرفتن ۲؛ آماده سازی: ۱ کارت بکشید", "۱", "۲", "كوره", "Kiln", "۲", "ساختار", "kiln"],
    [
        "بازی: جابه‌جا کردن ۲، کشیدن ۱",
        "",
        "۲ قدرت و دور ریختن ۱ کارت",
        "تندباد",
        "Gale",
        "۳",
        "طلســم",
        "gale",
    ],
    ["گذاشتن: گرفتن ۱", "\u200f۷", "۳ مهره", "گردنه", "High Pass", "", "منطقه", "pass"],
    [
        "آماده‌سازی: گرفتن ۳\nامتیاز: ۲ به ازای هر واحد",
        "–",
        "رایگان",
        "بانوي پير",
        "The Queen",
        "۱",
        "رهبر",
        "queen",
    ],
]
UNTYPED = [[row[0], *row[2:]] for row in TABLE]
LAYOUTS = {
    "plain": TABLE,
    "persian": PERSIAN,
    "title": [["My game, second draft; private"], ["Name", "Evenfall"], [], *TABLE],
    "margins": [[], [], *(["", "", *row, ""] for row in TABLE), ["", ""]],
    "grouped header": [["Card", "", "", "Name", "", "Cost"], *TABLE],
    "repeated header": [*TABLE[:3], [], HEADER, *TABLE[3:]],
    "second header in another order": [*TABLE[:3], *(row[::-1] for row in [HEADER, *TABLE[3:]])],
    "header sorted into the cards": [*ROWS[:2], HEADER, *ROWS[2:]],
    "headings": [
        UNTYPED[0],
        *(line for row, cut in zip(ROWS, UNTYPED[1:], strict=True) for line in ([row[1] + "s"], cut)),
    ],
    "total and notes": [
        *TABLE,
        ["Total", "", 11],
        ["", "", 11],
        ["ask Mina about the spells"],
        ["# old", "unit"],
    ],
    "other words": [["Card ID", "Kind", "QTY.", "Card name", "Farsi name", "Price", "VP", "Text"], *ROWS],
    "remarks": [
        [*HEADER[:2], "Qty (deck)", *HEADER[3:5], "Cost (power)", "Points (VP)", "Effect (see key)"],
        *ROWS,
    ],
    "own columns": [[*HEADER, "Price", "Notes", "Notes"], *([*row, "$4", "a", "b"] for row in ROWS)],
    "numbers": [HEADER, *([*row[:2], f"{row[2]}.0", *row[3:6], f"{row[6]:.2E}", row[7]] for row in ROWS)],
    "word processor": changed(3, "ability", "• Play\xa0: Gain\u200b 2.\n• UPKEEP：draw 1 card."),
    "activation cost": [
        [*HEADER, "هزینه فعال سازی"],
        [*ROWS[0][:7], "activate: remove 1 here", "1 card"],
        *ROWS[1:],
    ],
}
FORMATS = {
    "csv": lambda rows: text(rows).encode(),
    "semicolons": lambda rows: text(rows, delimiter=";", lineterminator="\r\n").encode("utf-8-sig"),
    "unicode text": lambda rows: text(rows, delimiter="\t").encode("utf-16"),
    "persian commas": lambda rows: text(rows, delimiter="،", quoting=1, lineterminator="\r").encode(
        "utf-16-be"
    ),
    "xlsx": lambda rows: xlsx({"Notes": [["Name", "Score"], ["Mina", 30]], "Sheet1": rows}),
    "ods": lambda rows: sheet_bytes([[*map(str, row), *[""] * (12 - len(row))] for row in rows], ".ods"),
}


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format(layout, form):
    assert parse_cards(FORMATS[form](LAYOUTS[layout])) == CARDS


@pytest.mark.parametrize(
    "content",
    [
        "sep=|\n" + text(delimiter="|"),
        text(quoting=1).replace('","', '" , "'),
        text().replace('"play', "“play").replace('1"', "1”"),
        "```csv\n" + text() + "```\n",
        text().replace("ی", "ي").encode("cp1256"),
        text().encode("utf-32"),
    ],
)
def test_text_habits(content):
    assert parse_cards(content) == CARDS


def test_western_code_page_and_split_accents():
    sheet = "name,type\nSeñor Öl,unit\n"
    for content in (sheet.encode("cp1252"), unicodedata.normalize("NFD", sheet)):
        assert parse_cards(content).designs[0].name_en == "Señor Öl"


def test_a_tab_gives_its_type_and_a_hidden_one_is_left_out():
    names = ["1. Unit cards", "ساختارها", "کارت‌های طلسم", "مناطق", "LEADERS"]
    tabs = {name: [UNTYPED[0], row] for name, row in zip(names, UNTYPED[1:], strict=True)}
    content = xlsx(tabs | {"Old": TABLE}, lambda book: book.get_worksheet_by_name("Old").hide())
    assert parse_cards(content) == CARDS
    assert "“Old” is hidden" in warned(content)


def test_formulas_give_their_stored_values():
    content = xlsx(
        {"Cards": TABLE},
        lambda book: book.worksheets()[0].write_formula("C2", "=0.1*60", None, 6.000000000000001),
    )
    assert parse_cards(content)["rider"].design.copies == 6


def test_a_cell_merged_down_belongs_to_each_row():
    rows = [["type", "name"], ["", "Ant"], ["", "Bee"]]
    content = xlsx({"Cards": rows}, lambda book: book.worksheets()[0].merge_range("A2:A3", "spell"))
    assert [card.type for card in parse_cards(content)] == ["spell", "spell"]


def test_the_empty_rows_that_libreoffice_repeats_cost_nothing():
    padding = (
        b'<table:table-row table:number-rows-repeated="1048000">'
        b'<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    content = repacked(
        FORMATS["ods"](TABLE), "content.xml", lambda xml: xml.replace(b"</table:table>", padding)
    )
    assert parse_cards(content) == CARDS


def test_defaults():
    (design,) = parse_cards("Type,Name\nUnit,Arash's  Old Bow\n").designs
    assert design[:5] == ("arashs-old-bow", "unit", "Arash's Old Bow", "Arash's Old Bow", 1)


def test_a_text_column_is_prose_unless_it_holds_abilities():
    (design,) = parse_cards("نام,نوع,متن\nباد,طلسم,دست خود را با حریف عوض کنید\n").designs
    assert (design.text_en, design.text_fa) == ("", "دست خود را با حریف عوض کنید")
    assert design.text("en") == design.text_fa


def test_cards_may_be_named_like_columns_and_totals():
    cards = parse_cards("id,type,name_en,name_fa\ncost,unit,Name,نوع\ntotal,unit,,\n")
    assert [card.id for card in cards] == ["cost", "total"]
