"""`evenfall rooms`"""

import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ...errors import fault
from ...files import write_bytes
from ...i18n import Phrase, say
from . import Commands, add_language


def register(commands: Commands) -> None:
    parser = commands.add_parser("rooms", help="list, save or delete the rooms kept on this machine")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--save", metavar="FOLDER", help="write every game that has ended there, as a save")
    choice.add_argument("--delete", metavar="ID", nargs="+", help="delete these rooms for good")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from ...table.rooms import Rooms

    with closing(Rooms()) as rooms:
        for listed in [rooms.listed(room_id) for room_id in arguments.delete or ()]:
            rooms.delete(listed.id)
        every = rooms.opened_by(None)
        print(say(arguments.lang, "room.command.kept", n=len(every), path=str(rooms.path)))
        for listed in every:
            names = [seat.label for seat in listed.seats]
            about = Phrase("room.command.about", names=names, n=len(listed.room.ended)).say(arguments.lang)
            print(listed.id, time.strftime("%Y-%m-%d %H:%M", time.localtime(listed.opened)), about)
            for name, save in rooms.saves(listed.id) if arguments.save else ():
                try:
                    Path(arguments.save).mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise fault("file.unwritable", path=arguments.save, cause=error.strerror or "") from None
                write_bytes(Path(arguments.save, name), save)
