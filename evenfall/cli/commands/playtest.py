"""`evenfall simulate`, `compare` and `impact`."""

import argparse
import json
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ... import files
from ...cards.doubts import cards_and_warnings
from ...cards.sets import sheet_named
from ...cards.sheet import read_sheet
from ...engine import CardSet, Rules
from ...errors import BotError, InputError, excerpt, fault
from ...i18n import Phrase, say
from .. import FAILED, INTERRUPTED, TERMINATED
from . import Commands, add_language
from .cards import spare_sheets

if TYPE_CHECKING:
    from ...bots import AnyBot
    from ...playtest import Report, Simulation

_ENDINGS = (".html", ".csv", ".json")


def register(commands: Commands) -> None:
    simulate = add_study(commands, "simulate", "play many games and report on them", "2000")
    simulate.add_argument("--extremes", metavar="FOLDER", help="save the most extreme games in this folder")
    add_pace(simulate)
    simulate.set_defaults(run=_simulate)

    compare = add_study(commands, "compare", "does this change matter?", "2000 pairs, or 2000 for each value")
    compare.add_argument("--variant-cards", metavar="SHEET", help="the changed card sheet")
    compare.add_argument(
        "--variant-rule", metavar="K=V", action="append", default=[], help="a changed house rule (repeatable)"
    )
    compare.add_argument(
        "--variant-seed", type=int, metavar="N", help="deal the variant's games apart, unpaired"
    )
    compare.add_argument(
        "--sweep",
        metavar="NUMBER=VALUES",
        help="try one number at several values: qanat.cost=1..5, income=0,1,3",
    )
    add_pace(compare)
    compare.set_defaults(run=_compare)

    add_study(commands, "impact", "what is each card worth?", "27000").set_defaults(run=_impact)


def add_study(
    commands: Commands, name: str, purpose: str, games: str, output: str = "also write a .html, .csv or .json"
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=purpose, description=purpose.capitalize())
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="2 to 6 (default: one for each bot named, or 2)")
    add("--games", type=int, metavar="N", help=f"how many games to play (default: {games})")
    add("--bots", metavar="A,B,…", help="a name or file.py:Class, for each seat or for all (default: greedy)")
    add("--seed", type=int, metavar="N", help="another seed gives other deals (default: 0)")
    add("--cards", metavar="SHEET", help="a card sheet, or first or example (default: the shipped set)")
    add("--rule", metavar="K=V", action="append", default=[], help="a house rule (repeatable)")
    add("--workers", type=int, metavar="N", help="how many processes play (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--json", action="store_true", help="print one JSON object")
    add("-o", "--output", metavar="FILE", action="append", default=[], help=output)
    add_language(parser)
    return parser


def add_pace(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seconds-per-decision", type=float, metavar="N", help="people's pace, for minutes (default: 8)")
    add("--pace-from", nargs="+", metavar="SAVE", help="fit that pace from people's saved games")


def pace_of(arguments: argparse.Namespace) -> dict[str, Any]:
    from ...playtest import review

    seconds = arguments.seconds_per_decision
    if arguments.pace_from:
        people = review(arguments.pace_from)
        for refusal in people.refused:
            tell(refusal.say(arguments.lang))
        if "seconds_per_decision" not in people:
            raise fault("lab.fault.no_times")
        seconds = people.setup.pace
    return {} if seconds is None else {"seconds_per_decision": seconds}


def _simulate(arguments: argparse.Namespace) -> int:
    from ...playtest import simulate

    if arguments.extremes:
        _check_folder(Path(arguments.extremes), make=True)
    with studying():
        report = simulate(**options_of(arguments) | pace_of(arguments))
    try:
        return deliver(report, arguments)
    finally:
        if arguments.extremes:
            _save_extremes(report, Path(arguments.extremes), arguments.lang)


def _save_extremes(report: "Simulation", folder: Path, lang: str) -> None:
    """A game that is past the limits of a save is named, and left out."""
    for name, (number, _) in report.extremes.items():
        try:
            match = report.match(number)
            content = match.to_save().encode()
            match.game.moments()
        except InputError as error:
            tell(Phrase("lab.warn.not_saved", name=name, cause=error.faults[0]).say(lang))
        else:
            files.write_bytes(folder / f"{name}.json", content)


def _compare(arguments: argparse.Namespace) -> int:
    from ...playtest.comparison import compare
    from ...playtest.sweeps import parse_sweep, sweep

    if arguments.sweep is not None and (
        arguments.variant_cards or arguments.variant_rule or arguments.variant_seed is not None
    ):
        raise fault("lab.fault.sweep_and_variant")
    report: Report
    with studying():
        options = options_of(arguments) | pace_of(arguments)
        if arguments.sweep is not None:
            report = sweep(*parse_sweep(arguments.sweep), **options)
        else:
            report = compare(
                **options,
                variant_cards=_cards(arguments.variant_cards, arguments.lang),
                variant_name=Path(arguments.variant_cards or "").name,
                variant_rules=_settings(arguments.variant_rule) or None,
                variant_seed=arguments.variant_seed,
            )
    return deliver(report, arguments)


def _impact(arguments: argparse.Namespace) -> int:
    from ...playtest import impact

    with studying():
        report = impact(**options_of(arguments))
    return deliver(report, arguments)


@contextmanager
def studying() -> Iterator[None]:
    """SIGTERM ends the workers in good order. What a user's bot prints stays out of the report."""
    try:
        with redirect_stdout(sys.stderr), ExitStack() as undo:
            with suppress(ValueError):  # only the main thread may
                before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(TERMINATED))
                undo.callback(signal.signal, signal.SIGTERM, before)
            yield
    except BotError as error:
        if error.game is not None:
            with suppress(InputError, OSError):
                path = Path(tempfile.mkdtemp(prefix="evenfall-")) / "game.json"
                error.game.save(path)
                error.faults += (Phrase("own_bot.saved", path=str(path)),)
        raise


