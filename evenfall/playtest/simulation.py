"""How does the game play?"""

from collections.abc import Sequence
from functools import cached_property, partial
from operator import index
from typing import TYPE_CHECKING, Any, Unpack

from ..bots import Bots
from ..engine import CardSet, Rules
from ..errors import InputError, excerpt, fault
from ..game import Game
from ..i18n import Phrase
from ..match import Match, Seat
from ..stepwise import Steps, finish, stepwise
from . import experiments
from .figures import Figure, Section, label_of, metric_of
from .findings import what_looks_wrong
from .intervals import ratio, share_interval
from .measures import EXTREMES, METRICS
from .player_rows import Measures, checked, frame_of
from .reports import Report
from .rounds import Round, rounds_of
from .running import Run, Running, run
from .setups import DEFAULT_BOT, DEFAULT_PACE, Setup, make_setup
from .tally import Key, Sums

if TYPE_CHECKING:
    import pandas

DEFAULT_GAMES = 2000


class NoSuchGame(InputError, IndexError):
    pass


@stepwise
def simulate(
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    bots: Bots = DEFAULT_BOT,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    seconds_per_decision: float = DEFAULT_PACE,
    cards_name: str = "",
    records: bool = False,
    measures: Measures | None = None,
    **running: Unpack[Running],
) -> Steps["Simulation"]:
    """Play many games, each on a deal of its own, with the bots rotating through the seats.

    `records` keeps a row for each player of each game. `measures` adds columns: `{name: f(game, seat)}`.
    """
    setup = make_setup(players, cards, rules, bots, seed, cards_name, seconds_per_decision)
    own = checked(measures) if measures is not None else {} if records else None
    report = partial(Simulation, setup, measures=tuple(own or ()))
    return run(partial(experiments.simulation, setup, own), games, report, **running)


class Simulation(Report):
    question = "simulate"

    def __init__(self, setup: Setup, run: Run, measures: Sequence[str] = ()) -> None:
        super().__init__(setup, run)
        self._measures = measures

    @cached_property
    def records(self) -> "pandas.DataFrame":
        """A row for each player of each game."""
        if not self.tally.players:
            raise fault("lab.fault.no_records")
        return frame_of(self.tally.players, self._measures)

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of(self.tally)

    @property
    def by_round(self) -> "pandas.DataFrame":
        """The average board as each round ends."""
        import pandas

        return pandas.DataFrame(self.rounds, columns=Round._fields)

    @cached_property
    def sections(self) -> list[Section]:
        setup, fair = self.setup, 1 / self.setup.players
        sections = [Section(group, self._figures(group), fair) for group in ("seat", "leader", "bot")]
        metrics = {figure.name: figure for figure in self._figures("metric")}
        for key in dict.fromkeys(metric.section for metric in METRICS.values()):
            names = [name for name in METRICS if METRICS[name].section == key and name in metrics]
            sections.append(Section(key, [metrics[name] for name in names]))
        used = [level(("used", name), sums, setup) for name, sums in self.tally.group("used").items()]
        sections.append(Section("used", sorted(used, key=lambda figure: figure.value)))
        one_kind = len(self.tally.group("bot")) == 1
        return [
            section for section in sections if section.figures and not (section.key == "bot" and one_kind)
        ]

    def _figures(self, group: str) -> list[Figure]:
        return [level((group, name), sums, self.setup) for name, sums in self.tally.group(group).items()]

    @cached_property
    def findings(self) -> list[Phrase]:
        return what_looks_wrong(self)

    @property
    def never_played(self) -> list[Figure]:
        return [figure for figure in self.section("used") if not figure.value]

    @property
    def extremes(self) -> dict[str, tuple[int, int]]:
        """For each kind of extreme: the number of its game, and how far it went."""
        records = [(name, *self.tally.extremes[name]) for name in EXTREMES if name in self.tally.extremes]
        return {name: (-number, abs(value)) for name, value, number in records if value}

    def game(self, number: int) -> Game:
        return self.match(number).game

    def match(self, number: int) -> Match:
        """A game with who sat where, as the table opens it."""
        number = self._checked(number)
        seats = [
            Seat(bot, None, seat) if self.setup.entrant(bot).is_own else Seat("", bot, seat)
            for seat, bot in enumerate(self.setup.seated(number))
        ]
        return Match(finish(experiments.replayed(self.setup, number)), seats)

    def _checked(self, number: int) -> int:
        try:
            return range(self.games)[index(number)]
        except (IndexError, TypeError):
            raise NoSuchGame(
                Phrase("lab.fault.no_game", number=excerpt(number), last=self.games - 1)
            ) from None

    def data(self) -> dict[str, Any]:
        bots = sorted(self._figures("bot"), key=lambda figure: self.setup.bots.index(figure.name))
        decisions = self.tally.sums.get(("metric", "decisions"))
        return super().data() | {
            "decisions": decisions.totals[0] if decisions else 0,
            "seats": [figure.data(value="win_rate") for figure in self.section("seat")],
            "bots": [figure.data(value="win_rate") for figure in bots],
            "leaders": [figure.data(value="win_rate") for figure in self.section("leader")],
            "metrics": [self[f"{METRICS[name].section}.{name}"].data() for name in self._metric_names()],
            "cards": [figure.data("id", "played") for figure in self.section("used")],
            "by_round": [
                {key: round(value, 6) for key, value in row._asdict().items()} for row in self.rounds
            ],
            "never_played": [figure.name for figure in self.never_played],
            "extremes": [
                {"name": name, "game": number, "value": value}
                for name, (number, value) in self.extremes.items()
            ],
        }

    def _metric_names(self) -> list[str]:
        return [name for name in METRICS if ("metric", name) in self.tally.sums]


def level(key: Key, sums: Sums, setup: Setup) -> Figure:
    """One figure of one version of the game."""
    metric, estimate = metric_of(key), ratio(sums)
    low, high = share_interval(estimate) if metric.bounded else estimate.interval
    if metric.section in ("length", "race") and not metric.signed:
        low = max(0, low)
    fair = 1 / setup.players if key == ("metric", "last_mover_edge") else 0
    return Figure(
        key[1],
        label_of(key, setup),
        metric.unit,
        estimate.value - fair,
        low - fair,
        high - fair,
        metric.signed,
    )
