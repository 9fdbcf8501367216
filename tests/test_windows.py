"""What differs on Windows, imitated, and in Safari."""

import errno
import importlib
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

from evenfall.site import server

# Like Ctrl+C on Windows, `interrupt_main` does not wake a loop that is waiting for a request.
INTERRUPTED_WHILE_IDLE = """
import _thread, signal, threading
from evenfall.site import kernels, server
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits deafness to it
kernels.SpareKernels.refill = lambda self: threading.Timer(0.2, _thread.interrupt_main).start()
server.serve("127.0.0.1", 0, False, "en")
"""


def test_a_reserved_port_is_passed_over(monkeypatch):
    def bind(port, host):
        if port < 8868:
            raise OSError(errno.WSAEACCES, "forbidden by its access permissions")
        return [port]

    monkeypatch.setattr(errno, "WSAEACCES", 10013, raising=False)
    monkeypatch.setattr(importlib.reload(server), "bind_sockets", bind)
    assert server._bind("127.0.0.1", 8866) == [8868]


def test_a_build_is_tried_though_no_compiler_is_on_the_path(monkeypatch):
    can_compile = runpy.run_path(Path(__file__).parents[1] / "hatch_build.py")["_can_compile"]
    for variable in ("CC", "EVENFALL_PURE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("PATH", "")
    assert not can_compile()
    monkeypatch.setattr(sysconfig, "get_config_var", lambda name: None)
    assert can_compile()


def test_an_idle_server_hears_ctrl_c():
    ended = subprocess.run([sys.executable, "-c", INTERRUPTED_WHILE_IDLE], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_every_style_that_safari_knows_only_with_its_prefix_has_it():
    css = "".join(path.read_text("utf-8") for path in Path(server.__file__).parents[1].rglob("*.css"))
    rules = re.findall(r"\{[^{}]*user-select[^{}]*\}", css)
    assert rules and all("-webkit-user-select" in rule for rule in rules)
