"""A search's answer, in sentences and figures."""

import shlex
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from ...cards.rows import RowReading, row_of
from ...engine import CardSet, Design
from ...i18n import Phrase, say
from ...text.card_text import clauses, cost_phrase
from ..figures import POINTS, Amount, Figure, Section, count, trimmed
from ..measures import NUMBER, SHARE
from ..reports import Report
from ..running import Run
from ..setups import Setup
from ..worth import FAIR, MARGIN, kind_of
from .lotteries import with_designs
from .outcomes import Estimate, Outcome, Proposal, Standing
from .targets import LENGTHS, MISSED, NAMES, UNSURE, Targets, written_limit
from .versions import NEGLECTED


class Request(NamedTuple):
    """What was asked. `card` is empty for a whole set, and `was_hurried` says that the clock cut a stage."""

    card: str
    targets: Targets
    locks: list[str]
    games: int | None
    minutes: float | None
    was_hurried: bool = False


class Offer(Phrase):
    """A sentence that a page can act on, by giving the cards these `designs`."""

    designs: list[Design]


class Tuning(Report):
    """`proposals` are changes to cards, and `cards` is the set with those made that it recommends."""

    def __init__(self, setup: Setup, request: Request, run: Run, known: Callable[[], Outcome]) -> None:
        super().__init__(setup, run)
        self.request = request
        self._known = known
        self.designs = {design.id: design for design in setup.designs}

    @cached_property
    def outcome(self) -> Outcome:
        return self._known()

    def __reduce__(self) -> tuple[Any, ...]:
        run = Run(self.tally, self.games_asked, self.seconds, self.failure)
        return finished_report, (self.setup, self.request, run, self.outcome)

    @property
    def proposals(self) -> list[Proposal]:
        return list(self.outcome.proposals)

    @property
    def recommended(self) -> list[Design]:
        return [self.design_of(proposal) for proposal in self.proposals[: 1 if self.request.card else None]]

    @property
    def cards(self) -> CardSet:
        return with_designs(self.setup, *self.recommended).cards

    def design_of(self, proposal: Proposal) -> Design:
        return RowReading(row_of(self.designs[proposal.id]) | proposal.changes).design

    def in_words(self, proposal: Proposal) -> Phrase:
        """What differs, as the card says it."""
        old, new = self.designs[proposal.id], self.design_of(proposal)
        parts = []
        if old.cost != new.cost:
            key = "fee" if old.type == "location" else "cost"
            parts.append(Phrase(f"tune.change.{key}", old=cost_phrase(old.cost), new=cost_phrase(new.cost)))
        if old.points != new.points:
            parts.append(Phrase("tune.change.points", old=old.points, n=new.points))
        for before, after in zip(clauses(old), clauses(new), strict=False):
            if before.say("en") != after.say("en"):
                was, now = (Phrase("lab.both", first=c.when, second=c.what) for c in (before, after))
                parts.append(Phrase("tune.change.clause", old=was, new=now))
        return Phrase("lab.as_is", text=parts)

    def warnings(self) -> list[Phrase]:
        stopped = Phrase("tune.warn.stopped", games=count(self.games), n=self.games)
        lost = Phrase("tune.warn.workers_lost", games=count(self.games), cause=self.failure)
        own = {"lab.warn.stopped": stopped, "lab.warn.workers_lost": lost}
        return [own.get(warning.key, warning) for warning in super().warnings()]

    def summary(self) -> Phrase:
        locked = Phrase("tune.locked", locks=self.request.locks)
        return (
            Phrase("lab.both", first=super().summary(), second=locked)
            if self.request.locks
            else super().summary()
        )

    def command(self) -> str | None:
        """There is none if the clock or a stop cut a stage short: no second run would be the same."""
        request, command = self.request, super().command()
        if command is None or request.was_hurried or not self.complete:
            return None
        words = shlex.split(command)
        games = words.index("--games")
        words[games : games + 2] = ["--games", str(request.games)] if request.games else []
        words += ["--minutes", f"{request.minutes:g}"] if request.minutes else []
        words += [f"--lock={lock}" for lock in request.locks]
        targets = [f"--target={name}={written_limit(name, request.targets)}" for name in NAMES]
        return shlex.join(
            ["evenfall", "tune", *words[2:], *([f"--card={request.card}"] if request.card else targets)]
        )

    def data(self) -> dict[str, Any]:
        return super().data() | {
            "answer": self.outcome.answer or "stopped",
            "locked": self.request.locks,
            "proposals": [_proposal_data(proposal) for proposal in self.proposals],
        }


