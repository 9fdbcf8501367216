"""`evenfall tune`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ... import files
from ...cards import SHIPPED_SHEET
from ...cards.entries import Sheet
from ...cards.sets import sheet_named
from ...cards.sheet import read_sheet
from ...errors import excerpt, fault
from ...i18n import say
from . import Commands
from .cards import spare_sheets
from .playtest import add_pace, add_study, deliver, export, options_of, pace_of, studying, tell

if TYPE_CHECKING:
    from ...playtest import Tuning

_SHEETS, _REPORTS = (".csv", ".tsv", ".txt", ".xlsx", ".ods"), (".html", ".json")


def register(commands: Commands) -> None:
    parser = add_study(
        commands,
        "tune",
        "what should this card cost, or what should change in this set?",
        "as many as it needs, within --minutes",
        "write the tuned set as a .csv, .tsv, .txt, .xlsx or .ods sheet, or the report as .html or .json",
    )
    add = parser.add_argument
    add("--card", metavar="ID", help="tune this card alone (default: the whole set)")
    add("--minutes", type=float, metavar="N", help="the most time to take (default: 1.75, or 10 for a set)")
    add(
        "--target",
        metavar="NAME=LIMIT",
        action="append",
        default=[],
        help="for a set, in points of win rate (default: seats=4, leaders=4, cards=8, last_mover=12), "
        "or a length, like rounds=7..9 or minutes=30; NAME=none drops one (repeatable)",
    )
    add(
        "--lock",
        metavar="WHAT",
        action="append",
        default=[],
        help="leave alone a card, type, column or cell: qanat, leader, points, qanat.cost (repeatable)",
    )
    add_pace(parser)
    parser.set_defaults(run=_tune)


def _tune(arguments: argparse.Namespace) -> int:
    from ...playtest import tune
    from ...playtest.tuning.targets import typed_limit

    source = SHIPPED_SHEET if arguments.cards is None else sheet_named(arguments.cards)
    for path in arguments.output:
        spare_sheets(path, source)
    targets = {}
    for text in arguments.target:
        name, equals, limit = text.partition("=")
        if not equals:
            raise fault("tune.fault.target_form", text=excerpt(text))
        targets[name.strip()] = typed_limit(name.strip(), limit)
    locks = [lock.strip() for text in arguments.lock for lock in text.split(",")]
    with studying():
        options = options_of(arguments, _SHEETS + _REPORTS) | pace_of(arguments)
        # Read now, since the designer may go on editing it while the games are played.
        sheet = read_sheet(files.read_bytes(source))
        report = tune(arguments.card, **options, minutes=arguments.minutes, targets=targets, lock=locks)

    def content(ending: str) -> bytes:
        return export(report, ending, arguments.lang) if ending in _REPORTS else _tuned(sheet, report, ending)

    status = deliver(report, arguments, content)
    for path in arguments.output:
        if Path(path).suffix.lower() in _SHEETS:
            tell(say(arguments.lang, "tune.written" if report.proposals else "tune.unchanged", path=path))
    return status


def _tuned(sheet: Sheet, report: "Tuning", ending: str) -> bytes:
    """With the designer's own words and columns."""
    from ...cards.checking import check
    from ...cards.export import designers_table, sheet_bytes
    from ...playtest.tuning.cells import changed_cells

    tuned = {design.id: design for design in report.recommended}
    entries = [
        entry._replace(cells=entry.cells | changed_cells(entry.cells, tuned[design.id]))
        if design.id in tuned
        else entry
        for entry, design in zip(sheet.entries, check(sheet).designs, strict=True)
    ]
    return sheet_bytes(designers_table(entries), ending)
