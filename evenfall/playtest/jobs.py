"""The work that is sent to workers. Each job plays some numbered games and returns their tally."""

from collections.abc import Iterator
from dataclasses import dataclass

from .measures import Usage, readings_of, tally_of
from .playing import play_all, table_for
from .setups import Setup
from .tally import Readings, Tally, paired, summed
from .trials import DrawTrial, HeadStartTrial

# The study of pairs keeps a row for each player, so it looks at no more games than this.
MOST_PAIR_GAMES = 27_000
HEAD_START_EVERY = 3


@dataclass(frozen=True)
class SimulateJob:
    setup: Setup

    def __call__(self, numbers: range) -> Tally:
        return tally_of(
            zip(numbers, play_all(self.setup, numbers), map(self.setup.seated, numbers), strict=True)
        )


@dataclass(frozen=True)
class CompareJob:
    before: Setup
    after: Setup

    def __call__(self, numbers: range) -> Tally:
        edited = {design.id for design in self.after.edited_since(self.before) if design.type != "leader"}
        before, after = (_measured(setup, numbers, edited) for setup in (self.before, self.after))
        return Tally(len(numbers), summed(map(paired, before, after)), {})


def _measured(setup: Setup, numbers: range, watched: set[str]) -> Iterator[Readings]:
    """Each game's figures, with the worth and the use of the watched designs."""
    if not watched:
        yield from map(readings_of, play_all(setup, numbers), map(setup.seated, numbers))
        return
    cards = setup.cards
    for number in numbers:
        trial, usage = DrawTrial(*table_for(setup, cards, number)), Usage()
        usage.add(trial.played)
        own = {**trial.readings(), **{key: sums.totals for key, sums in usage.sums().items()}}
        yield {
            **readings_of(trial.played, setup.seated(number)),
            **{key: reading for key, reading in own.items() if key[1] in watched},
        }


@dataclass(frozen=True)
class ImpactJob:
    setup: Setup

    def __call__(self, numbers: range) -> Tally:
        setup, cards = self.setup, self.setup.cards
        places = {design.id: place for place, design in enumerate(setup.designs)}
        readings, rows, usage = [], [], Usage()
        for number in numbers:
            if is_head_start(setup, number):
                trial = HeadStartTrial(*table_for(setup, cards, number), setup.deal_seed(number))
                readings.append(trial.readings())
                continue
            draws = DrawTrial(*table_for(setup, cards, number))
            readings.append(draws.readings())
            usage.add(draws.played)
            if number < MOST_PAIR_GAMES:
                rows.append(draws.rows(places, [setup.bots.index(bot) for bot in setup.seated(number)]))
        packed = ((numbers.start, b"".join(rows)),) if rows else ()
        return Tally(len(numbers), summed(readings) | usage.sums(), {}, packed)


def is_head_start(setup: Setup, number: int) -> bool:
    """Whole rotations of the bots go to one kind of trial, so that neither kind favours a seating."""
    return number // setup.players % HEAD_START_EVERY == HEAD_START_EVERY - 1


@dataclass(frozen=True)
class SweepJob:
    """Every setup plays each deal. A key's group starts with the setup's place; the ends are paired too."""

    setups: tuple[Setup, ...]

    def __call__(self, numbers: range) -> Tally:
        sums, ends = {}, []
        for place, setup in enumerate(self.setups):
            cards, usage = setup.cards, Usage()
            measured: list[Readings] = []
            worths = []
            for number in numbers:
                trial = DrawTrial(*table_for(setup, cards, number))
                measured.append(readings_of(trial.played, setup.seated(number)))
                worths.append(trial.readings())
                usage.add(trial.played)
            own = summed(measured + worths) | usage.sums()
            sums.update({(f"{place} {group}", name): value for (group, name), value in own.items()})
            ends.append(measured)
        return Tally(len(numbers), sums | summed(map(paired, ends[0], ends[-1])), {})