def options_of(arguments: argparse.Namespace, endings: tuple[str, ...] = _ENDINGS) -> dict[str, Any]:
    # A mistyped output must not cost the whole run.
    for path in map(Path, arguments.output):
        if path.suffix.lower() not in endings:
            raise fault("lab.fault.ending", path=str(path), words=list(endings))
        _check_folder(path.parent)
        files.check_writable(path)
        spare_sheets(path, arguments.cards, getattr(arguments, "variant_cards", None))
    names = ("players", "games", "seed", "workers", "scheduler")
    return {name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None} | {
        "bots": bots_named("greedy" if arguments.bots is None else arguments.bots),
        "cards": _cards(arguments.cards, arguments.lang),
        "cards_name": Path(arguments.cards or "").name,
        "rules": Rules.from_mapping(_settings(arguments.rule)),
        "progress": _Progress(arguments.lang),
    }


def bots_named(text: str) -> "list[AnyBot]":
    """Here, and nowhere else, `file.py:Name` runs a file."""
    from ...bots.own import BotFile

    names = [name.strip() for name in text.split(",")]
    return [BotFile.read(name) if ".py:" in name or name.endswith(".py") else name for name in names]


def _cards(path: str | None, lang: str) -> CardSet | None:
    """A comparison reads two sheets, so each fault and warning says which it is about."""
    if path is None:
        return None
    content = files.read_bytes(sheet_named(path))
    try:
        cards, doubts = cards_and_warnings(read_sheet(content))
    except InputError as error:
        raise InputError(Phrase("lab.fault.sheet", path=path), *error.faults) from None
    for doubt in doubts:
        tell(say(lang, "lab.warn.sheet", path=path, text=doubt))
    return cards


def _check_folder(folder: Path, make: bool = False) -> None:
    try:
        if make:
            folder.mkdir(parents=True, exist_ok=True)
        if not folder.is_dir():
            raise fault("lab.fault.no_folder", path=str(folder))
    except OSError as error:
        raise fault("file.unwritable", path=str(folder), cause=error.strerror) from None


def _settings(texts: list[str]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise fault("lab.fault.rule_form", text=excerpt(text))
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


def deliver(
    report: "Report", arguments: argparse.Namespace, content: Callable[[str], bytes] | None = None
) -> int:
    """An output that fails costs none of the others. `content` gives the file for an ending."""
    content = content or partial(export, report, lang=arguments.lang)
    faults: list[Phrase] = []
    for path in map(Path, arguments.output):
        try:
            files.write_bytes(path, content(path.suffix.lower()))
        except InputError as error:
            faults += error.faults
    if not report.complete or arguments.json:
        for warning in report.warnings():
            tell(f"\r{warning.say(arguments.lang)}")
    try:
        print(_json(report) if arguments.json else report.text(arguments.lang))
    finally:
        if faults:
            raise InputError(*faults)
    return 0 if report.complete else FAILED if report.failure else INTERRUPTED


def tell(line: str, end: str = "\n") -> None:
    """A full log must not cost the run."""
    with suppress(OSError):
        print(line, end=end, file=sys.stderr, flush=True)


def export(report: "Report", ending: str, lang: str) -> bytes:
    if ending == ".html":
        from ...render.lab import report_page

        return report_page(report, lang).encode()
    return report.csv(lang).encode("utf-8-sig") if ending == ".csv" else _json(report).encode()


def _json(report: "Report") -> str:
    return json.dumps(report.data(), ensure_ascii=False, allow_nan=False)


class _Progress:
    """Redraws one line on a terminal; in a log, writes a line every few seconds."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._live = sys.stderr.isatty()
        self._shown = float("-inf")

    def __call__(self, done: int, games: int) -> None:
        now = time.monotonic()
        if done == games or now - self._shown > (0.1 if self._live else 5):
            self._shown = now
            line = say(self._lang, "lab.progress", done=done, games=games)
            tell(line, end="\r" if self._live and done < games else "\n")
