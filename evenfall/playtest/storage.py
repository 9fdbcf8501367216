"""A report as text that can be kept and opened again. It holds the totals, from which all else follows."""

from dataclasses import asdict
from typing import Literal, NotRequired, TypedDict

from ..cards import cards_from_rows, row_of
from ..engine import Rules
from ..errors import InputError, excerpt, fault
from ..i18n import Phrase
from ..schema import Data, Format
from .comparison import Comparison
from .figures import pair_of
from .reports import Report
from .running import Run
from .setups import Setup, make_setup
from .simulation import Simulation
from .sweeps import Sweep, dial_for
from .tally import Sums, Tally
from .tuning.outcomes import Outcome
from .tuning.reports import Request, Tuning, finished_report
from .worth import Impact


class _Setup(TypedDict):
    players: int
    cards: list[dict[str, str]]
    cards_name: str
    rules: Data
    bots: list[str]
    seed: int
    pace: float


class _Study(TypedDict):
    question: Literal["simulate", "compare", "sweep", "impact", "price", "tune"]
    setups: list[_Setup]
    games: int
    asked: int
    seconds: float
    failure: str
    sums: list[tuple[str, str, Sums]]
    extremes: dict[str, tuple[int, int]]
    sweep: NotRequired[tuple[str, list[int]]]
    pairs: NotRequired[list[tuple[str, str, float, float, float]]]
    tuning: NotRequired[tuple[Request, Outcome]]


STUDY = Format("evenfall-study", _Study)


def dumps(report: Report) -> str:
    """A report on people's games is kept as their saves instead. Users' own bots are kept by name only."""
    if report.question == "people":
        raise fault("lab.fault.people_not_stored")
    tally = report.tally
    study = _Study(
        question=report.question,  # type: ignore[typeddict-item]
        setups=[_stored(setup) for setup in report.setups().values()],
        games=tally.games,
        asked=report.games_asked,
        seconds=report.seconds,
        failure=report.failure,
        sums=[(*key, sums) for key, sums in tally.sums.items()],
        extremes=tally.extremes,
    )
    if isinstance(report, Sweep):
        study["sweep"] = (report.dial.notation, list(report.versions))
    if isinstance(report, Impact):
        study["pairs"] = [(one.id, other.id, f.value, f.low, f.high) for one, other, f in report.pairs]
    if isinstance(report, Tuning):
        study["tuning"] = (report.request, report.outcome)
    return STUDY.dumps(study)


def loads(content: bytes | str) -> Report:
    study = STUDY.loads(content)
    try:
        report = _report(study)
        report.text()
    except InputError:
        raise
    except (LookupError, ValueError, TypeError, ArithmeticError, StopIteration) as error:
        raise STUDY.damaged(Phrase("lab.fault.totals", cause=excerpt(error))) from None
    return report


def _report(study: _Study) -> Report:
    sums = {(group, name): sums for group, name, sums in study["sums"]}
    run = Run(
        Tally(study["games"], sums, study["extremes"]), study["asked"], study["seconds"], study["failure"]
    )
    setup, *variants = map(_restored, study["setups"])
    if study["question"] == "simulate":
        return Simulation(setup, run)
    if study["question"] == "compare":
        return Comparison(setup, variants[0], run)
    if study["question"] == "sweep":
        dial, values = dial_for(study["sweep"][0], setup), study["sweep"][1]
        return Sweep(setup, dial, {value: dial.turned(setup, value) for value in values}, run)
    if study["question"] in ("price", "tune"):
        return finished_report(setup, study["tuning"][0], run, study["tuning"][1])
    report, designs = Impact(setup, run), {design.id: design for design in setup.designs}
    report.pairs = [pair_of(designs[one], designs[other], *figure) for one, other, *figure in study["pairs"]]
    return report


def _stored(setup: Setup) -> _Setup:
    return _Setup(
        players=setup.players,
        cards=[row_of(design) for design in setup.designs],
        cards_name=setup.cards_name,
        rules=asdict(setup.rules),
        bots=list(setup.bots),
        seed=setup.seed,
        pace=setup.pace,
    )


def _restored(data: _Setup) -> Setup:
    cards, rules = cards_from_rows(enumerate(data["cards"], start=1)), Rules.from_mapping(data["rules"])
    setup = make_setup(
        data["players"], cards, rules, "random", data["seed"], data["cards_name"], data["pace"]
    )
    if len(data["bots"]) != setup.players:
        raise fault("lab.fault.bot_count", players=setup.players, bots=len(data["bots"]))
    return setup._replace(bots=tuple(data["bots"]))
