"""Repeats a question where the truth is known, and counts how often the lab is wrong.

The tests run these briefly; `benchmarks/lab_statistics.py` runs them at length.
"""

from typing import NamedTuple

from evenfall.playtest import compare, impact, simulate


class Record(NamedTuple):
    runs: int
    alarms: int  # runs that claimed anything at all
    covered: dict[str, list[bool]]  # for each figure, whether each run's interval held the truth

    @property
    def coverage(self):
        hits = [hit for hits in self.covered.values() for hit in hits]
        return sum(hits) / len(hits)


def comparing_a_set_with_itself(runs, **options):
    reports = (compare(seed=2 * run, variant_seed=2 * run + 1, **options) for run in range(runs))
    return _record([report.metrics for report in reports], lambda figure: 0, ("changed",))


def weighing_equal_cards(runs, **options):
    reports = (impact(seed=run, **options) for run in range(runs))
    return _record([report.cards for report in reports], lambda figure: 0, ("strong", "weak"))


def pairing_cards_that_only_add_up(runs, **options):
    return Record(runs, sum(bool(impact(seed=run, **options).pairs) for run in range(runs)), {})


def estimating_a_long_run(runs, games, long_run, **options):
    truth = {figure.name: figure.value for figure in _figures(simulate(games=long_run, seed=-1, **options))}
    reports = (simulate(games=games, seed=run, **options) for run in range(runs))
    return _record([_figures(report) for report in reports], lambda figure: truth[figure.name], ())


def _figures(report):
    return [figure for section in report.sections for figure in section.figures]


def _record(runs, truth, alarming):
    covered = {}
    for figures in runs:
        for figure in figures:
            covered.setdefault(figure.name, []).append(figure.low <= truth(figure) <= figure.high)
    return Record(len(runs), sum(any(f.verdict in alarming for f in figures) for figures in runs), covered)
