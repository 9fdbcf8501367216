"""Only `InputError` comes out of the parsers, and what they accept survives a save and an export.

Set EVENFALL_FUZZ to a number to run that many times as long.
"""

import os
import random
import zipfile
from io import BytesIO

import pytest

from evenfall import InputError
from evenfall.cards import cards_from_rows, keywords, parse_cards, row_of
from evenfall.cards.export import clean_table, csv_text, sheet_bytes
from evenfall.cards.spelling import Glossary

from .sheets import CARDS, HEADER, ROWS, TABLE, repacked, text, warned, xlsx

TIMES = int(os.environ.get("EVENFALL_FUZZ", 1))
WORDS = [
    word
    for glossary in vars(keywords).values()
    if isinstance(glossary, Glossary)
    for words in glossary.spellings.values()
    for word in words
]
MARKS = [
    *",;:()+-.\"'“”=#\n\r\t 019۲٣²½ﷺİßئ\u200c\u200f\x00\x1c\ufeff\U00011067",
    " to ",
    "e9",
    "9" * 40,
    *HEADER,
]


def mutated(chance, sample, pieces):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(sample) + 1)
        sample = sample[:at] + chance.choice(pieces) + sample[at + chance.choice((0, 0, 1, 2, 8)) :]
    return sample


def accepted(read):
    try:
        cards = read()
    except InputError as error:
        assert error.message("en") and error.message("fa")
        return False
    assert cards_from_rows(enumerate(map(row_of, cards.designs))) == cards
    assert parse_cards(csv_text(clean_table(cards))) == cards
    return True


def test_cells():
    chance = random.Random(1)

    def read():
        row = dict(zip(HEADER, map(str, chance.choice(ROWS)), strict=True)) | chance.choice([{}, {"id": ""}])
        column = chance.choice([*HEADER, "ability", "ability", "ability", "cost", "emblem"])
        row[column] = mutated(chance, row.get(column, ""), chance.choice((MARKS, WORDS)))
        return cards_from_rows([(1, row)])

    assert {accepted(read) for _ in range(600 * TIMES)} == {True, False}


def test_text_files():
    chance = random.Random(2)

    def read():
        content = mutated(chance, text(delimiter=chance.choice(",;\t")), MARKS)
        content = content.encode(chance.choice(("utf-8", "utf-16", "cp1256")), "replace")
        content = mutated(chance, content, [b"\xff", b"\0", b""]) if chance.random() < 0.2 else content
        warned(content, "fa")
        return parse_cards(content)

    assert {accepted(read) for _ in range(150 * TIMES)} == {True, False}


@pytest.mark.parametrize(
    "book", [xlsx({"A": TABLE}), sheet_bytes(clean_table(CARDS), ".ods")], ids=["xlsx", "ods"]
)
def test_workbooks(book):
    chance = random.Random(3)
    parts = [
        name
        for name in zipfile.ZipFile(BytesIO(book)).namelist()
        if "theme" not in name and "Props" not in name
    ]
    pieces = [b"", b"9", b"99999999", b"-", b"Z", b"<", b'"', b"\xff"]

    def read():
        if chance.random() < 0.2:
            return parse_cards(mutated(chance, book, pieces))
        return parse_cards(repacked(book, chance.choice(parts), lambda xml: mutated(chance, xml, pieces)))

    assert {accepted(read) for _ in range(60 * TIMES)} == {True, False}
