"""The `evenfall` command.

Each module of `commands` adds its own parser in `register(commands)`, and sets `run` to its function.
They import what is slow inside `run`, so that `--help` stays quick.
"""

import argparse
import errno
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import compiled
from ..errors import InputError
from ..i18n import say
from . import commands

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED, TERMINATED = 1, 2, 130, 141, 143
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    # Persian must get through a pipe or console whose default encoding lacks it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = _parser().parse_args(words)
    lang = getattr(arguments, "lang", "en")
    try:
        try:
            return int(arguments.run(arguments) or 0)
        except InputError as error:
            print(error.message(lang), file=sys.stderr)
            return BAD_INPUT
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Files are written through `files`, which names them. What is left is standard output.
        if error.filename or not (isinstance(error, BrokenPipeError) or error.errno in _FULL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        print(say(lang, "file.no_output", cause=error.strerror), file=sys.stderr)
        return BAD_INPUT


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: object, **also_unused: object) -> None:
        from importlib.metadata import version

        print(f"evenfall {version('evenfall')} ({'compiled' if compiled.IN_USE else 'plain Python'})")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="evenfall", description="Learn, play and playtest Evenfall. With no command, serves the pages."
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the version, and whether it is compiled"
    )
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(subparsers)
    return parser
