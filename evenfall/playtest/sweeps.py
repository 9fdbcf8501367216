"""One number at several values, each played on the same deals."""

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple, Unpack

from ..bots import Bots
from ..cards import cards_from_rows, row_of
from ..engine import CardSet, Design, Rules
from ..engine.rules import RANGES
from ..errors import excerpt, fault, suggestion, whole_number
from ..i18n import Phrase, fold
from ..stepwise import Steps, stepwise
from . import experiments
from .comparison import CHANGED, change_words, fully_named, judged, what_of
from .figures import Figure, Section, count
from .findings import few_games
from .reports import Report
from .running import Run, Running, run
from .setups import DEFAULT_BOT, DEFAULT_PACE, Setup, make_setup
from .simulation import level
from .tally import Key
from .worth import FAIR, worths

DEFAULT_GAMES = 2000
CARD_NUMBERS = ("cost", "points", "copies")
MOST_VALUES = 25
_NEVER_COUNT = {("leader", "cost"), ("leader", "points"), ("spell", "points")}


class Dial(NamedTuple):
    """The number that is swept: a field of a design, or a house rule."""

    field: str
    design: Design | None = None

    @property
    def notation(self) -> str:
        return f"{self.design.id}.{self.field}" if self.design else self.field

    def name(self, lang: str) -> str:
        key = f"lab.dial.{self.field}" if self.design else f"house.{self.field}"
        return Phrase(key, card=self.design).say(lang)

    def turned(self, setup: Setup, value: int) -> Setup:
        if self.design is None:
            return setup.varied(rules={self.field: value})
        whole_number(value, self.notation, -9999 if self.field == "points" else 0, 9999)
        change: Any = self.design.cost._replace(power=value) if self.field == "cost" else value
        # Through the sheet's own checks, so that the variant is one that a sheet could hold.
        (changed,) = cards_from_rows([(1, row_of(self.design._replace(**{self.field: change})))]).designs
        return setup.varied(CardSet(changed if d.id == changed.id else d for d in setup.designs))


@stepwise
def sweep(
    number: str,
    values: Iterable[int],
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    bots: Bots = DEFAULT_BOT,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    seconds_per_decision: float = DEFAULT_PACE,
    cards_name: str = "",
    **running: Unpack[Running],
) -> Steps["Sweep"]:
    """`number` is a house rule, or a card's id with `.cost`, `.points` or `.copies`."""
    setup = make_setup(players, cards, rules, bots, seed, cards_name, seconds_per_decision)
    dial = dial_for(number, setup)
    if dial.design and (dial.design.type, dial.field) in _NEVER_COUNT:
        key = "points" if dial.field == "points" else "leader_cost"
        raise fault("lab.fault.sweep_idle", reason=Phrase(f"sheet.warning.{key}", card=dial.design))
    listed = [whole_number(value, number, -9999, 9999) for value in islice(values, MOST_VALUES + 1)]
    if len(set(listed)) < 2 or len(listed) > MOST_VALUES:
        raise fault("lab.fault.sweep_values", most=MOST_VALUES)
    versions = {value: dial.turned(setup, value) for value in sorted(listed)}
    experiment = partial(experiments.sweep, tuple(versions.values()))
    return run(experiment, games, partial(Sweep, setup, dial, versions), **running)


def parse_sweep(text: str) -> tuple[str, Sequence[int]]:
    """Reads `scout.cost=1..5` or `hand_limit=3,5,7`."""
    number, _, values = text.partition("=")
    values = fold(values).replace(" ", "")
    if span := re.fullmatch(r"(-?[0-9]{1,6})(?:\.\.|-)(-?[0-9]{1,6})", values):
        first, last = sorted(map(int, span.groups()))
        return number.strip(), range(first, last + 1)
    if not re.fullmatch(r"-?[0-9]{1,6}(,-?[0-9]{1,6})*", values):
        raise fault("lab.fault.sweep_form", text=excerpt(text))
    return number.strip(), [int(value) for value in values.split(",")]


