"""The fewest changes that bring a set to its targets.

A design that is too strong or too weak is mended by its own numbers. What is then still missed, such as the
length, is looked for among all numbers. The result is measured on fresh seeds, beside the set as it was.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

from ...engine import Design
from ..experiments import is_head_start
from ..setups import Setup
from ..tally import EMPTY, Tally
from . import levers, lotteries
from .numbers import numbers_of
from .outcomes import Outcome, Proposal
from .stages import Arm, Searching, Stages, games_for
from .targets import LENGTHS, MET, MISSED, UNSURE, Survey, Targets, keys_of
from .versions import Versions

_KEPT_FOR_THE_END = 0.3
# Each round of mending: its versions, their standard error as a share of the limit, and its share of time.
_ROUNDS = ((3, 0.4, 0.1), (2, 0.3, 0.12), (2, 0.25, 0.15))
_PASSES, _TRIES = 4, 2
_PLAINLY = 2.5  # standard errors past a limit
_AIM, _LIKELY_ENOUGH = 0.6, 0.3
_FEWEST_GAMES = 600


class WholeSet:
    def __init__(self, setup: Setup, targets: Targets, locks: frozenset[str], stages: Stages) -> None:
        self._given, self._targets, self._locks, self._stages = setup, targets, locks, stages
        self._changed = setup  # with the changes so far
        self._tally = EMPTY
        self._first = self._now = self._survey(setup, EMPTY)
        self._versions: dict[str, Versions] = {}
        self._tries: Counter[str] = Counter()

    def search(self) -> Searching[Outcome]:
        self._stages.kept_back = _KEPT_FOR_THE_END
        for _ in range(_PASSES):
            yield from self._look()
            if not (faulty := self._faulty()):
                break
            yield from self._mend(faulty)
        if self._now.having(MISSED) - {"cards", "leaders"}:
            yield from self._pull_levers()
        if self._changed == self._given:
            return self._outcome("left_alone", self._first)
        return (yield from self._confirm())

    def _confirm(self) -> Searching[Outcome]:
        self._stages.kept_back = 0
        setups, unconfirmed, tallies = (self._given, self._changed), self._so_far(None), [EMPTY, EMPTY]

        def confirmed(earlier: list[Tally], more: list[Tally]) -> Outcome:
            before, after = map(self._survey, setups, map(Tally.plus, earlier, more))
            return (
                self._outcome("changed", before, after, True)
                if earlier[1].games or more[1].games
                else unconfirmed
            )

        for _ in range(2):
            so_far = partial(confirmed, tallies)
            more = yield from self._stages.play([*map(self._arm, setups)], self._games(1 / 4), 1, so_far)
            outcome, tallies = so_far(more), [*map(Tally.plus, tallies, more)]
            if all(known.verdict != UNSURE for _, known in outcome.standings[-1].values()):
                break
        return outcome

    def _outcome(
        self, answer: str, before: Survey, after: Survey | None = None, fresh: bool = False
    ) -> Outcome:
        pairs = zip(self._given.designs, self._changed.designs, strict=True)
        proposals = [Proposal.of(a, b, after.worths[a.id], fresh) for a, b in pairs if after and a != b]
        standings = [survey.standings() for survey in ((before, after) if proposals else (before,)) if survey]
        worths = {proposal.id: before.worths[proposal.id] for proposal in proposals}
        return Outcome(answer, worths, tuple(proposals), standings=tuple(standings))

    def _so_far(self, _: object) -> Outcome:
        return self._outcome("unconfirmed", self._first, self._now)

    # Measuring

    def _arm(self, setup: Setup, with_locations: bool = True) -> Arm:
        head_starts = is_head_start if with_locations and "cards" in self._targets else None
        return partial(lotteries.whole_set, head_starts), setup

    def _survey(self, setup: Setup, tally: Tally) -> Survey:
        return Survey.of(setup, self._targets, tally, lotteries.estimates(setup, tally))

    def _limit(self, design: Design) -> float | None:
        target = self._targets.get("leaders" if design.type == "leader" else "cards")
        return target and target[1]

    def _games(self, share_of_limit: float, designs: list[Design] | None = None) -> int:
        """Enough for that standard error in those designs' worth, or with None in every target."""
        setup, games = self._given, [_FEWEST_GAMES]
        if designs is None:
            shares = [
                self._targets[name][1] for name in self._targets.keys() - {"cards", "leaders", *LENGTHS}
            ]
            games += [games_for(share_of_limit * limit, setup.players, 2 / 3) for limit in shares]
        for design in {(d.type, d.copies): d for d in designs or setup.designs if d.copies}.values():
            if limit := self._limit(design):
                readings = lotteries.chances(setup, design)[1] * (1 if design.type == "location" else 2) / 3
                games.append(games_for(share_of_limit * limit, setup.players, readings))
        return max(games)

    def _look(self) -> Searching[None]:
        """Plays more of the set as it now is, until a fault is plain to see or nothing is in doubt."""
        setup, is_given = self._changed, self._changed == self._given

        def so_far(earlier: Tally, tallies: list[Tally]) -> Outcome:
            return self._outcome("", self._survey(setup, earlier.plus(tallies[0])))

        for share in (0.2, 0.2, 0.25):
            if self._tally.games and (self._is_settled() or self._plainly_off()):
                break
            known = partial(so_far, self._tally) if is_given else self._meanwhile()
            (more,) = yield from self._stages.play([self._arm(setup)], self._games(1 / 3), share, known)
            self._take(setup, self._tally.plus(more))

    def _take(self, setup: Setup, tally: Tally) -> None:
        self._changed, self._tally, self._now = setup, tally, self._survey(setup, tally)
        if setup == self._given:
            self._first = self._now

    def _is_settled(self) -> bool:
        now = self._now
        near = (
            0 < now.excess(name, e) < _PLAINLY * e.error
            for name in now.figures
            for e in now.figures[name].values()
        )
        return not now.having(UNSURE) and not any(near)

    def _plainly_off(self) -> set[str]:
        """The designs that are far past their limits, and may still be mended."""
        now = self._now
        return {
            card
            for name in now.figures.keys() & {"cards", "leaders"}
            for card in now.figures[name]
            if now.is_off(name, now.worths[card], _PLAINLY) and self._can_mend(card)
        }

    def _check(self, designs: list[Design], share: float) -> Searching[tuple[Setup, Tally]]:
        setup = lotteries.with_designs(self._changed, *designs)
        (tally,) = yield from self._stages.play(
            [self._arm(setup)], self._games(1 / 3), share, self._meanwhile()
        )
        return setup, tally

    def _meanwhile(self) -> Callable[[object], Outcome]:
        outcome = self._so_far(None)
        return lambda _: outcome

    # Designs that are too strong or too weak

    def _faulty(self) -> list[Versions]:
        """The plain faults come first, since they can push a sound card over the line."""
        now = self._now
        names = {name for name, known in now.figures.get("cards", {}).items() if now.is_off("cards", known)}
        if "leaders" in now.having(MISSED):
            # One strong Leader makes all the others lose, so each is held against the typical one.
            leaders = sorted(now.figures["leaders"], key=lambda name: -abs(now.worths[name].value))
            names.update([name for name in leaders if now.is_off("leaders", now.worths[name])] or leaders[:1])
        names = names & self._plainly_off() or names
        names |= {name for name in self._tries if not self._versions[name].is_played(now.worths[name])}
        return [self._versions[name] for name in sorted(names) if self._can_mend(name)]

    def _can_mend(self, name: str) -> bool:
        if name not in self._tries:
            design = next(design for design in self._given.designs if design.id == name)
            self._versions[name] = Versions(design, numbers_of(design, self._locks), self._now.worths[name])
        return bool(self._versions[name]) and self._tries[name] < _TRIES

    def _mend(self, faulty: list[Versions]) -> Searching[None]:
        """All of them in the same games, since each has a lottery of its own."""
        designs = [versions.design for versions in faulty]
        limits = [self._limit(design) or 0 for design in designs]
        has_locations = any(design.type == "location" for design in designs)
        self._tries.update(design.id for design in designs)
        for most, error, share in _ROUNDS:
            choices = [one.promising(_AIM * limit, most) for one, limit in zip(faulty, limits, strict=True)]
            tried = [[own[arm % len(own)].design for own in choices] for arm in range(max(map(len, choices)))]
            arms = [self._arm(lotteries.with_designs(self._changed, *each), has_locations) for each in tried]
            tallies = yield from self._stages.play(
                arms, self._games(error, designs), share, self._meanwhile()
            )
            for each, (_, setup), tally in zip(tried, arms, tallies, strict=True):
                worths = lotteries.estimates(setup, tally)
                for versions, design in zip(faulty, each, strict=True):
                    versions.note(design, worths[design.id])
        best = list(map(_best, faulty, limits))
        if lotteries.with_designs(self._changed, *best) != self._changed:
            self._take(*(yield from self._check(best, 0.25)))
            for versions, design in zip(faulty, best, strict=True):
                versions.note(design, self._now.worths[design.id])

    # The game as a whole

    def _pull_levers(self) -> Searching[None]:
        setup, now = self._changed, self._now
        found: list[levers.Lever] = []
        for design in setup.designs:
            found += levers.levers_of(design, self._locks) if design.copies else ()
            yield None
        if not found:
            return
        nudging = levers.Nudging.of(setup, found, self._targets)
        # A length is known far sooner than a win rate.
        is_length = now.having(MISSED) <= {"cards", "leaders", *LENGTHS}
        games = min(levers.MOST_GAMES, (40 if is_length else 200) * max(30, len(found)))
        (tally,) = yield from self._stages.play([(nudging.trial, setup)], games, 0.55, self._meanwhile())
        slopes = nudging.slopes(tally)
        for share in (0.4, 0.6, 1):
            yield None
            plan = levers.fewest_changes(setup, found, slopes, now)
            if plan is None:
                return
            changed, tally = yield from self._check(plan.designs, share)
            after = self._survey(changed, tally)
            if after.having(MISSED) < now.having(MISSED) and after.having(MET) & now.having(MISSED):
                self._take(changed, tally)
                return
            # The straight lines were off. They are bent to pass through what was just measured.
            for name in self._targets:
                worths = [("worth", d.id) for d in plan.designs if d.id in now.figures[name]]
                for key in worths if name in ("cards", "leaders") else keys_of(name, setup):
                    own = plan.distances * [key[0] != "worth" or one.design.id == key[1] for one in found]
                    moved = after.figures[name][key[1]].value - now.figures[name][key[1]].value
                    slopes[key] += own * (moved - slopes[key] @ own) / (own @ own)


def _best(versions: Versions, limit: float) -> Design:
    """Whole numbers may step over the limit. A near miss will then do, if it halves the fault."""
    aim = _AIM * limit
    while True:
        if versions.promising(aim / _AIM, 1)[0].chance > _LIKELY_ENOUGH:
            return versions.promising(aim, 1)[0].design
        aim *= 1.5
        if aim / _AIM > abs(versions.as_it_is.value) / 2:
            return versions.design
