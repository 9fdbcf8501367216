"""The reader guesses well, says when it has guessed, and takes a designer's corrections."""

from pathlib import Path

import pytest

from evenfall.cards import parse_cards, row_of, shipped_cards
from evenfall.cards.account import LEAVE_OUT, READ_ANYWAY, Correction
from evenfall.cards.checking import check
from evenfall.cards.counterparts import counterparts, with_ids_of
from evenfall.cards.export import sheet_bytes
from evenfall.cards.sheet import read_sheet
from evenfall.cli import main
from evenfall.playtest import compare

from .sheets import CARDS, TABLE, refusal, repacked, text, warned, xlsx

SAMPLES = Path(__file__).with_name("samples")
UNITS = [
    ["Name", "Qty", "Cost", "Points", "Ability"],
    ["Heron", 3, 2, 1, "activate: gain 1"],
    ["Ox", 2, 4, 2, "play: gain 2"],
]


def read(content, column="copies", corrections=None):
    cards = check(read_sheet(content, corrections)).cards()
    return {design.id: row_of(design)[column] for design in cards.designs}


def test_struck_out_words_are_left_out():
    def strike(book):
        struck, tab = book.add_format({"font_strikeout": True}), book.worksheets()[0]
        tab.write_rich_string("E2", "activate: gain 1, ", struck, "draw 2")
        tab.write_rich_string("D3", struck, "2", "3")

    content = xlsx({"Units": UNITS}, strike)
    assert read(content, "ability")["heron"] == "activate: gain 1"
    assert read(content, "points")["ox"] == "3"
    assert "struck-out words in these rows were left out: 2, 3." in warned(content)


@pytest.mark.parametrize("ending", ["ods", "xlsx"])
def test_a_workbook_that_libreoffice_saved(ending):
    """It has struck-out words, a struck-out cell, a comment and a total that only its formula gives away."""
    content = (SAMPLES / f"saved-by-libreoffice.{ending}").read_bytes()
    assert read(content) == {"heron": "3", "ox": "2"}
    assert read(content, "ability") == {"heron": "activate: gain 1", "ox": "play: gain 2"}
    assert read(content, "name_fa")["heron"] == "مرغ ماهی‌خوار"
    assert "were left out: 2." in warned(content) and "read as they stand: 3." in warned(content)


def test_struck_out_words_in_an_ods_file_keep_the_lines_apart():
    def strike(xml):
        style = (
            b'<office:automatic-styles xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
            b'<s:style s:name="cut"><s:text-properties s:text-line-through-style="solid"/></s:style>'
            b"</office:automatic-styles><office:body"
        )
        span = b'<text:span text:style-name="cut">2</text:span>3'
        return xml.replace(b"<office:body", style).replace(b"23", span)

    table = [["name", "type", "ability"], ["Ox", "unit", "play: gain 23\nupkeep: draw 1"]]
    content = repacked(sheet_bytes(table, ".ods"), "content.xml", strike)
    assert read(content, "ability") == {"ox": "play: gain 3; upkeep: draw 1"}


@pytest.mark.parametrize(
    "rows",
    [
        [[], ["Total in deck", 5, 6, 3]],
        [["Total (base game)", 9]],
        [["TOTAL: first print run", 9]],
        [["جمع کل کارت‌های پایه", 9]],
        [["Total with promos", 7]],
        [[], ["Total birds", 5]],
        [[], ["Altogether", 5, 6, 3]],
        [["Σ", "=SUM(B2:B3)"]],
    ],
    ids=lambda rows: rows[-1][0],
)
def test_a_total_is_no_card(rows):
    content = xlsx({"Units": [*UNITS, *rows]})
    assert read(content) == {"heron": "3", "ox": "2"}
    assert "was taken for a note or a total" in warned(content)


@pytest.mark.parametrize("row", [["Everything", 5], ["Total War", 5, 1, 1]])
def test_a_card_that_may_be_a_total_is_read_with_a_warning(row):
    content = xlsx({"Units": [*UNITS, row]})
    assert len(read(content)) == 3 and "looks like a total" in warned(content)


def test_a_card_with_an_ability_is_no_total():
    content = xlsx({"Units": [*UNITS, [], ["The Count", 5, 6, 3, "play: draw 1"]]})
    assert len(read(content)) == 3 and "total" not in warned(content)