def dial_for(number: str, setup: Setup) -> Dial:
    dials = [Dial(rule) for rule in RANGES] + [
        Dial(f, design) for design in setup.designs for f in CARD_NUMBERS
    ]
    known = {dial.notation: dial for dial in dials}
    if number not in known:
        hint = suggestion(number, known)
        raise fault(
            "lab.fault.sweep_number", text=excerpt(number), hint=hint if "word" in hint.values else None
        )
    return known[number]


class Sweep(Report):
    """Each section is one curve, whose figures are named by the values."""

    question = "sweep"

    def __init__(self, setup: Setup, dial: Dial, versions: dict[int, Setup], run: Run) -> None:
        super().__init__(setup, run)
        self.dial = dial
        self.versions = versions

    @cached_property
    def ends(self) -> dict[Key, Figure]:
        """The last value against the first, as in a comparison."""
        first, *_, last = self.versions.values()
        return judged(self.tally, first, last)

    @cached_property
    def sections(self) -> list[Section]:
        curves: dict[str, list[Figure]] = {name: [] for name in ("effect", "played", *self._keys)}
        for place, (value, setup) in enumerate(self.versions.items()):
            for name, figure in self._figures_at(place, setup).items():
                curves[name].append(figure._replace(name=str(value), label=Phrase("lab.as_is", text=value)))
        return [
            Section(name, figures, 0 if figures[0].signed else None)
            for name, figures in curves.items()
            if figures
        ]

    @cached_property
    def _keys(self) -> dict[str, Key]:
        return {figure.name: key for key, figure in zip(self.ends, fully_named(self.ends), strict=True)}

    def _figures_at(self, place: int, setup: Setup) -> dict[str, Figure]:
        design = self.dial.design
        keys = self._keys | ({"played": ("used", design.id)} if design else {})
        sums = {name: self.tally.sums.get((f"{place} {key[0]}", key[1])) for name, key in keys.items()}
        figures = {name: level(keys[name], totals, setup) for name, totals in sums.items() if totals}
        if design and design.type != "location":
            effects = worths(setup, self.tally.group(f"{place} worth"), self.games)
            figures.update(("effect", figure) for figure in effects if figure.name == design.id)
        return figures

    def name_of(self, section: Section, figure: Figure) -> str:
        return f"{section.key}.{figure.name}"

    def heading(self, section: Section) -> Phrase:
        key = self._keys.get(section.key)
        return what_of(key, self.ends[key]) if key else super().heading(section)

    def is_notable(self, section: Section) -> bool:
        """The swept card's own curves, and those whose ends differ."""
        key = self._keys.get(section.key)
        return key is None or self.ends[key].verdict == CHANGED

    @cached_property
    def findings(self) -> list[Phrase]:
        first, *_, last = self.versions
        findings = []
        if effects := self.section("effect"):
            for verdict in ("strong", FAIR, "weak", "inconclusive"):
                if values := [int(figure.name) for figure in effects if figure.verdict == verdict]:
                    findings.append(Phrase(f"lab.find.at_{verdict}", card=self.dial.design, values=values))
        changed = [
            change_words(key, figure) for key, figure in self.ends.items() if figure.verdict == CHANGED
        ]
        findings += [Phrase("lab.find.across", first=first, last=last, **words) for words in changed]
        if not changed:
            findings.append(Phrase("lab.find.flat", first=first, last=last))
        return findings + few_games(self.games)

    def summary(self) -> Phrase:
        swept = Phrase(
            "lab.variant.swept", dial=self.dial, values=list(self.versions), games=count(self.games)
        )
        return Phrase("lab.both", first=super().summary(), second=swept)

    def command(self) -> str | None:
        swept = f"--sweep={self.dial.notation}={','.join(map(str, self.versions))}"
        command = super().command()
        return command and f"{command} {shlex.quote(swept)}".replace("evenfall sweep", "evenfall compare", 1)

    def data(self) -> dict[str, Any]:
        ends = [figure.data(value="difference") for figure in fully_named(self.ends)]
        curves = {
            section.key: [figure.data("at") | {"at": int(figure.name)} for figure in section.figures]
            for section in self.sections
        }
        return super().data() | {"number": self.dial.notation, "curves": curves, "metrics": ends}
