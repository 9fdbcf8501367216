"""Does this change matter?"""

import math
import shlex
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, Unpack

from ..bots import Bots
from ..cards.counterparts import with_ids_of
from ..engine import CardSet, Design, Rules
from ..errors import fault
from ..i18n import Phrase
from ..stepwise import Steps, stepwise
from . import experiments
from .figures import Amount, Figure, Section, label_of, metric_of, some_of
from .findings import few_games, unsettled
from .intervals import Measurement, difference, discoveries, games_to_settle, ratio
from .measures import METRICS
from .reports import Report, card_set_name, rule_options, rules_in_words, without_isolates
from .running import Run, Running, run
from .setups import DEFAULT_BOT, DEFAULT_PACE, Setup, make_setup, short_name
from .tally import Key, Sums, Tally
from .trials import FINE

DEFAULT_GAMES = 2000
CHANGED, EQUIVALENT, INCONCLUSIVE = "changed", "equivalent", "inconclusive"
_MOST_SENTENCES = 5


@stepwise
def compare(
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    bots: Bots = DEFAULT_BOT,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    variant_cards: CardSet | None = None,
    variant_rules: Rules | Mapping[str, Any] | None = None,
    variant_seed: int | None = None,
    seconds_per_decision: float = DEFAULT_PACE,
    cards_name: str = "",
    variant_name: str = "",
    **running: Unpack[Running],
) -> Steps["Comparison"]:
    """Play each deal with and without a change. With `variant_seed` the deals are not paired."""
    before = make_setup(players, cards, rules, bots, seed, cards_name, seconds_per_decision)
    if variant_cards is None and variant_rules is None and variant_seed is None:
        raise fault("lab.fault.no_variant")
    if variant_cards is not None:
        variant_cards = with_ids_of(before.cards, variant_cards)
    after = (before if variant_seed is None else before._replace(seed=variant_seed)).varied(
        variant_cards, variant_rules
    )
    if variant_cards is not None:
        after = after._replace(cards_name=short_name(variant_name))
    experiment = partial(experiments.comparison, before, after)
    return run(experiment, games, partial(Comparison, before, after), **running)


class Comparison(Report):
    question = "compare"

    def __init__(self, before: Setup, after: Setup, run: Run) -> None:
        super().__init__(before, run)
        self.variant = after

    def setups(self) -> dict[str, Setup]:
        return {"cards.csv": self.setup, "variant.csv": self.variant}

    @cached_property
    def changes(self) -> dict[Key, Figure]:
        return judged(self.tally, self.setup, self.variant)

    @cached_property
    def sections(self) -> list[Section]:
        sections: dict[str, list[Figure]] = {}
        for key, figure in self.changes.items():
            sections.setdefault(metric_of(key).section, []).append(figure)
        return [Section(key, figures, 0) for key, figures in sections.items()]

    @property
    def metrics(self) -> list[Figure]:
        """Every figure, with seats, Leaders and bots named as in `seat.0`."""
        return fully_named(self.changes)

    @cached_property
    def findings(self) -> list[Phrase]:
        if self.setup.mechanics() == self.variant.mechanics():
            return [Phrase("lab.find.identical")]
        changed = [(key, figure) for key, figure in self.changes.items() if figure.verdict == CHANGED]
        changed.sort(key=lambda item: (item[0][0] != "worth", -abs(item[1].value) / (item[1].margin or 1)))
        findings = [
            Phrase("lab.find.rose" if figure.value > 0 else "lab.find.fell", **change_words(key, figure))
            for key, figure in changed[:_MOST_SENTENCES]
        ]
        if len(changed) > _MOST_SENTENCES:
            findings.append(Phrase("lab.find.more_changed", n=len(changed) - _MOST_SENTENCES))
        still_open = unsettled(self.changes.values())
        if not changed:
            findings.append(Phrase("lab.find.none_changed" if still_open else "lab.find.all_equivalent"))
        if added := _only_in(self.variant, self.setup):
            findings.append(Phrase("lab.find.added_unjudged", cards=some_of(added)))
        return findings + few_games(self.games) + still_open

    def method(self) -> list[Phrase]:
        dealt = "paired" if self.variant.seed == self.setup.seed else "unpaired"
        return [Phrase(f"lab.method.{dealt}"), *super().method()]

    def differences(self) -> list[Phrase]:
        """What the variant changes, in words."""
        groups = {
            "added": _only_in(self.variant, self.setup),
            "removed": _only_in(self.setup, self.variant),
            "edited": self.variant.edited_since(self.setup),
        }
        words = [Phrase(f"lab.variant.{key}", cards=some_of(cards)) for key, cards in groups.items() if cards]
        if self.variant.designs != self.setup.designs:
            words.insert(0, Phrase("lab.variant.cards", cards=card_set_name(self.variant)))
        if self.variant.rules != self.setup.rules:
            words.append(
                Phrase("lab.variant.rules", rules=rules_in_words(self.variant.rules, self.setup.rules))
            )
        if self.variant.seed != self.setup.seed:
            words.append(Phrase("lab.variant.seed", seed=self.variant.seed))
        return words

    def summary(self) -> Phrase:
        summary = super().summary()
        for words in self.differences():
            summary = Phrase("lab.both", first=summary, second=words)
        return summary

    def command(self) -> str | None:
        words = ["--variant-cards", "variant.csv"]
        words += rule_options("--variant-rule", self.variant.rules, self.setup.rules)
        words += [f"--variant-seed={self.variant.seed}"] * (self.variant.seed != self.setup.seed)
        command = super().command()
        return command and f"{command} {shlex.join(words)}"

    def data(self) -> dict[str, Any]:
        return super().data() | {
            "variant_card_set": without_isolates(card_set_name(self.variant).say("en")),
            "variant_rules": self.variant.rules.changes(self.setup.rules),
            "metrics": [figure.data(value="difference") for figure in self.metrics],
        }


