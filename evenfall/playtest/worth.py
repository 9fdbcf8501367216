"""What is each card worth?"""

import math
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack

from ..bots import Bots
from ..engine import CardSet, Design, Rules
from ..i18n import Phrase
from ..stepwise import Steps, stepwise
from . import experiments
from .figures import POINTS, Amount, Figure, Pair, Section, some_of
from .findings import few_games, is_neglected, unsettled
from .intervals import Measurement, discoveries, games_to_settle, ratio
from .measures import SHARE
from .reports import Report
from .running import Running, run
from .setups import DEFAULT_BOT, Setup, make_setup
from .tally import Sums
from .trials import FINE

if TYPE_CHECKING:
    import networkx

DEFAULT_GAMES = 27_000
MARGIN = 0.03
STRONG, WEAK, FAIR, INCONCLUSIVE = "strong", "weak", "fair", "inconclusive"
KINDS = ("deck", "leader", "location")
_MEDIAN_SAMPLES = 400
_MOST_NAMED = 5


@stepwise
def impact(
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    bots: Bots = DEFAULT_BOT,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    cards_name: str = "",
    **running: Unpack[Running],
) -> Steps["Impact"]:
    """Measure how much each design changes its owner's chance to win, against a typical one of its kind."""
    setup = make_setup(players, cards, rules, bots, seed, cards_name)
    return run(partial(experiments.impact, setup), games, partial(Impact, setup), **running)


class Impact(Report):
    question = "impact"

    @cached_property
    def cards(self) -> list[Figure]:
        """Every design, strongest first."""
        return worths(self.setup, self.tally.group("worth"), self.games)

    @cached_property
    def pairs(self) -> list[Pair]:
        """The pairs of designs that help each other, as far as they survive the false-discovery control."""
        from .pairs import helpful_pairs

        return helpful_pairs(self.setup, b"".join(self.tally.rows))

    def graph(self) -> "networkx.Graph[str]":
        """Nodes are design ids; an edge's `weight` is the points that the two add beyond their own."""
        import networkx

        graph: networkx.Graph[str] = networkx.Graph()
        for one, other, figure in self.pairs:
            graph.add_nodes_from((d.id, {"name": d.name("en"), "type": d.type}) for d in (one, other))
            graph.add_edge(one.id, other.id, weight=figure.value, low=figure.low, high=figure.high)
        return graph

    @cached_property
    def sections(self) -> list[Section]:
        kinds = {design.id: kind_of(design) for design in self.setup.designs}
        sections = [
            Section(f"worth_{kind}", [figure for figure in self.cards if kinds[figure.name] == kind], 0)
            for kind in KINDS
        ]
        sections.append(Section("pairs", [pair.figure for pair in self.pairs], 0))
        return [section for section in sections if section.figures]

    @cached_property
    def findings(self) -> list[Phrase]:
        findings = []
        # A location's figure is about a token on it, so it is not ranked among the cards.
        locations = self.section("worth_location")
        for kind, figures in (("", [f for f in self.cards if f not in locations]), ("_location", locations)):
            for verdict, ranked in ((STRONG, figures), (WEAK, figures[::-1])):
                if named := [Phrase("lab.with_effect", **f.words()) for f in ranked if f.verdict == verdict]:
                    findings.append(Phrase(f"lab.find.{verdict}{kind}", cards=some_of(named, _MOST_NAMED)))
        margin = Amount(MARGIN, POINTS)
        if slight := sum(f.verdict in (STRONG, WEAK) and abs(f.value) < MARGIN for f in self.cards):
            findings.append(Phrase("lab.find.slight", n=slight, margin=margin))
        if fair := sum(figure.verdict == FAIR for figure in self.cards):
            findings.append(Phrase("lab.find.fair", n=fair, designs=len(self.cards), margin=margin))
        usage = self.tally.group("used")
        if neglected := [f.label for f in self.cards if f.name in usage and is_neglected(usage[f.name])]:
            findings.append(Phrase("lab.find.neglected", cards=some_of(neglected)))
        kinds = [self.section(f"worth_{kind}") for kind in KINDS]
        if alone := [figures[0].label for figures in kinds if len(figures) == 1]:
            findings.append(Phrase("lab.find.alone", cards=alone))
        return findings + few_games(self.games) + unsettled(self.cards)

    def method(self) -> list[Phrase]:
        return [Phrase("lab.method.impact", margin=Amount(MARGIN, POINTS)), Phrase("lab.method.bots")]

    def data(self) -> dict[str, Any]:
        used = {name: round(ratio(sums).value, 9) for name, sums in self.tally.group("used").items()}
        types = {design.id: design.type for design in self.setup.designs}
        return super().data() | {
            "margin": MARGIN,
            "cards": [
                figure.data("id", "effect") | {"type": types[figure.name], "played": used.get(figure.name)}
                for figure in self.cards
            ],
            "pairs": [
                pair.figure.data(value="points") | {"cards": [pair.one.id, pair.other.id]}
                for pair in self.pairs
            ],
        }


def kind_of(design: Design) -> str:
    return design.type if design.type in KINDS else "deck"


def worths(setup: Setup, sums: dict[str, Sums], games: int) -> list[Figure]:
    designs = [design for design in setup.designs if design.copies]
    estimates: dict[str, Measurement] = {}
    for kind in KINDS:
        names = [design.id for design in designs if kind_of(design) == kind and design.id in sums]
        estimates |= _against_typical({name: _raw(sums[name]) for name in names if sums[name].totals[1]})
    unknown = Measurement(0, 1, 1)
    real = discoveries([estimates.get(design.id, unknown).p_value() for design in designs])

    figures = []
    for design, is_real in zip(designs, real, strict=True):
        estimate = estimates.get(design.id, unknown)
        unusual = STRONG if estimate.value > 0 else WEAK
        verdict = FAIR if estimate.within(MARGIN) else unusual if is_real else INCONCLUSIVE
        needed = games_to_settle(estimate, MARGIN, games, len(designs)) if verdict == INCONCLUSIVE else None
        value, low, high = (max(-1.0, min(1.0, x)) for x in (estimate.value, *estimate.interval))
        figures.append(Figure(design.id, design, SHARE, value, low, high, True, verdict, MARGIN, needed))
    return sorted(figures, key=lambda figure: -figure.value)


def _raw(sums: Sums) -> Measurement:
    times = max(1, sums.totals[1] // FINE)
    return ratio(sums)._replace(games=min(sums.games, times)).doubted(1 / times)


def _against_typical(estimates: dict[str, Measurement]) -> dict[str, Measurement]:
    """Less the median, which one broken card cannot drag along. Its own error is found by resampling."""
    import numpy

    if not estimates:
        return {}
    values, errors, _ = numpy.array(list(estimates.values())).T
    noise = numpy.random.RandomState(0).standard_normal((_MEDIAN_SAMPLES, len(values)))
    typical, doubt = float(numpy.median(values)), float(numpy.median(values + errors * noise, axis=1).std())
    return {
        name: Measurement(value - typical, math.hypot(error, doubt), games)
        for name, (value, error, games) in estimates.items()
    }
