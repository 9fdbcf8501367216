"""`evenfall lab`"""

import os
from argparse import Namespace
from pathlib import Path

from ... import site
from ...errors import whole_number
from ...i18n import say
from . import Commands, add_language

_OWN_COPIES = Path("evenfall-notebooks")


def register(commands: Commands) -> None:
    parser = commands.add_parser("lab", help="open the notebooks in JupyterLab")
    parser.add_argument(
        "--folder", type=Path, help=f"where your copies go (default ./{_OWN_COPIES}; a checkout uses its own)"
    )
    parser.add_argument(
        "--port", type=int, default=8888, help="the next free port is used if it is busy (default 8888)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from ...teach.course import TUTORIALS_VARIABLE

    port = whole_number(arguments.port, "--port", 0, 65535)
    folder = site.PAGES
    if arguments.folder or not site.IN_CHECKOUT:
        folder = (arguments.folder or _OWN_COPIES).resolve()
        site.copy_pages(folder)
        os.environ[TUTORIALS_VARIABLE] = str(folder / "tutorials")
        print(say(arguments.lang, "serve.copies", path=str(folder)), flush=True)
    site.use_our_jupyter_files()
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        argv=[
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.port={port}",
            f"--LabApp.default_url=/lab/tree/{site.HOME}",
            # A page whose tab crashed leaves its kernel behind. One that is still connected is never culled.
            "--MappingKernelManager.cull_idle_timeout=1800",
            # Someone who runs everything as root, as in a container, has chosen that already.
            "--allow-root",
            *(["--no-browser"] if arguments.no_browser else []),
        ]
    )
