"""Playtests with people: the same report from saved games, with what the players said."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from .. import files
from ..errors import InputError, fault
from ..i18n import Phrase, say
from ..match import Match
from ..stepwise import Steps, stepwise
from .figures import Figure, Section, count
from .intervals import ratio
from .measures import METRICS, NUMBER, Tallier
from .player_rows import player_rows
from .reports import card_set_name, rules_in_words
from .running import Run
from .setups import DEFAULT_PACE, Setup
from .simulation import Simulation
from .sittings import Answer, Note, SecretSave, Sitting, distinct, read_sitting, sealed
from .tally import Key, Readings, summed

MOST_SAVES = 1000
_POOR_RATING = 3

Source = files.FilePath | tuple[str, bytes]


@stepwise
def review(saves: Iterable[Source]) -> Steps["Review"]:
    """Takes paths, or names with contents. A damaged save is listed in `refused`, and spoils nothing."""
    sources = [saves] if isinstance(saves, str | Path) else list(islice(saves, MOST_SAVES + 1))
    if not 0 < len(sources) <= MOST_SAVES:
        raise fault("lab.fault.save_count", most=MOST_SAVES)
    sittings, refused = [], []
    for source in sources:
        name = source[0] if isinstance(source, tuple) else Path(source).name
        try:
            sittings.append(
                read_sitting(name, source[1] if isinstance(source, tuple) else files.read_bytes(source))
            )
        except InputError as error:
            refused.append(Phrase("lab.warn.refused", name=name, cause=error.faults[0]))
        yield None
    if not sittings:
        raise InputError(*refused)
    sittings, repeats = distinct(sittings)
    secret = {source.name for source in sources if isinstance(source, SecretSave)}
    yield Review([sealed(one) if one.name in secret else one for one in sittings], refused, repeats)


class Review(Simulation):
    question = "people"
    csv_columns = (*Simulation.csv_columns, "writer", "round", "moment")

    def __init__(self, sittings: list[Sitting], refused: list[Phrase], repeats: list[str]) -> None:
        self.sittings = sittings
        self.refused = refused
        self.repeats = repeats
        games = [sitting.match.game for sitting in sittings]
        designs = {design.id: design for game in games for design in game.cards.designs}
        kinds = tuple(dict.fromkeys(kind for sitting in sittings for kind in sitting.kinds))
        setup = Setup(
            games[0].players, tuple(designs.values()), games[0].rules, kinds, 0, pace=_pace(sittings)
        )
        tallier = Tallier(setup.pace)
        for number, sitting in enumerate(sittings):
            if not sitting.is_sealed:
                tallier.add(number, sitting.played, sitting.kinds)
        tally = tallier.tally()._replace(games=len(sittings))
        if len({game.players for game in games}) > 1:
            sums = {key: value for key, value in tally.sums.items() if _can_be_pooled(key)}
            tally = tally._replace(sums=sums)
        finished = [(number, s) for number, s in enumerate(sittings) if s.match.game.is_over]
        rows = [row for number, s in finished for row in player_rows(number, s.played, s.kinds, {}, None)]
        super().__init__(setup, Run(tally._replace(players=tuple(rows)), tally.games, 0))

    @cached_property
    def versions(self) -> list["Review"]:
        """A report for each mix of players, cards and rules, if the saves have more than one."""
        groups: dict[object, list[Sitting]] = {}
        for sitting in self.sittings:
            groups.setdefault(sitting.version, []).append(sitting)
        return [Review(group, [], []) for group in groups.values()] if len(groups) > 1 else []

    @property
    def notes(self) -> list[tuple[int, Note]]:
        """Each with the number of its game."""
        return [(number, note) for number, sitting in enumerate(self.sittings) for note in sitting.notes]

    @property
    def answers(self) -> list[tuple[int, Answer]]:
        return [
            (number, answer) for number, sitting in enumerate(self.sittings) for answer in sitting.answers
        ]

    @property
    def extremes(self) -> dict[str, tuple[int, int]]:
        return super().extremes if len(self.sittings) > 1 else {}

    def match(self, number: int) -> Match:
        sitting = self.sittings[self._checked(number)]
        if sitting.is_sealed:
            raise fault("lab.people.sealed")
        return sitting.match

    @cached_property
    def sections(self) -> list[Section]:
        sums = summed(map(_readings, self.sittings))
        sections: dict[str, list[Figure]] = {"ratings": [], "time": [], "time_by_round": []}
        for (group, name), totals in sums.items():
            estimate = ratio(totals)
            least, most = (1, 5) if group == "ratings" else (0, float("inf"))
            low, high = estimate.doubted((group == "ratings") / totals.games).interval
            label = Phrase("lab.round", n=int(name)) if name.isdigit() else Phrase(f"lab.metric.{name}")
            sections[group].append(
                Figure(name, label, NUMBER, estimate.value, max(least, low), min(most, high))
            )
        sections["time_by_round"].sort(key=lambda figure: int(figure.name))
        return [Section(key, figures) for key, figures in sections.items() if figures] + super().sections

    @cached_property
    def findings(self) -> list[Phrase]:
        poor = [figure for figure in self.section("ratings") if figure.high < _POOR_RATING]
        return [Phrase(f"lab.find.{figure.name}", **figure.words()) for figure in poor] + super().findings

    def setups(self) -> dict[str, Setup]:
        versions = enumerate(self.versions, start=1)
        return {f"cards-{number}.csv": version.setup for number, version in versions} or super().setups()

    def summary(self) -> Phrase:
        games = [sitting.match.game for sitting in self.sittings]
        return Phrase(
            "lab.people.summary",
            games=count(self.games),
            finished=count(sum(game.is_over for game in games)),
            cards=[card_set_name(setup) for setup in {s.designs: s for s in self.setups().values()}.values()],
            players=sorted({game.players for game in games}),
            rules=[rules_in_words(rules) for rules in dict.fromkeys(game.rules for game in games)],
        )

    def warnings(self) -> list[Phrase]:
        warnings = [*self.refused, *super().warnings()]
        if self.repeats:
            warnings.append(Phrase("lab.warn.repeats", names=self.repeats))
        if unfinished := sum(not sitting.match.game.is_over for sitting in self.sittings):
            warnings.append(Phrase("lab.warn.unfinished", n=unfinished))
        if self.versions:
            warnings.append(Phrase("lab.warn.versions", n=len(self.versions)))
        return warnings

    def method(self) -> list[Phrase]:
        return [Phrase("lab.method.people")]

    def command(self) -> None:
        return None

    def csv_rows(self, lang: str) -> list[dict[str, object]]:
        def said(kind: str, number: int, seat: int | None, text: str) -> dict[str, object]:
            sitting = self.sittings[number]
            writer = None if seat is None else say(lang, "lab.as_is", text=sitting.match.seats[seat].label)
            return {"section": kind, "name": sitting.name, "label": text, "writer": writer}

        notes = [
            said("note", number, note.seat, note.text) | {"round": note.round, "moment": note.moment}
            for number, note in self.notes
        ]
        answers = [said("answer", number, a.seat, a.change) for number, a in self.answers if a.change]
        return super().csv_rows(lang) + notes + answers

    def data(self) -> dict[str, Any]:
        data = super().data()
        del data["seed"], data["seconds"]
        return data | {
            "metrics": data["metrics"]
            + [figure.data() for figure in self.section("ratings") + self.section("time")],
            "notes": [note._asdict() | {"game": number} for number, note in self.notes],
            "answers": [answer._asdict() | {"game": number} for number, answer in self.answers],
        }


def _can_be_pooled(key: Key) -> bool:
    """A fair win rate is not the same at every size of table."""
    return key[0] in ("used", "round") or (key[0] == "metric" and not METRICS[key[1]].signed)


def _pace(sittings: list[Sitting]) -> float:
    """The seconds for a decision that fit the people's timed turns."""
    turns = [turn for sitting in sittings for turn in sitting.turns if turn.decisions]
    if not turns:
        return DEFAULT_PACE
    return max(0.1, round(sum(turn.seconds for turn in turns) / sum(turn.decisions for turn in turns), 1))


def _readings(sitting: Sitting) -> Readings:
    """People at one table sway each other, so the game is the unit here too."""
    readings = {}
    for name in ("fun", "clear"):
        if ratings := [rating for answer in sitting.answers if (rating := getattr(answer, name))]:
            readings["ratings", name] = (sum(ratings), len(ratings))
    for turn in sitting.turns:
        for key in (("time", "turn_seconds"), ("time_by_round", str(turn.round))):
            tenths, turns = readings.get(key, (0, 0))
            readings[key] = (tenths + round(10 * turn.seconds), turns + 10)
    if turns_made := [turn for turn in sitting.turns if turn.decisions]:
        tenths = sum(round(10 * turn.seconds) for turn in turns_made)
        readings["time", "seconds_per_decision"] = (tenths, 10 * sum(turn.decisions for turn in turns_made))
    if sitting.turns and sitting.match.game.is_over:
        readings["time", "game_minutes"] = (readings["time", "turn_seconds"][0], 600)
    return readings
