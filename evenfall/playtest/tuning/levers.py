"""Finds the numbers that move a figure of the whole game, such as its length, and the fewest that will do.

Every dozen games are played with a third of all numbers nudged by lot, so each game tells about many of
them at once. The few whose effect stands out from the noise go into an integer program.
"""

from array import array
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ...engine import Design
from ...engine.chance import derive
from ...stepwise import Steps
from ..experiments import play
from ..measures import readings_of
from ..setups import Setup
from ..tally import Key, Tally
from ..trials import draw_readings
from .lotteries import with_designs
from .numbers import Number, can_be_written, numbers_of, turned
from .targets import LENGTHS, MISSED, Survey, Targets, keys_of
from .versions import Array

MOST_GAMES, MOST_CHANGES = 36_000, 6
_BLOCK, _NUDGED, _NUDGE, _FARTHEST = 12, 1 / 3, 0.55, 1.3
_STANDS_OUT, _MOST_LEVERS = 3.3, 16
_GIVING_UP = 100  # what a missed target costs, where a change costs about 1.5


class Lever(NamedTuple):
    design: Design
    number: Number
    nudges: tuple[int, ...]


def levers_of(design: Design, locks: frozenset[str]) -> Iterator[Lever]:
    """Only the numbers that are printed on the card: to nudge the others would make every card dearer."""
    for number in numbers_of(design, locks):
        sides = ([v for v in number.others() if (v - number.value) * side > 0] for side in (-1, 1))
        nudges = [min(side, key=lambda v: abs(abs(number.distance(v)) - _NUDGE)) for side in sides if side]
        nudges = [value for value in nudges if can_be_written(turned(design, [(number, value)]))]
        if nudges and number.is_written:
            yield Lever(design, number, tuple(nudges))


