"""The plain sentences on what looks wrong. Each needs its whole interval to be past the line."""

from collections.abc import Iterable
from statistics import median_high
from typing import TYPE_CHECKING

from ..i18n import Phrase
from .figures import POINTS, Amount, Figure, count, some_of
from .intervals import discoveries, ratio, share_interval
from .measures import SHARE, WIN_MARGIN
from .tally import Sums

if TYPE_CHECKING:
    from .simulation import Simulation

# Above the first lines, and below the second, a metric is worth a sentence.
_CEILINGS = {
    "idle_turns": 0.03,
    "broke_players": 0.1,
    "tied_locations": 0.25,
    "shared_wins": 0.1,
    "rounds": 20,
    "late_tokens": 0.4,
}
_FLOORS = {"winner_cards": 0.25, "winner_locations": 0.25, "comebacks": 0.15, "contested_locations": 0.4}
_RARELY_PLAYED = 0.05
_FEW_GAMES = 200
# A card that was passed over this many times, and never played, is worth a sentence.
_FAIR_TRIAL = 30


class Finding(Phrase):
    """A sentence on what is wrong. `advice` names its likely cause, and something to try."""

    advice: Phrase


def advice_on(finding: Phrase) -> Phrase | None:
    return finding.advice if isinstance(finding, Finding) else None


def what_looks_wrong(report: "Simulation") -> list[Phrase]:
    findings = _unfair(report)
    metrics = {name: report[name] for name in report.tally.group("metric")}
    past = [name for name, line in _CEILINGS.items() if name in metrics and metrics[name].low > line]
    past += [name for name, line in _FLOORS.items() if name in metrics and metrics[name].high < line]
    if "shared_wins" in past and "comebacks" in past:
        past.remove("comebacks")  # where games are tied, nobody is running away
    findings += [_advised(Phrase(f"lab.find.{name}", **metrics[name].words()), name) for name in past]

    usage = report.tally.group("used")
    rare = [figure for figure in report.section("used") if is_neglected(usage[figure.name])]
    for key, figures in (
        ("never", [f for f in rare if not f.value]),
        ("rarely", [f for f in rare if f.value]),
    ):
        if figures:
            named = some_of([figure.label for figure in figures])
            findings.append(_advised(Phrase(f"lab.find.{key}", cards=named), "unplayed"))
    if caution := few_games(report.games):
        return findings + caution
    return (findings or [Phrase("lab.find.nothing")]) + _could_hide(report)


def is_neglected(usage: Sums) -> bool:
    """Whether a design is surely played in few of the games in which it turns up."""
    share = ratio(usage)
    return share_interval(share)[1] < _RARELY_PLAYED or (not share.value and share.games >= _FAIR_TRIAL)


def few_games(games: int) -> list[Phrase]:
    return [Phrase("lab.find.few_games", games=count(games), n=games)] * (games < _FEW_GAMES)


def unsettled(figures: Iterable[Figure]) -> list[Phrase]:
    needs = [figure.games_needed for figure in figures if figure.games_needed]
    if not needs:
        return []
    half, whole = median_high(needs), max(needs)
    key = "lab.find.unsettled" if half == whole else "lab.find.unsettled_unevenly"
    return [Phrase(key, n=len(needs), half=count(half), games=count(whole))]


def _could_hide(report: "Simulation") -> list[Phrase]:
    """Silence on a seat or a Leader is no sign of fairness while its interval is wider than the margin."""
    rates = report.section("seat") + report.section("leader")
    reach = max(((figure.high - figure.low) / 2 for figure in rates), default=0)
    return [Phrase("lab.find.could_hide", reach=Amount(reach, POINTS))] * (reach > WIN_MARGIN)


def _unfair(report: "Simulation") -> list[Phrase]:
    """Seats, Leaders and the last mover are many chances to be fooled, so they are judged together."""
    fair = 1 / report.setup.players
    suspects: list[tuple[str, Figure]] = [
        (group, figure) for group in ("seat", "leader") for figure in report.section(group)
    ]
    suspects += [("metric", figure) for figure in report.section("race") if figure.name == "last_mover_edge"]
    p_values = []
    for group, figure in suspects:
        estimate = ratio(report.tally.sums[group, figure.name])
        p_values.append(estimate.doubted(1 / estimate.games).p_value(fair))
    findings = []
    for (group, figure), real in zip(suspects, discoveries(p_values), strict=True):
        if group == "metric":
            shares = {name: getattr(figure, name) + fair for name in ("value", "low", "high")}
            figure = figure._replace(signed=False, **shares)
        if real and abs(figure.value - fair) > WIN_MARGIN and not figure.low <= fair <= figure.high:
            key = f"lab.find.{'last_mover' if group == 'metric' else 'wins'}"
            direction = "high" if figure.value > fair else "low"
            finding = Phrase(f"{key}_{direction}", fair=Amount(fair, SHARE), **figure.words())
            findings.append(_advised(finding, _cause_of_edge(report, group, figure.name, direction), report))
    return findings


def _cause_of_edge(report: "Simulation", group: str, name: str, direction: str) -> str:
    if group == "leader":
        return f"leader_{direction}"
    last_move, drawing = (report[figure].value for figure in ("last_move_worth", "extra_draw_worth"))
    if group == "metric":
        return "last_mover_low" if direction == "low" else "last_move" if last_move > drawing else "drawing"
    seats, sign = report.setup.players, 1 if direction == "high" else -1
    last = {seat: sums.games for seat, sums in report.tally.group("last").items()}
    # How much of the seat's edge would follow from how often it moves last.
    by_last_move = (last.get(name, 0) / sum(last.values()) - 1 / seats) * last_move * seats / (seats - 1)
    if sign * by_last_move > abs(report[f"seat.{name}"].value - 1 / seats) / 2:
        return "seat_last"
    if sign * (seats - 1 - 2 * int(name)) < 0:
        return "seat_late"
    return "seat_first" if report.setup.rules.equal_turns else "seat_early"


def _advised(finding: Phrase, cause: str, report: "Simulation | None" = None) -> Phrase:
    names = ("last_move_worth", "extra_draw_worth") if report else ()
    worths = {name: Amount(report[name].value, POINTS) for name in names if report}
    advised = Finding(finding.key, **finding.values)
    advised.advice = Phrase(f"lab.advice.{cause}", **worths)
    return advised
