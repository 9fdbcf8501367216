"""What differs on Windows, imitated."""

import errno
import importlib
import runpy
import sysconfig
from pathlib import Path

from evenfall.site import server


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