@pytest.mark.parametrize(
    "tally",
    [
        [["", "Tally", "Count"], ["", "Units", 14], ["", "Spells", 6]],
        [["Tally", "Count"], ["Units", 14], ["Spells", 6]],
        [["", "Type", "Qty"], ["", "unit", 14], ["", "spell", 6], ["", "leader", 2]],
        [["", "Cost", "Count"], ["", 1, 14], ["", 2, 6]],
        [["", "Count", "Tally"], ["", 14, "Units"], ["", 6, "Spells"], ["", 20]],
        [["", "Artist", "Count"], ["", "Mina", 14]],
    ],
    ids=lambda tally: "-".join(tally[0]),
)
def test_a_tally_beside_the_cards_is_ignored(tally):
    cards = [["Name", "Type", "Cost"], ["Ant", "unit", 1], ["Bee", "unit", 1], ["Gust", "spell", 2]]
    content = text([row + beside for row, beside in zip(cards, [*tally, [], []], strict=False)])
    assert read(content) == {"ant": "1", "bee": "1", "gust": "1"}
    assert "(Count): this column was ignored, as part" in warned(content).replace("Qty", "Count")


def test_columns_beyond_an_empty_one_may_still_be_the_cards():
    content = "Name,Type,,Qty,Cost\nAnt,unit,,2,1\nBee,unit,,3,1\n"
    assert read(content) == {"ant": "2", "bee": "3"}
    assert "column D (Qty): this column was read as copies, though an empty column" in warned(content)


@pytest.mark.parametrize(
    ("header", "meaning"),
    [
        ("Amount", "copies"),
        ("Score", "points"),
        ("Fee", "cost"),
        ("Points (playtest)", "points"),
        ("Code", "id"),
    ],
)
def test_a_guess_at_a_column_is_a_warning(header, meaning):
    assert f"C ({header}): this column was read as {meaning}," in warned(f"Name,Type,{header}\nAnt,unit,4\n")


def test_a_column_is_not_guessed_against_its_cells():
    numbered = "Card,نام,نوع\n1,کوره,ساختار\n"
    assert set(read(numbered, "name_en").values()) == {"کوره"}
    assert "column A (Card): this column was ignored" in warned(numbered)
    assert read("Name,Type,Score\nAnt,unit,good\n", "points") == {"ant": "0"}


@pytest.mark.parametrize("header", ["Category", "Type"])
def test_a_column_of_other_kinds_leaves_the_type_to_the_tab(header):
    content = xlsx({"Spells": [["Name", header, "Qty"], ["Spark", "Fire", 2]]})
    assert read(content, "type") == {"spark": "spell"}
    assert f"B ({header}): this column was ignored" in warned(content)
    assert "Did you mean “spell”?" in refusal(xlsx({"Spells": [["Name", header], ["Spark", "spel"]]}))


def test_abilities_make_a_header_of_the_row_above_them():
    described = [["Name", "Size", "Description"], ["Spark", "small", "play: draw 1"]]
    assert read(xlsx({"Units": UNITS, "Spells": described}), "ability")["spark"] == "play: draw 1"
    described[0][1], described[1][1] = "Qty", 3
    assert "“Tricks”, row 1: the column “type” is missing" in refusal(
        xlsx({"Units": UNITS, "Tricks": described})
    )
    narrow = [["Name", "Description"], ["Spark", "play: draw 1"]]
    assert "“Tricks” gives its rows no type" in warned(xlsx({"Units": UNITS, "Tricks": narrow}))
    assert "a second column" in refusal(xlsx({"Units": [["Name", "Size", "Mood"], ["Ant", "small", "calm"]]}))


def test_a_tab_in_which_nothing_has_a_cards_type_is_left_out():
    icons = [["Name", "Type", "File"], ["coin", "Resource", "coin.png"], ["flag", "Marker", "flag.png"]]
    content = xlsx({"Cards": TABLE, "Icons": icons})
    assert parse_cards(content) == CARDS and "No row of the tab “Icons”" in warned(content)
    assert "“Resource” is not a type" in refusal(xlsx({"Icons": icons}))
    assert "“unti”" in refusal(xlsx({"Cards": TABLE, "New": [["Name", "Type"], ["Ant", "unti"]]}))


@pytest.mark.parametrize("header", ["Name,Points", "Title,VP,Artist"])
def test_a_narrow_second_table(header):
    content = f"Units\nName,Cost,Points\nHeron,2,1\nLocations\n{header}\nMarsh,6\n"
    assert read(content, "points") == {"heron": "1", "marsh": "6"}


@pytest.mark.parametrize(
    ("word", "hint"), [("Action", "“spell”?"), ("ساختمان", "ساختار"), ("Potion", "Choose from: unit")]
)
def test_the_hint_for_a_type_goes_by_meaning(word, hint):
    assert hint in refusal(f"Name,Type\nSpark,{word}\n")


def test_an_emblem_that_has_no_drawing():
    sheet = "Name,Type,Emblem\nHeron,unit,long-bird.svg\nOwl,unit,hoopoe\n"
    assert warned(sheet).count("no drawing") == 1 and "“long-bird.svg”" in warned(sheet)


