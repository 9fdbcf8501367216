"""A Jupyter server started as Binder starts one: under a base URL, with a token."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

from .harness import PATIENCE_MS, running

TOKEN = "a-token-for-tests"
BASE_URL = "/user/x/"
# What mybinder.org puts under every image's own settings.
MYBINDER = {"MappingKernelManager": {"cull_idle_timeout": 600, "cull_interval": 60, "cull_connected": True}}

fetch = build_opener(ProxyHandler({})).open


def eventually(found, what):
    """The first true value of `found()`."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := found()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return value


class Jupyter(NamedTuple):
    url: str

    def api(self, path):
        with fetch(f"{self.url}api/{path}?token={TOKEN}") as answer:
            return json.load(answer)

    def cull(self, kernel):
        fetch(Request(f"{self.url}api/kernels/{kernel}?token={TOKEN}", method="DELETE")).close()

    def kernels(self):
        return {kernel["id"] for kernel in self.api("kernels")}


@contextmanager
def jupyter(command, folder, **variables):
    """Runs a command that starts JupyterLab in `folder`, apart from the user's own Jupyter settings."""
    with TemporaryDirectory() as home:
        private = {f"JUPYTER_{name.upper()}_DIR": f"{home}/{name}" for name in ("runtime", "config", "data")}
        environment = os.environ | private | {"JUPYTER_TOKEN": TOKEN, "EVENFALL_DATA": home} | variables
        log = Path(home, "log")
        with (
            log.open("w") as output,
            running(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT) as server,
        ):

            def address():
                assert server.poll() is None, log.read_text()
                for file in Path(home).glob("runtime/jpserver-*.json"):
                    if (text := file.read_text()).endswith("}"):
                        info = json.loads(text)
                        # The file is written before the server listens.
                        with socket.socket() as probe:
                            if probe.connect_ex(("127.0.0.1", info["port"])) == 0:
                                return f"http://127.0.0.1:{info['port']}{info['base_url']}"
                return None

            yield Jupyter(eventually(address, "Jupyter to start"))


def as_on_binder(python, folder, **variables):
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--ServerApp.base_url={BASE_URL}",
    ]
    # JupyterLab would otherwise look for news and updates on outside hosts.
    quiet = ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    return jupyter([python, "-m", "jupyterlab", *options, *quiet], folder, **variables)


def choose(page, menu, *items):
    page.click(f".lm-MenuBar-itemLabel:text-is('{menu}')")
    for item in items:
        page.click(f".lm-Menu-itemLabel:text-is('{item}')")


def run_all_cells(page):
    """The toolbar shows idle before there is a kernel, and running cells then only asks to select one."""
    page.wait_for_selector("#jp-main-statusbar :text('(ipykernel) | Idle')")
    choose(page, "Run", "Run All Cells")
