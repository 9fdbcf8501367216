import io
import subprocess
import sys
import zipfile

import pytest

from evenfall import load_cards
from evenfall.cards import cards_from_rows, parse_cards, row_of, shipped_cards
from evenfall.cards.export import clean_table, designers_table, sheet_bytes
from evenfall.cards.sheet import read_sheet
from evenfall.cli import main

from .sheets import CARDS, HEADER, ROWS, changed, text

ENDINGS = [".csv", ".tsv", ".txt", ".xlsx", ".ODS"]
NAMES = [
    "<b>x</b>",
    "=1+1",
    "'=1+1",
    "+1",
    "-",
    "-5",
    "@x",
    "007",
    "1e5",
    '"a", b',
    "<r>x</r>",
    "_x000D_",
    "a&amp;",
    "{x}",
    "می‌رود",
    "“a",
    "b”",
    "# 1",
]
ODD = cards_from_rows(
    (n, {"id": f"-{n}", "type": "unit", "name_en": name, "text_fa": name, "points": "-2"})
    for n, name in enumerate(NAMES)
)


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_export_reads_back_unchanged(ending):
    assert sorted(design.name_en for design in ODD.designs) == sorted(NAMES)
    for cards in (ODD, shipped_cards()):
        assert parse_cards(sheet_bytes(clean_table(cards), ending)) == cards


def test_no_export_holds_a_formula():
    assert ",'=1+1," in sheet_bytes(clean_table(ODD), ".csv").decode()
    with zipfile.ZipFile(io.BytesIO(sheet_bytes(clean_table(ODD), ".xlsx"))) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_rows_come_back_exactly_as_saves_need():
    assert cards_from_rows(enumerate(map(row_of, ODD.designs))) == ODD


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_designers_own_columns_are_kept(ending):
    sheet = read_sheet(
        text([[*HEADER, "Artist", "Artist", ""], *([*row, "=Mina", "a\nb", "7"] for row in ROWS)])
    )
    again = sheet_bytes(designers_table(sheet.entries), ending)
    assert parse_cards(again) == CARDS
    assert read_sheet(again).entries[0].others == {"Artist": "=Mina", "Artist [J]": "a\nb", "[K]": "7"}


def test_the_commands(tmp_path, capfdbinary):
    def run(*words):
        status = main(["cards", *map(str, words)])
        out, err = capfdbinary.readouterr()
        return status, out, err.decode()

    tidy, untidy, wrong = tmp_path / "tidy.csv", tmp_path / "untidy.txt", tmp_path / "wrong.csv"
    tidy.write_text(text(), encoding="utf-8")
    untidy.write_text(text([["Draft"], HEADER, *ROWS[::-1]], delimiter="\t"), encoding="utf-16")
    wrong.write_text(text(changed(2, "type", "unti")), encoding="utf-8")

    status, exported, _ = run("export", tidy)
    assert status == 0 and exported.startswith(b"\xef\xbb\xbfid,type,")
    assert run("export", untidy)[1] == exported
    assert run("export", "-o", tmp_path / "ours.xlsx")[0] == 0
    assert load_cards(tmp_path / "ours.xlsx") == shipped_cards()
    assert run("export", "-o", tmp_path / "ours.doc")[0] == 2 and not (tmp_path / "ours.doc").exists()

    status, out, _ = run("check", tidy)
    assert status == 0 and b"Warning: The set is too small" in out and b"Cards: 11." in out
    status, _, err = run("check", wrong, "--lang", "fa")
    assert status == 2 and "ردیف ۲" in err


def test_the_shipped_set_needs_no_spreadsheet_library():
    code = (
        "import sys, evenfall; evenfall.Game(); print({'python_calamine', 'xlsxwriter'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_serve_refuses_a_faulty_sheet_before_it_starts(tmp_path, capsys):
    (tmp_path / "wrong.csv").write_text(text(changed(2, "type", "unti")), encoding="utf-8")
    assert main(["serve", "--no-browser", "--port", "0", "--cards", str(tmp_path / "wrong.csv")]) == 2
    assert "Did you mean “unit”?" in capsys.readouterr().err