class Nudging(NamedTuple):
    """Each game of its trial leaves a row: its block, and a numerator and a denominator for each key."""

    levers: tuple[Lever, ...]
    keys: tuple[Key, ...]
    seed: int

    @classmethod
    def of(cls, setup: Setup, levers: Sequence[Lever], targets: Targets) -> "Nudging":
        keys = [key for name in targets if name != "leaders" for key in keys_of(name, setup)]
        keys += dict.fromkeys(("worth", lever.design.id) for lever in levers)
        return cls(tuple(levers), tuple(keys), setup.seed)

    def values(self, block: int) -> list[int]:
        random = Random(derive("nudge", self.seed, block)).random
        return [
            lever.nudges[int(random() * len(lever.nudges))] if random() < _NUDGED else lever.number.value
            for lever in self.levers
        ]

    def trial(self, setup: Setup, numbers: range) -> Steps[Tally]:
        rows, nudged = array("f"), setup
        for number in numbers:
            if number == numbers[0] or not number % _BLOCK:
                nudged = with_designs(
                    setup, *_pulled(zip(self.levers, self.values(number // _BLOCK), strict=True))
                )
                cards = nudged.cards
            played = yield from play(nudged, cards, number, notes_cards=True)
            readings = {**readings_of(played, setup.seated(number), setup.pace), **draw_readings(played)}
            rows.extend(
                [number // _BLOCK, *(part for key in self.keys for part in readings.get(key, (0, 0)))]
            )
        yield Tally(len(numbers), {}, {}, (rows.tobytes(),))

    def slopes(self, tally: Tally) -> dict[Key, Array]:
        """For each key, how it moves with the distance of each lever; 0 where that does not stand out."""
        import numpy

        rows = numpy.frombuffer(b"".join(tally.rows), "f").reshape(-1, 1 + 2 * len(self.keys))
        blocks = numpy.zeros((-(-len(rows) // _BLOCK), rows.shape[1]))
        numpy.add.at(blocks, rows[:, 0].astype(int), rows)
        far = [
            {v: lever.number.distance(v) for v in (*lever.nudges, lever.number.value)}
            for lever in self.levers
        ]
        places = numpy.array([list(map(dict.get, far, self.values(block))) for block in range(len(blocks))])
        slopes = {}
        for key, tops, bottoms in zip(self.keys, blocks.T[1::2], blocks.T[2::2], strict=True):
            own = numpy.array([key[0] != "worth" or lever.design.id == key[1] for lever in self.levers])
            slopes[key] = numpy.zeros(len(self.levers))
            if bottoms.any() and len(blocks) > 2 * _MOST_LEVERS:
                values = (tops - bottoms * tops.sum() / bottoms.sum()) / bottoms.mean()
                slopes[key][own] = _sparse_fit(
                    places[:, own], values, 2 if key[0] == "worth" else _STANDS_OUT
                )
        return slopes


def _sparse_fit(places: Array, values: Array, threshold: float) -> Array:
    """Forward selection: takes the column that explains most of what is left, while that stands out."""
    import numpy

    places = places - places.mean(axis=0)
    sizes = numpy.linalg.norm(places, axis=0) + 1e-9
    slopes, rest = numpy.zeros(places.shape[1]), values
    taken: list[int] = []
    while len(taken) < _MOST_LEVERS:
        scores = abs(rest @ places) / sizes / (rest.std() + 1e-9)
        if scores.max() < threshold:
            break
        taken.append(int(scores.argmax()))
        slopes[taken] = numpy.linalg.lstsq(places[:, taken], values, rcond=None)[0]
        rest = values - places @ slopes
    return slopes


class Plan(NamedTuple):
    designs: list[Design]
    distances: Array  # of each lever


def fewest_changes(
    setup: Setup, levers: Sequence[Lever], slopes: dict[Key, Array], now: Survey
) -> Plan | None:
    """What is predicted to reach a missed target and lose no other. One that is out of reach is given up."""
    import numpy
    from scipy.optimize import Bounds, LinearConstraint, milp

    missed = sorted(name for name in now.having(MISSED) - {"cards", "leaders"})
    matters = sum(abs(slopes[key]) for name in missed for key in keys_of(name, setup)) + numpy.zeros(
        len(levers)
    )
    options = [
        (place, value)
        for place, (design, number, _) in enumerate(levers)
        for value in (number.others() if matters[place] else ())
        if abs(number.distance(value)) <= _FARTHEST and can_be_written(turned(design, [(number, value)]))
    ]
    if not options:
        return None
    # The unknowns are 0 or 1: each option is taken, and each missed target is given up.
    moves = numpy.zeros((len(levers), len(options) + len(missed)))
    for column, (place, value) in enumerate(options):
        moves[place, column] = levers[place].number.distance(value)
    rules = [LinearConstraint(moves != 0, 0, 1), LinearConstraint((moves != 0).sum(axis=0), 0, MOST_CHANGES)]
    for name, key, present in _bounded(setup, levers, now):
        least, most = now.targets[name]
        inside = min(most - least, 0.3 * most if name in LENGTHS else 1) / 6
        least, most = least + inside * bool(least), most - inside
        nearest, change = min(most, max(least, present)), slopes[key] @ moves
        if name in missed:
            change[len(options) + missed.index(name)] = nearest - present
        else:
            least, most = min(least, present), max(most, present)
        rules.append(LinearConstraint(change, least - present, most - present))
    costs = numpy.where(moves.any(axis=0), 1 + abs(moves).sum(axis=0), _GIVING_UP)
    best = milp(
        costs,
        integrality=numpy.ones(len(costs), int),
        bounds=Bounds(0, 1),
        constraints=rules,
        options={"time_limit": 1},
    )
    taken = numpy.zeros(len(costs)) if best.x is None else best.x.round()
    designs = _pulled(
        (levers[place], value) for (place, value), on in zip(options, taken, strict=False) if on
    )
    return Plan(designs, moves @ taken) if designs and all(map(can_be_written, designs)) else None


def _bounded(setup: Setup, levers: Sequence[Lever], now: Survey) -> Iterator[tuple[str, Key, float]]:
    """Each figure that a lever may move, with its target and its present value."""
    pulled = {lever.design.id for lever in levers}
    for name, figures in now.figures.items():
        if name in ("cards", "leaders"):
            yield from ((name, ("worth", card), figures[card].value) for card in figures if card in pulled)
        else:
            yield from ((name, key, figures[key[1]].value) for key in keys_of(name, setup))


def _pulled(settings: Iterator[tuple[Lever, int]]) -> list[Design]:
    designs: dict[str, Design] = {}
    for (design, number, _), value in settings:
        if value != number.value:
            designs[design.id] = turned(designs.get(design.id, design), [(number, value)])
    return list(designs.values())