class CardTuning(Tuning):
    question = "price"

    @property
    def as_it_is(self) -> Estimate:
        return self.outcome.before[self.request.card]

    @property
    def verdict(self) -> str:
        return self.as_it_is.verdict

    @cached_property
    def sections(self) -> list[Section]:
        design = self.designs[self.request.card]
        figures = [_worth(design.id, Phrase("tune.as_it_is", card=design), self.as_it_is)]
        figures += [
            _worth(
                f"proposal.{place}", Phrase("tune.with", change=self.in_words(proposal)), proposal.estimate
            )
            for place, proposal in enumerate(self.proposals)
        ]
        return [Section(f"worth_{kind_of(design)}", figures, 0)]

    @cached_property
    def findings(self) -> list[Phrase]:
        design, known, (answer, _, _, nearest, _) = (
            self.designs[self.request.card],
            self.as_it_is,
            self.outcome,
        )
        margin, kind = Amount(MARGIN, POINTS), kind_of(design)
        worth = Phrase(f"tune.worth.{kind}", **_words(known))
        findings = [Phrase(f"tune.is.{known.verdict}", card=design, worth=worth, margin=margin)]
        if known.played is not None and known.played < NEGLECTED:
            findings.append(Phrase("tune.neglected", played=Amount(known.played, SHARE)))
        if sum(kind_of(other) == kind for other in self.setup.designs if other.copies) == 1:
            findings.append(Phrase("lab.find.alone", cards=[design]))
        for proposal in self.proposals:
            key = "guess" if not proposal.fresh else "fair" if proposal.estimate.verdict == FAIR else "likely"
            offer = Offer(f"tune.offer.{key}", change=self.in_words(proposal), **_tried(proposal.estimate))
            offer.designs = [self.design_of(proposal)]
            findings.append(offer)
        if answer not in ("", "fair", "mended") and (self.complete or answer == "no_numbers"):
            findings.append(Phrase(f"tune.answer.{answer}", games=count(known.games_needed or 0)))
        if nearest and self.complete:
            findings.append(Phrase("tune.nearest", change=self.in_words(nearest), **_tried(nearest.estimate)))
        return findings

    def method(self) -> list[Phrase]:
        return [Phrase("tune.method.card", margin=Amount(MARGIN, POINTS)), Phrase("lab.method.bots")]

    def text(self, lang: str = "en") -> str:
        lines = [f"! {warning.say(lang)}" for warning in self.warnings()]
        lines += [f"• {finding.say(lang)}" for finding in self.findings]
        return "\n".join([say(lang, "lab.question.price"), *lines, "", self.summary().say(lang)])

    def data(self) -> dict[str, Any]:
        nearest = self.outcome.nearest
        about = {"card": self.request.card, "margin": MARGIN, "nearest": nearest and _proposal_data(nearest)}
        return super().data() | about | _estimate_data(self.as_it_is)


