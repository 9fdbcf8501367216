"""`evenfall print`."""

import argparse
import sys
from pathlib import Path

from ...cards import load_cards
from ...engine import CardSet
from ...errors import InputError, fault
from ...files import write_bytes
from ...i18n import Phrase, say
from . import Commands, add_language
from .cards import SHEET_HELP, cards_with_warnings


def register(commands: Commands) -> None:
    parser = commands.add_parser("print", help="make a print-and-play PDF, or images for Tabletop Simulator")
    add = parser.add_argument
    add("sheet", metavar="SHEET", nargs="?", help=f"{SHEET_HELP} (default: the shipped set)")
    add("-o", "--output", metavar="FILE", help="default: evenfall-LANG.pdf, or .zip with --tabletop")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    add("--backs", action="store_true", help="add the cards' backs, for printing on both sides")
    add("--low-ink", action="store_true", help="outlines on white")
    add(
        "--parts",
        metavar="A,B",
        help="some of cards, board, tokens, rules (default: all; with --since, cards)",
    )
    add("--since", metavar="SHEET", help="only the cards that differ from this earlier sheet")
    add("--tabletop", action="store_true", help="a .zip of deck images for Tabletop Simulator, not a PDF")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from ...render.printing import PARTS, changes_since, deck_images, print_and_play

    lang, ending = arguments.lang, ".zip" if arguments.tabletop else ".pdf"
    output = arguments.output or f"evenfall-{lang}{ending}"
    if Path(output).suffix.lower() != ending:
        raise fault("print.wrong_ending", path=output, ending=ending)
    cards = cards_with_warnings(arguments.sheet, lang)
    designs, parts = list(cards.designs), list(PARTS)
    if arguments.since is not None:
        changes = changes_since(_earlier(arguments.since), cards, lang)
        designs, parts = changes.added, ["cards"]
        for note in changes.notes():
            print(note.say(lang))
        if not designs and arguments.parts is None:
            return
    if arguments.parts is not None:
        parts = arguments.parts.replace(",", " ").split()

    if arguments.tabletop:
        printed, advice = deck_images(designs, lang), []
    else:
        options = {"paper": arguments.paper, "backs": arguments.backs, "low_ink": arguments.low_ink}
        printed = print_and_play(designs, lang, parts=parts, whole=cards.designs, **options)
        advice = ["print.actual_size", *(["print.both_sides"] if arguments.backs else [])]
    write_bytes(output, printed.content)
    for warning in printed.warnings:
        print(say(lang, "sheet.warning.line", text=warning), file=sys.stderr)
    print(say(lang, "print.written", path=output), *(say(lang, key) for key in advice))


def _earlier(path: str) -> CardSet:
    """With two sheets in play, a fault must say which has it."""
    try:
        return load_cards(path)
    except InputError as error:
        raise InputError(Phrase("print.earlier_sheet", path=path), *error.faults) from None
