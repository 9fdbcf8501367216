"""What should this card cost? Measure it, search roughly, and confirm the best on fresh seeds."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ...engine import Design
from ..setups import Setup
from ..tally import EMPTY, Tally
from ..worth import FAIR, INCONCLUSIVE, MARGIN, kind_of
from . import lotteries
from .numbers import numbers_of
from .outcomes import Estimate, Outcome, Proposal
from .stages import Arm, Searching, Stages, games_for
from .versions import NEGLECTED, Choice, Versions

# Each look at the card as it is: the standard error to reach in all, and the most of what is left to spend.
_LOOKS = ((0.015, 0.08), (0.0075, 0.16), (0.0045, 0.3))
# Each round of the search: its versions, their standard error, its share, and whether copies may be added.
_ROUNDS = ((5, 0.02, 0.08, True), (4, 0.014, 0.1, True), (3, 0.01, 0.13, True), (3, 0.01, 0.18, False))
_SEARCH_COPIES, _TOO_DILUTED = 6, 1.5
_FINALISTS, _FINAL_ERROR, _FINAL_SHARES = 3, 0.0065, (0.75, 0.7, 1)
# Only a worth well inside the margin can be shown to be inside it.
_AIM = 0.55 * MARGIN
_WORTH_SIFTING, _WORTH_A_GUESS = 0.75, 0.15


class OneCard:
    def __init__(self, setup: Setup, design: Design, locks: frozenset[str], stages: Stages) -> None:
        self._setup, self._design, self._locks, self._stages = setup, design, locks, stages
        chance, self._copies_dealt = lotteries.chances(setup, design)
        self._chance = chance if chance < _WORTH_SIFTING else None
        self._as_it_is = Estimate()
        self._guess: list[Proposal] = []  # the best so far, for when nothing gets confirmed

    def search(self) -> Searching[Outcome]:
        yield from self._measure()
        if answer := self._needs_no_search():
            return self._outcome(answer)
        versions = Versions(self._design, numbers_of(self._design, self._locks), self._as_it_is)
        if not versions:
            return self._outcome("no_numbers")
        hopeless = yield from self._explore(versions)
        return (yield from self._confirm(versions, hopeless))

    def _outcome(self, answer: str, *proposals: Proposal, nearest: Proposal | None = None) -> Outcome:
        return Outcome(answer, {self._design.id: self._as_it_is}, proposals, nearest)

    # The card as it is

    def _measure(self) -> Searching[None]:
        design = self._design
        tallies: dict[Design | None, Tally] = {}

        def so_far(tallies: dict[Design | None, Tally]) -> Outcome:
            return Outcome("", {design.id: self._estimate(design, tallies)})

        for look, (error, share) in enumerate((*_LOOKS, (_LOOKS[-1][0], 1))):
            if look == len(_LOOKS) and self._needs_no_search() != "unsure":
                return
            more = self._games(error) - tallies.get(design, EMPTY).games
            tallies = yield from self._play([design], more, share, tallies, so_far)
            known = self._as_it_is = self._estimate(design, tallies)
            is_out = abs(known.value) > MARGIN + (0 if look else 2 * known.error)
            if known.verdict == FAIR or (is_out and known.verdict != INCONCLUSIVE):
                return

    def _needs_no_search(self) -> str:
        known = self._as_it_is
        if known.played is not None and known.played < NEGLECTED and known.error < 0.1:
            return ""
        return {FAIR: "fair", INCONCLUSIVE: "unsure"}.get(known.verdict, "")

    # The search

    def _explore(self, versions: Versions) -> Searching[Design | None]:
        """Gives the utmost version, if even that falls short."""
        design, utmost = self._design, versions.utmost()
        # More copies tell more in each game. They also dilute each other, so that is only for a rough look.
        can_add = kind_of(design) == "deck" and design.copies <= _SEARCH_COPIES * 2 / 3
        lacking, dilution = EMPTY, 1.0
        for turn, (most, error, share, is_rough) in enumerate(_ROUNDS):
            choices = versions.promising(_AIM, most)
            self._note_guess(choices if turn else [])
            so_far = partial(_always, self._outcome("", *self._guess))
            tried = [choice.design for choice in choices]
            tried += [utmost] if utmost and not turn and utmost not in tried else []
            if is_crowded := is_rough and can_add and dilution < _TOO_DILUTED:
                found = yield from self._play_crowded(tried + [design] * (not turn), error, share, so_far)
                dilution = dilution if turn else _dilution(self._as_it_is, found.pop(design))
                found = {one: estimate.times(dilution) for one, estimate in found.items()}
            else:
                tallies = yield from self._play(tried, self._games(error), share, {None: lacking}, so_far)
                found, lacking = {one: self._estimate(one, tallies) for one in tried}, tallies[None]
            for one, estimate in found.items():
                versions.note(one, estimate, (0.004 + 0.15 * abs(estimate.value)) * is_crowded)
            if utmost in found and utmost and _falls_short(found[utmost], versions):
                return utmost
        return None

    def _note_guess(self, choices: list[Choice]) -> None:
        best = [choice for choice in choices[:1] if choice.chance > _WORTH_A_GUESS]
        self._guess = [Proposal.of(self._design, choice.design, choice.guess, False) for choice in best]

    def _confirm(self, versions: Versions, hopeless: Design | None) -> Searching[Outcome]:
        tallies: dict[Design | None, Tally] = {}
        each = self._games(_FINAL_ERROR)

        def so_far(tallies: dict[Design | None, Tally]) -> Outcome:
            return self._judged(versions, tallies)

        for share in _FINAL_SHARES:
            # Few versions that are known well are of more use than many that are not.
            room = int(
                share * self._stages.affordable(math.ceil((_FINALISTS + 1) * each / share) + 1) / each
            ) - bool(self._chance)
            choices = versions.promising(_AIM, min(_FINALISTS, max(1, room)))
            finalists = [hopeless] if hopeless else [choice.design for choice in choices]
            self._note_guess([] if hopeless else choices)
            before = tallies
            tallies = yield from self._play(finalists, each, share if room > 0 else 1, tallies, so_far)
            if so_far(tallies).answer in ("mended", "beyond"):
                break
            for one in finalists:
                if tallies[one].games > before.get(one, EMPTY).games:
                    versions.note(one, self._estimate(one, tallies))
            hopeless = None
        return so_far(tallies)

    def _judged(self, versions: Versions, tallies: dict[Design | None, Tally]) -> Outcome:
        found = {one: self._estimate(one, tallies) for one, tally in tallies.items() if one and tally.games}
        found = {one: estimate for one, estimate in found.items() if _tells_something(estimate)}
        played = {one: estimate for one, estimate in found.items() if versions.is_played(estimate)}
        likely = [one for one, estimate in played.items() if abs(estimate.value) < MARGIN]
        fair = sorted((one for one in likely if found[one].verdict == FAIR), key=versions.size)
        ranked = fair or sorted(likely, key=lambda one: abs(found[one].value))
        if ranked:
            proposals = [Proposal.of(self._design, one, found[one], True) for one in ranked]
            return self._outcome("mended" if fair else "likely", *proposals)
        if not found:
            return self._outcome("out_of_time", *self._guess)
        utmost = versions.utmost()
        is_beyond = utmost is not None and utmost in found and _falls_short(found[utmost], versions)
        best = utmost if utmost and is_beyond else min(played or found, key=lambda one: abs(found[one].value))
        is_open = best in played and abs(found[best].value) - 2 * found[best].error < MARGIN
        answer = "beyond" if is_beyond else "out_of_time" if is_open else "not_found"
        return self._outcome(answer, nearest=Proposal.of(self._design, best, found[best], True))

    # Playing. The tally of the deals that lack the card is kept under None.

    def _games(self, error: float) -> int:
        return games_for(error, self._setup.players, self._copies_dealt / (self._chance or 1))

    def _estimate(self, version: Design, tallies: dict[Design | None, Tally]) -> Estimate:
        tally = tallies.get(version, EMPTY)
        if self._chance:
            tally = lotteries.weighed_together(tally, tallies.get(None, EMPTY), self._chance)
        return lotteries.estimates(self._setup, tally)[version.id]

    def _arm(self, version: Design, is_dealt: bool | None) -> Arm:
        return partial(lotteries.one_card, version, is_dealt), lotteries.with_designs(self._setup, version)

    def _play(
        self,
        versions: Sequence[Design],
        each: int,
        share: float,
        earlier: dict[Design | None, Tally],
        so_far: Callable[[dict[Design | None, Tally]], Outcome],
    ) -> Searching[dict[Design | None, Tally]]:
        """Gives the `earlier` tallies with these games added."""
        arms = [self._arm(version, True if self._chance else None) for version in versions]
        arms += [self._arm(self._design, False)] if self._chance else []

        def added(tallies: list[Tally]) -> dict[Design | None, Tally]:
            new = zip([*versions, None], tallies, strict=False)
            return earlier | {one: earlier.get(one, EMPTY).plus(tally) for one, tally in new}

        return added((yield from self._stages.play(arms, each, share, lambda new: so_far(added(new)))))

    def _play_crowded(
        self,
        versions: Sequence[Design],
        error: float,
        share: float,
        so_far: Callable[..., Outcome],
    ) -> Searching[dict[Design, Estimate]]:
        crowd = self._design._replace(copies=_SEARCH_COPIES)
        setup = lotteries.with_designs(self._setup, crowd)
        arms = [self._arm(version._replace(copies=crowd.copies), None) for version in versions]
        each = games_for(error, setup.players, lotteries.chances(setup, crowd)[1])
        tallies = yield from self._stages.play(arms, each, share, so_far)
        return {v: lotteries.estimates(setup, t)[crowd.id] for v, t in zip(versions, tallies, strict=True)}


def _tells_something(estimate: Estimate) -> bool:
    return estimate.error < MARGIN or abs(estimate.value) - 2 * estimate.error > MARGIN


def _dilution(real: Estimate, crowded: Estimate) -> float:
    """How many times more a copy is worth among few than among many, as far as that can be told."""
    is_clear = real.value * crowded.value > 0 and abs(crowded.value) > 3 * crowded.error
    return min(3, max(1, real.value / crowded.value)) if is_clear else 1


def _falls_short(estimate: Estimate, versions: Versions) -> bool:
    """Whether it is still surely on the side that the card started from."""
    if versions.way > 0 and not versions.is_played(estimate):
        return estimate.error < 0.1
    return -versions.way * estimate.value - 2 * estimate.error > MARGIN


def _always(outcome: Outcome, _: object) -> Outcome:
    return outcome
