"""One saved game of people: how it went, and what they noted, answered and took time over."""

from itertools import pairwise
from typing import Any, NamedTuple

from ..engine import State
from ..game import Game, Moment
from ..game.game import record_of
from ..match import LONGEST_NOTE, Match
from .playing import Playthrough
from .setups import mechanics_of

PERSON = "person"
_LONGEST_TURN = 86_400


class Note(NamedTuple):
    moment: int
    round: int
    seat: int | None
    text: str


class Answer(NamedTuple):
    seat: int | None
    fun: int | None
    clear: int | None
    change: str


class TimedTurn(NamedTuple):
    moment: int
    round: int
    seat: int
    seconds: float
    decisions: int


class Sitting(NamedTuple):
    name: str
    match: Match
    played: Playthrough
    notes: list[Note]
    answers: list[Answer]
    turns: list[TimedTurn]  # people's only
    is_sealed: bool = False

    @property
    def kinds(self) -> list[str]:
        return [seat.bot or PERSON for seat in self.match.seats]

    @property
    def version(self) -> tuple[object, ...]:
        game = self.match.game
        return game.players, game.rules, tuple(map(mechanics_of, game.cards.designs))


class SecretSave(NamedTuple):
    """Of a game in a room that is still being played."""

    name: str
    content: bytes


def sealed(sitting: Sitting) -> Sitting:
    """Only what a watcher knows: the seats, the set and the times. Another deal stands in for the game."""
    real = sitting.match.game
    game = Game(real.players, 0, real.cards, real.rules)
    played = Playthrough(game.moments()[0].state.copy())
    return Sitting(sitting.name, Match(game, sitting.match.seats), played, [], [], sitting.turns, True)


def read_sitting(name: str, content: bytes) -> Sitting:
    """A note, answer or time that makes no sense is mended or left out; the game still counts."""
    match = Match.from_save(content)
    # On a copy, so that the moments are not kept for every save.
    moments = match.game.copy().moments()
    moves = iter(match.game.moves)
    played = Playthrough(moments[0].state.copy())
    played.advance([lambda state: next(moves)] * match.game.players, len(match.game.moves))
    notes = sorted(
        (_note(note, moments) for note in match.notes if note["text"].strip()), key=lambda n: n.moment
    )
    answers = [_answer(answer, played.state) for answer in match.answers]
    answers = [answer for answer in answers if answer.fun or answer.clear or answer.change]
    return Sitting(name, match, played, notes, answers, _turns(match, moments))


def distinct(sittings: list[Sitting]) -> tuple[list[Sitting], list[str]]:
    """Keeps the latest save of each game, and names the others."""
    kept: dict[object, list[Sitting]] = {}
    repeats = []
    for sitting in sorted(sittings, key=_progress, reverse=True):
        start = repr(record_of(sitting.match.game).start)
        others = kept.setdefault((sitting.version, start, tuple(sitting.match.seats)), [])
        if any(_continues(other, sitting) for other in others):
            repeats.append(sitting.name)
        else:
            others.append(sitting)
    return sorted((sitting for group in kept.values() for sitting in group), key=lambda s: s.name), repeats


def _progress(sitting: Sitting) -> tuple[int, int, int]:
    return len(sitting.played.moves), len(sitting.answers), len(sitting.notes)


def _continues(later: Sitting, earlier: Sitting) -> bool:
    """Two people can play a shared deal alike, so whatever the earlier says must be in the later too."""
    moves = earlier.played.moves
    said = {*earlier.notes, *earlier.answers} <= {*later.notes, *later.answers}
    return said and later.played.moves[: len(moves)] == moves


def _note(note: dict[str, Any], moments: list[Moment]) -> Note:
    moment = max(0, min(note["moment"], len(moments) - 1))
    state = moments[moment].state
    return Note(moment, max(1, state.round), _seat(note, state), note["text"].strip()[:LONGEST_NOTE])


def _answer(answer: dict[str, Any], state: State) -> Answer:
    change = answer.get("change")
    text = change.strip()[:LONGEST_NOTE] if isinstance(change, str) else ""
    return Answer(
        _seat(answer, state), _within(answer.get("fun"), 1, 5), _within(answer.get("clear"), 1, 5), text
    )


def _turns(match: Match, moments: list[Moment]) -> list[TimedTurn]:
    from_position = [0] * (moments[0].state.round > 0)
    starts = from_position + [place for place, moment in enumerate(moments) if moment.event.kind == "turn"]
    plies = [moments[place].ply for place in starts] + [len(match.game.moves)]
    return [
        TimedTurn(place, moments[place].state.round, moments[place].state.turn, seconds, last - first)
        for place, seconds, (first, last) in zip(starts, match.seconds, pairwise(plies), strict=False)
        if moments[place].state.turn in match.people and 0 < seconds <= _LONGEST_TURN
    ]


def _seat(entry: dict[str, Any], state: State) -> int | None:
    return _within(entry.get("seat"), 0, len(state.players) - 1)


def _within(value: object, least: int, most: int) -> int | None:
    return value if type(value) is int and least <= value <= most else None
