"""Lays the lab's charts out; `charts.html.j2` draws them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Design
from ...i18n import Phrase
from ...playtest import Figure, Impact, Training
from ...playtest.figures import Section, count
from ...playtest.measures import SHARE
from ...playtest.rounds import Round
from .scales import Scale, reach_of

_PLOT_TOP, _PLOT_BOTTOM = 7, 82
_MOST_LABELS, _LABEL_WIDTH = 16, 28
# Past this place, a name is written on its card's other side.
_LABELS_TURN = 65
_ROW_HEIGHT = 30
_NEARLY_ALL = 0.98


class Dot(NamedTuple):
    figure: Figure
    x: float
    labelled: bool = False

    @property
    def side(self) -> int:
        return 1 if self.x < _LABELS_TURN else -1


class Plot(NamedTuple):
    dots: list[Dot]
    columns: list[tuple[float, int]]  # the marks along the bottom
    scale: Scale


class CardOnRing(NamedTuple):
    design: Design
    x: float
    y: float


class Web(NamedTuple):
    nodes: list[CardOnRing]
    links: list[tuple[CardOnRing, CardOnRing, Figure, float]]  # each with its thickness
    height: int


def curve(section: Section) -> Plot:
    values = [int(figure.name) for figure in section.figures]
    across = Scale(min(values) - 0.25, max(values) + 0.25, 1, 16, 97)
    dots = [Dot(figure, across.at(value)) for figure, value in zip(section.figures, values, strict=True)]
    return Plot(dots, _thinned([(across.at(value), value) for value in values]), _upright(section))


def learning_curve(training: Training) -> Plot:
    across = Scale.around([0, max(4, training.games)], 14, 94)
    dots = [
        Dot(
            Figure("", Phrase("train.curve.after", games=count(games)), SHARE, wins, low, high),
            across.at(games),
        )
        for games, _, wins, low, high in training.curve
    ]
    marks = range(0, round(across.high) + 1, round(across.step))
    section = Section("", [dot.figure for dot in dots], 1 / training.setup.players)
    return Plot(dots, [(across.at(games), games) for games in marks], _upright(section))


class RoundPlot(NamedTuple):
    lines: dict[str, list[tuple[float, float]]]
    columns: list[tuple[float, int]]
    scale: Scale
    ending: float | None  # from here on, the end has been triggered in most games


def by_round(rounds: Sequence[Round], *names: str) -> RoundPlot:
    """Up to the round by which nearly all games are over."""
    last = next((row.round for row in rounds if row.over >= _NEARLY_ALL), rounds[-1].round)
    shown = [row for row in rounds if row.round <= last]
    across = Scale(shown[0].round - 0.5, last + 0.5, 1, 12, 100)
    values = [getattr(row, name) for row in shown for name in names]
    scale = Scale.around([0, 1, *values], _PLOT_BOTTOM, _PLOT_TOP)
    lines = {name: [(across.at(row.round), scale.at(getattr(row, name))) for row in shown] for name in names}
    ending = next((across.at(row.round - 0.5) for row in shown if row.ending > 0.5), None)
    return RoundPlot(lines, _thinned([(across.at(row.round), row.round) for row in shown]), scale, ending)


def worth_against_cost(report: Impact) -> Plot:
    """Cards of one cost stand side by side. A discarded card counts as one power."""
    section = Section("worth_deck", report.section("worth_deck"), 0)
    designs = {design.id: design for design in report.setup.designs}
    by_cost: dict[int, list[Figure]] = {}
    for figure in sorted(section.figures, key=lambda figure: figure.name):
        by_cost.setdefault(sum(designs[figure.name].cost), []).append(figure)
    across = Scale(min(by_cost) - 0.5, max(by_cost) + 0.5, 1, 12, 99)
    scale = _upright(section)
    places = {
        figure.name: across.at(cost + 0.7 * ((place + 0.5) / len(figures) - 0.5))
        for cost, figures in by_cost.items()
        for place, figure in enumerate(figures)
    }
    named = _room_for_labels([(figure, places[figure.name]) for figure in section.figures], scale)
    dots = [Dot(figure, places[figure.name], figure.name in named) for figure in section.figures]
    return Plot(dots, _thinned([(across.at(cost), cost) for cost in sorted(by_cost)]), scale)


def web_of_pairs(report: Impact) -> Web:
    """The graph on a ring, with its communities kept together and the names outside."""
    import networkx

    graph = report.graph()
    groups = networkx.community.greedy_modularity_communities(graph, weight="weight")
    order = [name for group in sorted(map(sorted, groups), key=lambda g: (-len(g), g)) for name in group]
    designs = {design.id: design for design in report.setup.designs}
    rows = math.ceil(len(order) / 2)
    nodes = {}
    for place, name in enumerate(order):
        side, row = (1, place) if place < rows else (-1, 2 * rows - 1 - place)
        bulge = math.sqrt(1 - (2 * (row + 0.5) / rows - 1) ** 2)
        nodes[name] = CardOnRing(
            designs[name], round(50 + side * (3 + 19 * bulge), 2), (row + 0.5) * _ROW_HEIGHT
        )
    most = max(pair.figure.value for pair in report.pairs)
    links = [
        (nodes[pair.one.id], nodes[pair.other.id], pair.figure, round(0.6 + 4 * pair.figure.value / most, 1))
        for pair in report.pairs
    ]
    return Web(list(nodes.values()), links, rows * _ROW_HEIGHT)


def _upright(section: Section) -> Scale:
    return Scale.around(reach_of(section.figures, section.reference), _PLOT_BOTTOM, _PLOT_TOP)


def _thinned(columns: list[tuple[float, int]]) -> list[tuple[float, int]]:
    kept = columns[:1]
    for column in columns[1:]:
        if column[0] - kept[-1][0] >= 7:
            kept.append(column)
    return kept


def _room_for_labels(dots: Sequence[tuple[Figure, float]], scale: Scale) -> set[str]:
    """The most unusual cards, as far as a name would cover no other name or card on a phone."""
    places = {figure.name: (x, scale.at(figure.value)) for figure, x in dots}
    named: set[str] = set()
    for figure, x in sorted(dots, key=lambda dot: -abs(dot[0].value))[:_MOST_LABELS]:
        y = places[figure.name][1]
        left, right = (x, x + _LABEL_WIDTH) if x < _LABELS_TURN else (x - _LABEL_WIDTH, x)
        neighbours = {name: at for name, (at, height) in places.items() if abs(height - y) < 3.5 and at != x}
        if figure.verdict in ("strong", "weak") and not any(
            left < at < right or (name in named and abs(at - x) < 2 * _LABEL_WIDTH)
            for name, at in neighbours.items()
        ):
            named.add(figure.name)
    return named