class SetTuning(Tuning):
    question = "tune"

    def _having(self, verdict: str) -> list[str]:
        return [name for name, (_, known) in self.outcome.standings[-1].items() if known.verdict == verdict]

    @property
    def missed(self) -> list[str]:
        """The targets that the set still misses, with the proposals made."""
        return self._having(MISSED)

    @property
    def unsure(self) -> list[str]:
        return self._having(UNSURE)

    @property
    def verdict(self) -> str:
        """Of the set as it is."""
        verdicts = {known.verdict for _, known in self.outcome.standings[0].values()}
        return "unfair" if MISSED in verdicts else "inconclusive" if UNSURE in verdicts else FAIR

    def name_of(self, section: Section, figure: Figure) -> str:
        return f"{section.key}.{figure.name}"

    def heading(self, section: Section) -> Phrase:
        return Phrase(f"tune.section.{section.key}")

    @cached_property
    def sections(self) -> list[Section]:
        sections = [
            Section(key, [self._figure(name, standing) for name, standing in standings.items()])
            for key, standings in zip(("before", "after"), self.outcome.standings, strict=False)
        ]
        changed = [_worth(p.id, self.designs[p.id], p.estimate._replace(verdict="")) for p in self.proposals]
        return sections + [Section("changed", changed, 0)] * bool(changed)

    def _figure(self, name: str, standing: Standing) -> Figure:
        least, most = self.request.targets[name]
        is_length, (value, low, high, verdict, *_) = name in LENGTHS, standing.estimate
        who = (
            Phrase("lab.seat", number=int(standing.worst) + 1)
            if name == "seats"
            else self.designs.get(standing.worst)
        )
        limit = Phrase(
            "tune.limit.share" if not is_length else "tune.limit.range" if least else "tune.limit.most",
            least=trimmed(least),
            most=trimmed(most if is_length else round(100 * most, 6)),
        )
        label = Phrase(f"tune.farthest.{name}", who=who, limit=limit)
        return Figure(name, label, NUMBER if is_length else SHARE, value, low, high, not is_length, verdict)

    @cached_property
    def findings(self) -> list[Phrase]:
        def named(targets: list[str]) -> list[Phrase]:
            return [Phrase(f"tune.target.{name}") for name in targets]

        findings: list[Phrase] = []
        if proposals := self.proposals:
            offer = Offer(f"tune.set.{'changed' if proposals[0].fresh else 'unconfirmed'}", n=len(proposals))
            offer.designs = self.recommended
            findings.append(offer)
            findings += [
                Phrase("tune.set.change", card=self.designs[p.id], change=self.in_words(p)) for p in proposals
            ]
        elif self.complete:
            findings.append(Phrase(f"tune.set.{self.verdict}"))
        if self.missed:
            findings.append(Phrase("tune.set.missed", targets=named(self.missed)))
            findings += [Phrase("tune.set.advice")] * self.complete
        if self.unsure:
            findings.append(Phrase("tune.set.unsure", targets=named(self.unsure)))
        if proposals and not self.missed and not self.unsure:
            findings.append(Phrase("tune.set.all_met"))
        return findings

    def method(self) -> list[Phrase]:
        return [Phrase("tune.method.set"), Phrase("lab.method.bots")]

    def data(self) -> dict[str, Any]:
        def side(standings: dict[str, Standing], name: str) -> dict[str, Any]:
            return {"worst": standings[name].worst, **_estimate_data(standings[name].estimate, "value")}

        standings = self.outcome.standings
        targets = [
            {"name": name, "least": least, "most": most}
            | {"before": side(standings[0], name), "after": side(standings[-1], name)}
            for name, (least, most) in self.request.targets.items()
        ]
        data = super().data()
        for proposal in data["proposals"]:
            proposal["before"] = round(self.outcome.before[proposal["id"]].value, 9)
        return data | {
            "verdict": self.verdict,
            "targets": targets,
            "missed": self.missed,
            "unsure": self.unsure,
        }


def report_on(setup: Setup, request: Request, run: Run, known: Callable[[], Outcome]) -> Tuning:
    return (CardTuning if request.card else SetTuning)(setup, request, run, known)


def finished_report(setup: Setup, request: Request, run: Run, outcome: Outcome) -> Tuning:
    return report_on(setup, request, run, lambda: outcome)


def _worth(name: str, label: Phrase | Design, estimate: Estimate) -> Figure:
    value, low, high, verdict, *_ = estimate
    return Figure(name, label, SHARE, value, low, high, True, verdict or None, MARGIN if verdict else None)


def _words(estimate: Estimate) -> dict[str, Amount]:
    return {name: Amount(getattr(estimate, name), POINTS, True) for name in ("value", "low", "high")}


def _tried(estimate: Estimate) -> dict[str, Any]:
    played = None if estimate.played is None else Phrase("tune.played", played=Amount(estimate.played, SHARE))
    return {**_words(estimate), "played": played}


def _estimate_data(estimate: Estimate, value: str = "effect") -> dict[str, Any]:
    fields = {value if name == "value" else name: field for name, field in estimate._asdict().items()}
    return {name: round(x, 9) if isinstance(x, float) else x for name, x in fields.items() if x is not None}


def _proposal_data(proposal: Proposal) -> dict[str, Any]:
    about = {"id": proposal.id, "changes": proposal.changes, "fresh": proposal.fresh}
    return about | _estimate_data(proposal.estimate)
