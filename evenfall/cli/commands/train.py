"""`evenfall train`."""

import argparse
import json
from pathlib import Path

from ... import files
from ...i18n import say
from .. import FAILED, INTERRUPTED
from . import Commands, add_language
from .cards import spare_sheets
from .playtest import Progress, game_options, studying


def register(commands: Commands) -> None:
    purpose = "teach the learned bot your cards and house rules"
    parser = commands.add_parser("train", help=purpose, description=purpose.capitalize())
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", required=True, help="where to save the bot, such as mine.json")
    add("--minutes", type=float, metavar="N", help="for how long (default: 5, unless --games is given)")
    add("--games", type=int, metavar="N", help="stop after so many games")
    add("--players", type=int, nargs="+", metavar="N", help="one number or several (default: 2, 3 and 4)")
    add("--cards", metavar="SHEET", help="a card sheet, or first or example (default: the shipped set)")
    add("--rule", metavar="K=V", action="append", default=[], help="a house rule (repeatable)")
    add("--start", metavar="FILE", help="a trained bot to go on from (default: learned)")
    add("--seed", type=int, metavar="N", help="another seed gives other deals (default: 0)")
    add("--workers", type=int, metavar="N", help="how many processes play (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--json", action="store_true", help="print one JSON object")
    add_language(parser)
    parser.set_defaults(run=_train)


def _train(arguments: argparse.Namespace) -> int:
    from ...playtest import train

    # A mistyped output must not cost the whole run.
    files.check_writable(arguments.output)
    spare_sheets(Path(arguments.output), arguments.cards)
    options = game_options(arguments)
    options["progress"] = Progress(arguments.lang, "train.progress")
    with studying():
        training = train(arguments.minutes, start=arguments.start, **options)
    training.save(arguments.output)
    if arguments.json:
        print(json.dumps(training.data(), ensure_ascii=False))
    else:
        print(
            training.text(arguments.lang), say(arguments.lang, "train.saved", path=arguments.output), sep="\n"
        )
    return 0 if training.complete else FAILED if training.failure else INTERRUPTED
