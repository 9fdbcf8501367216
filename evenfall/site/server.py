"""Voila, set up to serve our pages and nothing else."""

import errno
import ipaddress
import json
import logging
import os
import socket
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from tornado.web import RedirectHandler
from traitlets import default
from traitlets.config import Config
from voila.app import Voila

from ..errors import fault
from ..i18n import say
from . import HOME, JUPYTER_FILES, copy_pages, use_our_jupyter_files

_PORTS_TO_TRY = 50
# These pages have a kernel waiting, which halves the time until they can be used.
_PREHEATED = (HOME, "notebooks/play.ipynb")
_ABANDONED_SECONDS = 180
_LONGEST_SOCKET_FOLDER = 30


class _ThisPythonOnly(KernelSpecManager):
    """Another environment's `python3` kernel might not have Evenfall."""

    @default("kernel_dirs")
    def _no_folders(self) -> list[str]:
        return []


class _Server(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]

    def init_handlers(self) -> list[Any]:
        return [
            ("/", RedirectHandler, {"url": f"/voila/render/{HOME}", "permanent": False}),
            *super().init_handlers(),
        ]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self.sockets)
        self.ioloop = IOLoop.current()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def serve(host: str, port: int, open_browser: bool, lang: str) -> None:
    sockets = _bind(host, port)
    address, port = sockets[0].getsockname()[:2]
    bound = ipaddress.ip_address(address)
    shown = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{port}/"
    use_our_jupyter_files()
    # Jupyter's ping settings draw a harmless warning, and a shorter timeout would drop live pages.
    logging.getLogger("tornado.general").addFilter(lambda record: "websocket_ping" not in record.getMessage())
    # Serving a copy keeps every other file of the user's out of reach.
    with tempfile.TemporaryDirectory(prefix="evenfall-") as folder:
        copy_pages(Path(folder))
        server = _Server(config=_config(local=bound.is_loopback), root_dir=folder, ip=host, port=port)
        server.config_file_paths = []
        server.sockets = sockets
        server.initialize([])
        print(say(lang, "serve.running", url=url), flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.start()


def _bind(host: str, port: int) -> list[socket.socket]:
    """The port asked for, or the next that is free."""
    last = min(65535, port + _PORTS_TO_TRY)
    while True:
        try:
            return bind_sockets(port, host)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE or port == last:
                cause = getattr(error, "strerror", None) or str(error)
                raise fault("serve.cannot_listen", host=host, port=str(port), cause=cause) from None
            port += 1


def _config(local: bool) -> Config:
    config = Config(json.loads((JUPYTER_FILES / "jupyter_server_config.json").read_text(encoding="utf-8")))
    # A local server answers only to local names, so that a web page cannot reach it through its own.
    config.Voila.tornado_settings = config.ServerApp.tornado_settings | {"allow_remote_access": not local}
    config.Voila.log_level = logging.ERROR
    # Kernels' sockets are files in the temporary folder, if their paths fit the system's limit of about 100.
    if sys.platform != "win32" and len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"
    config.VoilaConfiguration.update(
        preheat_kernel=True,
        default_pool_size=0,
        kernel_spec_manager_class=_ThisPythonOnly,
        allow_template_override="NO",
        allow_theme_override="NO",
    )
    pools = {"default": {"pool_size": 0}} | {page: {"pool_size": 1} for page in _PREHEATED}
    config.VoilaKernelManager.update(kernel_pools_config=pools, fill_delay=2)
    config.MappingKernelManager.update(cull_idle_timeout=_ABANDONED_SECONDS, cull_interval=30)
    return config