def test_a_small_set_says_how_many_can_play():
    sheet = "Name,Type,Qty\nAnt,unit,60\nKing,leader,{}\nFord,location,9\n"
    assert "enough for 3 players at most. 4 players need 4 Leaders" in warned(sheet.format(3))
    assert "too small for any game" in warned(sheet.format(1))


@pytest.mark.parametrize("name", ["هدهد", "نقال", "قالی‌باف", "x🔥🔥🔥"])
def test_a_tiny_sheet_in_utf8_is_not_taken_for_a_code_page(name):
    assert parse_cards(f"name,type\n{name},unit\n".encode()).designs[0].name_fa == name


def test_corrections_hold_when_columns_move():
    corrections = {"": Correction(columns={"Amount": "", "Stück": "copies"})}
    for sheet in ("Name,Type,Amount,Stück\nAnt,unit,4,2\n", "Stück,Amount,Name,Type\n2,4,Ant,unit\n"):
        assert read(sheet, corrections=corrections) == {"ant": "2"}
        assert not read_sheet(sheet, corrections).warnings


def test_a_correction_wins_over_a_header_and_can_make_one():
    sheet = "Name,Type,Count,Print\nAnt,unit,4,2\n"
    assert read(sheet, corrections={"": Correction(columns={"Print": "copies"})}) == {"ant": "2"}
    foreign = "Karte;Sorte\nAnt;unit\n"
    (header,) = read_sheet(foreign).account[0].headers
    assert [column.label for column in header.columns] == ["Karte", "Sorte"]
    corrections = {"": Correction(columns={"Karte": "name_en", "Sorte": "type"})}
    assert read(foreign, "type", corrections) == {"ant": "unit"}


def test_a_tab_can_be_left_out_brought_in_or_given_a_type():
    tabs = {
        "Units": UNITS,
        "Tricks": [["Name", "Qty"], ["Spark", 1]],
        "Leaders": [["Name", "Qty"], ["King", 1]],
    }
    content = xlsx(tabs, lambda book: book.get_worksheet_by_name("Leaders").hide())
    corrections = {
        "Units": Correction(LEAVE_OUT),
        "Tricks": Correction("spell"),
        "Leaders": Correction(READ_ANYWAY),
    }
    assert read(content, "type", corrections) == {"spark": "spell", "king": "leader"}


def test_check_gives_its_account(tmp_path, capsys):
    rows = [["Draft 2"], ["Name", "Amount", "Artist"], ["Heron", 3, "Mina"], ["Total", 3]]
    (tmp_path / "mine.xlsx").write_bytes(xlsx({"Units": rows, "Notes": [["Ask Mina"]]}))
    assert main(["cards", "check", str(tmp_path / "mine.xlsx")]) == 0
    assert capsys.readouterr().out.split("\n\n")[0].splitlines() == [
        "Tab “Units”. Cards: 3. Designs: 1. Type: Unit.",
        "  Row 2 is the header.",
        "    A (Name): English name",
        "    B (Amount): copies, by a guess",
        "    C (Artist): ignored, as a column of your own",
        "  Row 1 was skipped, as it stands above the header: Draft 2",
        "  Row 4 was skipped as a total: Total 3",
        "Tab “Notes” was left out, as it has no table of cards.",
    ]


def test_a_renamed_card_is_the_same_card():
    sheet = "Name,Type,Cost,Ability\n{},unit,{},play: gain 1\nOx,unit,3,play: gain 2\n"
    before = parse_cards(sheet.format("Heron", 2))
    for cost in (2, 5):
        assert (
            counterparts(before.designs, parse_cards(sheet.format("Stork", cost)).designs)["stork"] == "heron"
        )
    twins = parse_cards(sheet.format("Stork", 2) + "Crane,unit,2,play: gain 1\n")
    assert counterparts(before.designs, twins.designs) == {"ox": "ox"}


def test_a_persian_only_sheet_is_our_set():
    columns = ["name_fa", "type", "copies", "cost", "points", "ability"]
    ours = shipped_cards()
    persian = parse_cards(text([columns, *([row_of(d)[c] for c in columns] for d in ours.designs)]))
    assert not set(persian.by_id) & set(ours.by_id)
    assert list(with_ids_of(ours, persian).by_id) == list(ours.by_id)


def test_a_comparison_finds_no_change_in_a_new_name():
    sheet = "Name,Type,Qty,Cost,Points\n{},unit,9,1,1\nOx,unit,9,2,3\nKing,leader,2\nFord,location,5,1,4\n"
    before, after = (parse_cards(sheet.format(name)) for name in ("Heron", "Stork"))
    report = compare(games=2, bots="random", cards=before, variant_cards=after, workers=1)
    assert report.variant.cards["heron"].name("en") == "Stork"
    assert report.findings[0].key == "lab.find.identical"