def _only_in(setup: Setup, other: Setup) -> list[Design]:
    known = {design.id for design in other.designs if design.copies}
    return [design for design in setup.designs if design.copies and design.id not in known]


def judged(tally: Tally, before: Setup, after: Setup) -> dict[Key, Figure]:
    groups = ["seat", "leader"] + ["bot"] * (len(set(before.bots)) > 1)
    keys = [(group, name) for group in ("worth", "used") for name in tally.group(group)]
    keys += [("metric", name) for name in METRICS] + [(g, name) for g in groups for name in tally.group(g)]
    # A Leader that only one version has, or that was never dealt, has no change to judge.
    keys = [key for key in keys if key[0] == "metric" or all(tally.sums[key].totals[1::2])]
    same = before.mechanics() == after.mechanics()
    estimates = [Measurement(0, 0, 2) if same else _doubted_difference(key, tally.sums[key]) for key in keys]
    real = discoveries([estimate.p_value() for estimate in estimates])

    figures = {}
    for key, estimate, is_real in zip(keys, estimates, real, strict=True):
        metric, sums = metric_of(key), tally.sums[key]
        margin = _margin(key, sums)
        verdict = EQUIVALENT if estimate.within(margin) else CHANGED if is_real else INCONCLUSIVE
        needed = (
            games_to_settle(estimate, margin, tally.games, len(keys)) if verdict == INCONCLUSIVE else None
        )
        low, high = estimate.interval
        if metric.bounded:
            low, high = max(-1, low), min(1, high)
        fair = 1 / before.players if key == ("metric", "last_mover_edge") else 0
        old, new = (ratio(sums, side).value - fair for side in (0, 1))
        label = label_of(key, before)
        figures[key] = Figure(
            key[1], label, metric.unit, estimate.value, low, high, True, verdict, margin, needed, old, new
        )
    return figures


def _margin(key: Key, sums: Sums) -> float:
    metric = metric_of(key)
    return max(metric.margin, metric.relative * abs(ratio(sums).value))


def _doubted_difference(key: Key, sums: Sums) -> Measurement:
    """One game can move a share by all of it, and anything else by about its spread among games."""
    spread = max(ratio(sums, side).error for side in (0, 1)) * math.sqrt(sums.games)
    swing = 1 if metric_of(key).bounded else max(spread, 4 * _margin(key, sums))
    # A card's worth is read in every game, but rests on those in which it was drawn.
    chances = min(sums.games, min(sums.totals[1::2]) // FINE) if key[0] == "worth" else sums.games
    return difference(sums).doubted(swing / chances)


def fully_named(changes: dict[Key, Figure]) -> list[Figure]:
    return [
        figure if key[0] == "metric" else figure._replace(name=".".join(key))
        for key, figure in changes.items()
    ]


def what_of(key: Key, figure: Figure) -> Phrase:
    if key[0] == "metric" and isinstance(figure.label, Phrase):
        return figure.label
    return Phrase(f"lab.{key[0] if key[0] in ('worth', 'used') else 'win_rate'}_of", who=figure.label)


def change_words(key: Key, figure: Figure) -> dict[str, Any]:
    before, after = (Amount(value or 0, figure.unit) for value in (figure.before, figure.after))
    return {"what": what_of(key, figure), "before": before, "after": after}
