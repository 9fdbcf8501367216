"""`tune`: checks what is asked, and turns a search's steps into reports."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Unpack

from ...bots import Bots
from ...engine import CardSet, Design, Rules
from ...errors import InputError, excerpt, fault, suggestion, whole_number
from ...i18n import LANGUAGES, Phrase, fold
from ...stepwise import Steps, stepwise
from ..running import MOST_GAMES, Run, Running, check_names, checked_minutes
from ..setups import DEFAULT_BOT, DEFAULT_PACE, Setup, make_setup
from ..tally import Tally
from .numbers import checked_locks
from .one_card import OneCard
from .outcomes import Outcome
from .reports import Request, Tuning, report_on
from .stages import Searching, Stages, Stopped
from .targets import Limit, checked_targets
from .whole_set import WholeSet

# A card's answer comes within two minutes, the start of the program included.
CARD_MINUTES, SET_MINUTES, MOST_MINUTES = 1.75, 10, 10_000


@stepwise
def tune(
    card: str | None = None,
    players: int | None = None,
    games: int | None = None,
    bots: Bots = DEFAULT_BOT,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    minutes: float | None = None,
    targets: Mapping[str, Limit] | None = None,
    lock: str | Iterable[str] = (),
    seconds_per_decision: float = DEFAULT_PACE,
    cards_name: str = "",
    **running: Unpack[Running],
) -> Steps[Tuning]:
    """Find the smallest changes that make `card` fair, or the fewest that bring the whole set to `targets`.

    `games` and `minutes` are the most that it may use. With `games` alone, the clock decides nothing.
    """
    check_names("tune", running)
    setup = make_setup(players, cards, rules, bots, seed, cards_name, seconds_per_decision)
    design = None if card is None else _design_named(card, setup)
    if design and targets:
        raise fault("tune.fault.card_and_targets")
    if games is not None:
        games = whole_number(games, Phrase("lab.input.games"), 1, MOST_GAMES)
    elif minutes is None:
        minutes = CARD_MINUTES if design else SET_MINUTES
    if minutes is not None:
        minutes = checked_minutes(minutes, MOST_MINUTES)
    locks = checked_locks(lock, setup.designs)
    goals = {} if design else checked_targets(targets)
    request = Request(design.id if design else "", goals, sorted(locks), games, minutes)
    return _reports(setup, design, request, running)


def _design_named(card: object, setup: Setup) -> Design:
    """By its id, or else by its name in either language."""
    found = [design for design in setup.designs if design.id == card] or [
        design
        for design in setup.designs
        if fold(str(card)) in (fold(design.id), *(fold(design.name(lang)) for lang in LANGUAGES))
    ]
    if len(found) != 1:
        hint = suggestion(str(card), [design.id for design in found or setup.designs])
        raise fault(
            "tune.fault.card", text=excerpt(card), hint=hint if found or "word" in hint.values else None
        )
    if not found[0].copies:
        raise fault("tune.fault.no_copies", card=found[0])
    return found[0]


def _reports(setup: Setup, design: Design | None, request: Request, running: Running) -> Steps[Tuning]:
    seconds = request.minutes and 60 * request.minutes
    stages = Stages(request.games, seconds, running.get("workers"), running.get("scheduler"))
    locks, progress, cancel = frozenset(request.locks), running.get("progress"), running.get("cancel")
    searcher = (
        OneCard(setup, design, locks, stages) if design else WholeSet(setup, request.targets, locks, stages)
    )
    known: Callable[[], Outcome] | None = None
    is_done, failure = False, ""

    def to_the_end() -> Searching[None]:
        nonlocal is_done
        outcome = yield from searcher.search()
        is_done = True
        yield lambda: outcome

    def report(known: Callable[[], Outcome]) -> Tuning:
        # Until it is done, nobody knows how many games it takes. This many fit in its budget.
        asked = stages.games if is_done else max(stages.games + 1, round(stages.games / (stages.spent or 1)))
        run = Run(Tally(stages.games, {}, {}), asked, stages.seconds, failure)
        return report_on(setup, request._replace(was_hurried=stages.was_hurried), run, known)

    try:
        with closing(to_the_end()) as steps:
            for news in steps:
                known = news or known
                so_far = report(news) if news and stages.games else None
                if so_far and progress:
                    progress(so_far.games, so_far.games_asked)
                yield so_far
                if cancel and cancel.is_set():
                    break
    except Stopped as stop:
        failure = str(stop)
    except KeyboardInterrupt:
        if not stages.games:
            raise
    except InputError as error:
        if not stages.games or error.faults[0].key != "lab.fault.workers_lost":
            raise
        failure = error.faults[0].values["cause"]
    if not stages.games or known is None:
        raise fault("lab.fault.no_games")
    yield report(known)
