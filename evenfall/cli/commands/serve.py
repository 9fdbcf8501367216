"""`evenfall serve`"""

from argparse import Namespace

from ...errors import whole_number
from . import Commands, add_language


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="serve the pages and open them in a browser")
    parser.add_argument(
        "--port", type=int, default=8866, help="the next free port is used if it is busy (default 8866)"
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default 127.0.0.1)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    port = whole_number(arguments.port, "--port", 0, 65535)
    from ...site.server import serve

    serve(arguments.host, port, not arguments.no_browser, arguments.lang)
