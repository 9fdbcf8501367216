"""Adapts `learned` to a card set and house rules, by self-play."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple, Unpack

from ..bots import LearnedBot
from ..bots.learned import trained_from
from ..drawing import Drawn
from ..engine import CardSet, Rules
from ..errors import InputError, whole_number
from ..files import FilePath
from ..i18n import Phrase
from ..schema import Format
from ..stepwise import Steps, stepwise
from ..wilson import wilson
from .figures import Amount, count
from .measures import SHARE
from .running import MOST_GAMES, Running, check_names, checked_minutes
from .setups import Setup, make_setup

DEFAULT_MINUTES, MOST_MINUTES = 5, 7 * 24 * 60
_USUAL_TABLES = (2, 3, 2, 4)
_MOST_POINTS, _FEWEST_A_POINT = 10, 100
_ROUGH_POINTS, _FEWEST_A_ROUGH_POINT = 3, 30  # so that a short run has a curve too
_FORMAT = Format("evenfall-training", dict)


class CurvePoint(NamedTuple):
    """After about so many games of training, it won this share of `matches` against `greedy`."""

    games: int
    matches: int
    wins: float
    low: float
    high: float


class Training(Drawn):
    """`setup` is the game in which it is measured. `failure` is why the workers could not go on."""

    def __init__(
        self,
        bot: LearnedBot,
        setup: Setup,
        games: int,
        matches: Sequence[tuple[int, float]],
        seconds: float,
        share_done: float,
        failure: str = "",
    ) -> None:
        self.bot, self.setup, self._matches, self.seconds = bot, setup, matches, seconds
        self.games, self.share_done, self.failure = games, share_done, failure
        self.complete = share_done >= 1

    @property
    def curve(self) -> list[CurvePoint]:
        matches, curve = self._matches, []
        rough = min(_ROUGH_POINTS, len(matches) // _FEWEST_A_ROUGH_POINT)
        parts = max(1, rough, min(_MOST_POINTS, len(matches) // _FEWEST_A_POINT))
        for part in range(parts if matches else 0):
            games, wins = zip(
                *matches[part * len(matches) // parts : (part + 1) * len(matches) // parts], strict=True
            )
            curve.append(
                CurvePoint(round(fmean(games)), len(wins), fmean(wins), *wilson(fmean(wins), len(wins)))
            )
        return curve

    def save(self, path: FilePath) -> None:
        self.bot.save(path)

    def summary(self) -> list[Phrase]:
        key = "train.done" if self.complete else "train.failed" if self.failure else "train.stopped"
        cards = self.setup.cards_name or Phrase("train.these_cards")
        lines = [
            Phrase(
                key,
                games=count(self.games),
                n=self.games,
                cards=cards,
                seconds=round(self.seconds),
                cause=self.failure,
            )
        ]
        if curve := self.curve:
            fair, last = 1 / self.setup.players, curve[-1]
            verdict = "stronger" if last.low > fair else "weaker" if last.high < fair else "level"
            words = self._words(last) | {"fair": Amount(fair, SHARE), "n": self.setup.players - 1}
            lines += [Phrase("train.result", **words), Phrase(f"train.{verdict}")]
        setup = self.setup
        if not self.bot.knows(setup.cards, setup.players, setup.rules):
            from ..bots.learning.brain import ENOUGH_GAMES

            lines.append(Phrase("train.too_few", games=count(ENOUGH_GAMES)))
        return lines

    def points_in_words(self) -> list[Phrase]:
        return [Phrase("train.point", **self._words(point)) for point in self.curve]

    def text(self, lang: str = "en") -> str:
        points = self.points_in_words()
        return "\n".join(line.say(lang) for line in self.summary() + (points if len(points) > 1 else []))

    def data(self) -> dict[str, Any]:
        curve = [point._asdict() for point in self.curve]
        run = {"games": self.games, "seconds": self.seconds, "complete": self.complete}
        return _FORMAT.wrap(run | {"failure": self.failure or None, "curve": curve})

    def _words(self, point: CurvePoint) -> dict[str, object]:
        shares = {name: Amount(getattr(point, name), SHARE) for name in ("wins", "low", "high")}
        return {**shares, "games": count(point.games), "matches": count(point.matches)}

    def __repr__(self) -> str:
        return f"<Training: {self.games} games{'' if self.complete else ', stopped early'}>"


@stepwise
def train(
    minutes: float | None = None,
    games: int | None = None,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    cards: CardSet | None = None,
    rules: Rules | None = None,
    *,
    start: LearnedBot | FilePath | None = None,
    cards_name: str = "",
    **running: Unpack[Running],
) -> Steps[Training]:
    """Ends after `minutes` or `games`, whichever comes first. It starts from `learned`, or from `start`."""
    from .school import School

    check_names("train", running)
    if minutes is None and games is None:
        minutes = DEFAULT_MINUTES
    if minutes is not None:
        minutes = checked_minutes(minutes, MOST_MINUTES)
    if games is not None:
        games = whole_number(games, Phrase("lab.input.games"), 1, MOST_GAMES)
    setups = _setups(players, cards, rules, seed, cards_name or "evenfall" * (cards is None))
    return School(setups, trained_from(start).brain, minutes, games).run(**running)


def _setups(
    players: int | Iterable[int] | None, cards: CardSet | None, rules: Rules | None, seed: int, name: str
) -> list[Setup]:
    """With no number of players: two, three and four, as far as the set can be dealt to them."""
    counts: Any = _USUAL_TABLES if players is None else players
    counts = counts if isinstance(counts, Iterable) and not isinstance(counts, str) else [counts]
    setups: list[Setup] = []
    for seats in [*counts] or _USUAL_TABLES[:1]:
        try:
            setups.append(make_setup(seats, cards, rules, "learned", seed, name))
        except InputError:
            if players is not None or not setups:
                raise
    return setups
