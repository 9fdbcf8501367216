"""`evenfall cards check` and `evenfall cards export`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from ...cards import SHIPPED_SHEET
from ...cards.checking import check
from ...cards.doubts import warnings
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

    checker = actions.add_parser("check", help="list every fault (status 2) and warning (status 0)")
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
    cards, doubts = _read(arguments.sheet, arguments.lang, warn_despite_faults=True)
    print(*doubts, say(arguments.lang, "sheet.sound", cards=len(cards), designs=len(cards.designs)), sep="\n")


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
    cards, doubts = _read(SHIPPED_SHEET if path is None else path, lang)
    for doubt in doubts:
        print(doubt, file=sys.stderr)
    return cards


def _read(path: FilePath, lang: str, warn_despite_faults: bool = False) -> tuple[CardSet, list[str]]:
    sheet = read_sheet(read_bytes(path))
    checked = check(sheet)
    doubts = [say(lang, "sheet.warning.line", text=found.message) for found in warnings(sheet, checked)]
    if checked.faults and doubts and warn_despite_faults:
        print(*doubts, sep="\n", flush=True)
    return checked.cards(), doubts
