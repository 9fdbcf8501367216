"""A small set, and ways to write it as spreadsheets do."""

import csv
import io
import zipfile

import pytest
import xlsxwriter

from evenfall import InputError
from evenfall.cards import parse_cards
from evenfall.cards.checking import check
from evenfall.cards.doubts import warnings
from evenfall.cards.sheet import read_sheet

HEADER = ["id", "type", "copies", "name_en", "name_fa", "cost", "points", "ability"]
ROWS = [
    ["rider", "unit", 4, "Rider", "چابک‌سوار", "3 power", 2, "activate (1 card): remove 1 here"],
    ["kiln", "structure", 2, "Kiln", "کوره", "2 power", 1, "play: gain 2; upkeep: draw 1"],
    ["gale", "spell", 3, "Gale", "تندباد", "2 power + 1 card", 0, "play: move 2, draw 1"],
    ["pass", "location", 1, "High Pass", "گردنه", "3 power", 7, "place: gain 1"],
    ["queen", "leader", 1, "The Queen", "بانوی پیر", "", 0, "upkeep: gain 3; score: 2 per unit"],
]
TABLE = [HEADER, *ROWS]


def text(rows=TABLE, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


CARDS = parse_cards(text())


def xlsx(tabs, finish=lambda book: None):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(rows):
                tab.write_row(number, 0, row)
        finish(book)
    return file.getvalue()


def repacked(content, part, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def changed(row, column, value):
    """The table with one cell changed. Row 2 is the first card."""
    table = [list(cells) for cells in TABLE]
    table[row - 1][HEADER.index(column)] = value
    return table


def refusal(content, lang="en"):
    with pytest.raises(InputError) as caught:
        parse_cards(content)
    return caught.value.message(lang)


def warned(content, lang="en"):
    sheet = read_sheet(content)
    return "\n".join(found.message.say(lang) for found in warnings(sheet, check(sheet)))


def untidy_persian_workbook():
    """A playable set with one slip: «کشیذن» in row 5 of the Spells' tab."""
    header = ["", "نام كارت", "تعداد", "هزينه", "امتياز", "اثر", "يادداشت"]

    def tab(*rows):
        return [["پیش‌نویس دوم"], [], header, *(["", *row] for row in rows)]

    return xlsx(
        {
            "کارها": [["قیمت طلسم‌ها را دوباره ببین"]],
            "واحدها": tab(
                ["دیده‌بان", "۱۲", "۲ قدرت", 1.0, "فعال سازی (۱ مهره): گذاشتن ۱ اینجا", "گران است؟"],
                ["<b>x</b>", 10, 3, "٢", "بازی: ۲ مهره‌ی قدرت بگیرید"],
                ["جمع", 22],
            ),
            "طلسم‌ها": tab(["اخگر", 6, "۱ کارت", "–", "بازی: حذف ۲"], ["جام", 6, 1, "", "بازی: کشیذن ۲"]),
            "مناطق": tab(["گدار", 8, "۲", 6, "گذاشتن: کشیدن ۱"]),
            "رهبران": tab(["نگهبان كهن", 6, "-", "", "آماده‌سازی: گرفتن ۳؛ امتیاز: ۲ به ازای هر منطقه"]),
        }
    )
