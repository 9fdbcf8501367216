"""`evenfall cards check` and `evenfall cards export`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from ...cards import SHIPPED_SHEET
from ...cards.account import account_lines
from ...cards.checking import Checked, check
from ...cards.doubts import warnings
from ...cards.entries import Sheet
from ...cards.sets import sheet_named
from ...cards.sheet import read_sheet
from ...engine import CardSet
from ...errors import fault
from ...files import FilePath, read_bytes, write_bytes
from ...i18n import say
from . import Commands, add_language

SHEET_HELP = "a .csv, .tsv, .txt, .xlsx or .ods file"


def register(commands: Commands) -> None:
    parser = commands.add_parser("cards", help="check a card sheet, or write it out clean")
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    checker = actions.add_parser("check", help="say how a sheet is read, with every fault and warning")
    checker.add_argument("sheet", metavar="SHEET", help=SHEET_HELP)
    add_language(checker)
    checker.set_defaults(run=run_check)

    exporter = actions.add_parser("export", help="write a clean sheet of the columns that Evenfall reads")
    exporter.add_argument(
        "sheet", metavar="SHEET", nargs="?", help=f"{SHEET_HELP} (default: the shipped set)"
    )
    exporter.add_argument("-o", "--output", metavar="FILE", help=f"{SHEET_HELP} (default: CSV on stdout)")
    add_language(exporter)
    exporter.set_defaults(run=run_export)


def run_check(arguments: argparse.Namespace) -> None:
    lang, sheet = arguments.lang, read_sheet(read_bytes(sheet_named(arguments.sheet)))
    checked = check(sheet)
    copies = [
        (entry.place.tab, design.copies)
        for entry, design in zip(sheet.entries, checked.designs, strict=False)
    ]
    account = ["  " * depth + line.say(lang) for depth, line in account_lines(sheet.account, copies)]
    print(*account, "", *_warnings(sheet, checked, lang), sep="\n", flush=True)
    cards = checked.cards()
    print(say(lang, "sheet.sound", cards=len(cards), designs=len(cards.designs)))


def run_export(arguments: argparse.Namespace) -> None:
    from ...cards.export import clean_table, sheet_bytes

    spare_sheets(arguments.output, arguments.sheet)
    cards = cards_with_warnings(arguments.sheet, arguments.lang)
    if arguments.output is None:
        sys.stdout.buffer.write(sheet_bytes(clean_table(cards), ".csv"))
        sys.stdout.buffer.flush()
    else:
        write_bytes(arguments.output, sheet_bytes(clean_table(cards), Path(arguments.output).suffix))


def spare_sheets(output: FilePath | None, *sheets: FilePath | None) -> None:
    """Refuses an output that would replace a sheet being read, and with it the designer's own columns."""
    for sheet in sheets:
        with suppress(OSError):
            if output and sheet and Path(output).samefile(sheet):
                raise fault("sheet.would_overwrite", path=str(output))


def cards_with_warnings(path: FilePath | None, lang: str) -> CardSet:
    """A sheet's cards, or the shipped ones. Its warnings go to standard error."""
    sheet = read_sheet(read_bytes(SHIPPED_SHEET if path is None else sheet_named(path)))
    checked = check(sheet)
    cards = checked.cards()
    for warning in _warnings(sheet, checked, lang):
        print(warning, file=sys.stderr)
    return cards


def _warnings(sheet: Sheet, checked: Checked, lang: str) -> list[str]:
    return [say(lang, "sheet.warning.line", text=found.message) for found in warnings(sheet, checked)]
