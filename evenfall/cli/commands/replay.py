"""`evenfall replay`"""

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...engine import Event
from ...errors import InputError
from ...files import read_bytes
from ...i18n import Phrase, clean, digits
from ...text import event_phrase
from . import Commands, add_language

if TYPE_CHECKING:
    from ...match import Match


def register(commands: Commands) -> None:
    parser = commands.add_parser("replay", help="check a saved game and tell it move by move")
    parser.add_argument("save", metavar="SAVE", help="a saved game")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from ...match import Match

    content = read_bytes(arguments.save)
    try:
        match = Match.from_save(content)
        match.game.moments()
    except InputError as error:
        raise InputError(
            *(Phrase("file.faulty", path=arguments.save, reason=reason) for reason in error.faults)
        ) from None
    for line in _story(match, arguments.lang):
        # Names and notes come from a file, and must not steer the terminal.
        print(
            "".join(
                character for character in line if ord(character) >= 32 and not 127 <= ord(character) < 160
            )
        )


def _story(match: "Match", lang: str) -> Iterator[str]:
    """An unfinished game is told as an onlooker saw it."""
    game, names = match.game, [seat.label for seat in match.seats]
    moves, told = game.moves, 0
    for index, (event, ply, _) in enumerate(game.moments()):
        for number in range(told + 1, ply + 1):
            yield f"{digits(number, lang)}. {moves[number - 1]}"
        told = ply
        yield from _tell(event if game.is_over else event.seen_by(None), names, lang)
        for note in match.notes:
            if note["moment"] == index:
                yield "      " + Phrase("replay.note", text=clean(note["text"])).say(lang)
    yield ""
    if game.to_move is None:
        winners = [names[seat] for seat in game.winners()]
        yield Phrase("results.winner", n=len(winners), names=winners).say(lang)
    else:
        yield Phrase("replay.unfinished", name=names[game.to_move]).say(lang)
    for name, score in zip(names, game.scores(), strict=True):
        yield Phrase("replay.scores", name=name, total=score.total, **score._asdict()).say(lang)


def _tell(event: Event, names: list[str | Phrase], lang: str) -> Iterator[str]:
    sentence = event_phrase(event, names).say(lang)
    if event.kind in ("round", "turn"):
        yield from ("", sentence)
    else:
        yield f"    {sentence}"
