"""`evenfall serve`"""

import os
from argparse import Namespace
from pathlib import Path

from ...cards.sets import SERVED_SHEET, sheet_named
from ...errors import whole_number
from . import Commands, add_language
from .cards import cards_with_warnings


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="serve the pages and open them in a browser")
    parser.add_argument(
        "--port", type=int, default=8866, help="the next free port is used if it is busy (default 8866)"
    )
    parser.add_argument("--host", help="the address to listen on (default 127.0.0.1, or all with --share)")
    parser.add_argument(
        "--share", action="store_true", help="serve to the local network, to those with a link"
    )
    parser.add_argument(
        "--pages", type=int, default=40, help="with --share, how many pages may be open (default 40)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--cards", metavar="SHEET", help="the card sheet that every page starts with")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    port = whole_number(arguments.port, "--port", 0, 65535)
    most_pages = whole_number(arguments.pages, "--pages", 1, 1000) if arguments.share else None
    host = ("0.0.0.0" if arguments.share else "127.0.0.1") if arguments.host is None else arguments.host
    if arguments.cards is not None:
        cards_with_warnings(arguments.cards, arguments.lang)
        os.environ[SERVED_SHEET] = str(Path(sheet_named(arguments.cards)).resolve())
    from ...site.server import serve

    serve(host, port, not arguments.no_browser, arguments.lang, most_pages)
