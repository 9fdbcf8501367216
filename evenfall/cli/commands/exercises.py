"""`evenfall exercises`: prove a teacher's exercise files, and mine puzzles."""

import argparse
import sys
from pathlib import Path

from ...errors import InputError, fault, whole_number
from ...i18n import Phrase, say
from . import Commands, add_language

_MOST_GAMES, _MOST_PUZZLES = 1_000_000, 999


def register(commands: Commands) -> None:
    parser = commands.add_parser("exercises", help="check exercise files, or mine puzzles from bots' games")
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    check = actions.add_parser("check", help="prove that each exercise can be solved, and give its par")
    check.add_argument("files", nargs="+", metavar="FILE", help="an exercise file")
    add_language(check)
    check.set_defaults(run=_check)

    mine = actions.add_parser("mine", help="find puzzles in bots' games: closing locations and last turns")
    mine.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where the puzzles are written")
    mine.add_argument("--games", type=int, default=500, metavar="N", help="games to search (default: 500)")
    mine.add_argument("--count", type=int, default=12, metavar="N", help="most puzzles kept (default: 12)")
    mine.add_argument("--seed", type=int, default=0, metavar="N")
    mine.add_argument("--cards", metavar="SHEET", help="a card sheet (default: the shipped set)")
    mine.add_argument("--bot", default="greedy", metavar="NAME", help="who plays the games (default: greedy)")
    add_language(mine)
    mine.set_defaults(run=_mine)


def _check(arguments: argparse.Namespace) -> None:
    from ...teach import load_exercise, prove

    faults = []
    for path in arguments.files:
        try:
            exercise = prove(load_exercise(path))
        except InputError as error:
            faults += [Phrase("exercise.failed", id=path, reason=reason) for reason in error.faults]
        else:
            key = "exercise.proved" if exercise.goal else "exercise.answered"
            print(say(arguments.lang, key, id=path, n=exercise.par))
    if faults:
        raise InputError(*faults)


def _mine(arguments: argparse.Namespace) -> None:
    from ...cards import load_cards, shipped_cards
    from ...files import write_bytes
    from ...teach.mining import mine, spread

    games = whole_number(arguments.games, "--games", 1, _MOST_GAMES)
    count = whole_number(arguments.count, "--count", 1, _MOST_PUZZLES)
    cards = load_cards(arguments.cards) if arguments.cards else shipped_cards()
    folder, lang = _folder(arguments.output), arguments.lang
    found = []
    for played, puzzles in enumerate(mine(cards, games, arguments.seed, arguments.bot), start=1):
        found += puzzles
        if played % 50 == 0 or played == games:
            print(say(lang, "puzzle.progress", played=played, games=games, n=len(found)), file=sys.stderr)
    # Numbered past any that are there already, so that none is overwritten.
    paths = (folder / f"puzzle-{number:02}.toml" for number in range(1, sys.maxsize))
    free = (path for path in paths if not path.exists())
    for puzzle, path in zip(spread(found, count), free, strict=False):
        write_bytes(path, puzzle.content.encode())
        print(say(lang, "puzzle.written", path=str(path), par=puzzle.par, n=round(2**puzzle.difficulty)))


def _folder(name: str) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise fault("file.unwritable", path=name, cause=error.strerror) from None
    return Path(name)
