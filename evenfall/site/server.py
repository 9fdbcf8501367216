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

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from ..errors import fault
from ..i18n import say
from ..table.rooms import ADDRESS_VARIABLE
from . import HOME, JUPYTER_FILES, copy_pages, use_our_jupyter_files
from .kernels import SpareKernels, ThisPythonOnly
from .sharing import Gate, LimitedPages, announce, network_addresses

_PORTS_TO_TRY = 50
# Windows reserves whole ranges of ports, and refuses them with a code of its own.
_PORT_IS_TAKEN = (errno.EADDRINUSE, getattr(errno, "WSAEACCES", errno.EADDRINUSE))
_ABANDONED_SECONDS = 180
_LONGEST_SOCKET_FOLDER = 30
_OPEN_FILES = 4096
_LARGEST_REQUEST = 100_000  # uploads go through the socket


class _Server(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    gate: Gate | None

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        # Jupyter's own error pages fail under Voila, as when a page asks for a kernel that has gone.
        settings["jinja2_env"] = settings["voila_jinja2_env"]
        # Voila adds these only after Tornado has read whether to compress.
        settings.update(self.tornado_settings)
        return settings

    def init_handlers(self) -> list[Any]:
        handlers = [
            ("/", RedirectHandler, {"url": f"/voila/render/{HOME}", "permanent": False}),
            *super().init_handlers(),
        ]
        if self.gate is None:
            return handlers
        self.app.add_transform(self.gate.cookie_setter)
        self.kernel_manager.check_room_for = self.gate.check_room_for
        limited = [
            (path, LimitedPages if kind is TornadoVoilaHandler else kind, *more)
            for path, kind, *more in handlers
        ]
        return [self.gate.rule(), *limited]

    def listen(self) -> None:
        HTTPServer(self.app, max_body_size=_LARGEST_REQUEST).add_sockets(self.sockets)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self.kernel_manager.refill)
        # On Windows a sleeping loop does not hear Ctrl+C.
        PeriodicCallback(lambda: None, 500).start()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def serve(host: str, port: int, open_browser: bool, lang: str, most_pages: int | None = None) -> None:
    """With `most_pages` it is shared: behind a gate, and with no more pages open than that."""
    gate = None if most_pages is None else Gate(most_pages)
    sockets = _bind(host, port)
    address, bound_port = sockets[0].getsockname()[:2]
    bound = ipaddress.ip_address(address)
    shown = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{bound_port}/"
    hosts = network_addresses() if bound.is_unspecified else [shown]
    is_reachable = hosts and (gate or not bound.is_loopback)
    os.environ[ADDRESS_VARIABLE] = address_to_give = (
        f"http://{hosts[0]}:{bound_port}/" if is_reachable else ""
    )
    busy_port = str(port) if port not in (0, bound_port) else ""
    config = _config(local=bound.is_loopback and not gate)
    config.VoilaConfiguration.resources = {
        "busy_port": busy_port,
        "numeric_host": any(each.getsockname()[0] in ("127.0.0.1", "0.0.0.0") for each in sockets),
    }
    use_our_jupyter_files()
    _allow_many_open_files()
    # Its warnings are about Jupyter's ping settings and pages that have outlived their kernels.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # Serving a copy keeps every other file of the user's out of reach.
    with tempfile.TemporaryDirectory(prefix="evenfall-") as folder:
        copy_pages(Path(folder))
        server = _Server(config=config, root_dir=folder, ip=host, port=bound_port)
        server.config_file_paths = []
        server.sockets, server.gate = sockets, gate
        server.initialize([])
        if gate:
            link, url = (f"{base}?token={gate.token}" for base in (address_to_give or url, url))
            announce(link, url, hosts[1:] if hosts else None, lang)
        else:
            print(say(lang, "serve.running", url=url), flush=True)
        if busy_port:
            print(say(lang, "serve.moved", port=busy_port), flush=True)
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
            if getattr(error, "errno", None) not in _PORT_IS_TAKEN or port == last:
                cause = getattr(error, "strerror", None) or str(error)
                raise fault("serve.cannot_listen", host=host, port=str(port), cause=cause) from None
            port += 1


def _allow_many_open_files() -> None:
    """Each page takes over a dozen, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _config(local: bool) -> Config:
    config = Config(json.loads((JUPYTER_FILES / "jupyter_server_config.json").read_text(encoding="utf-8")))
    config.Voila.tornado_settings = config.ServerApp.tornado_settings | {
        "websocket_compression_options": config.ServerApp.websocket_compression_options,
        # A local server answers only to local names, so that a web page cannot reach it through its own.
        "allow_remote_access": not local,
    }
    config.Voila.log_level = logging.ERROR
    # Kernels' sockets are files in the temporary folder, if their paths fit the system's limit of about 100.
    if sys.platform != "win32" and len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=SpareKernels,
        kernel_spec_manager_class=ThisPythonOnly,
        allow_template_override="NO",
        allow_theme_override="NO",
    )
    config.MappingKernelManager.update(cull_idle_timeout=_ABANDONED_SECONDS, cull_interval=30)
    return config
