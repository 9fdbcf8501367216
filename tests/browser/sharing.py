"""`evenfall serve --share`, reached only through this machine's loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from .harness import running


class Shared(NamedTuple):
    process: subprocess.Popen
    port: int
    token: str

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"


@contextmanager
def shared(data_folder, *options, port=0):
    command = [sys.executable, "-m", "evenfall", "serve", "--share", "--no-browser", "--host", "127.0.0.1"]
    environment = os.environ | {"EVENFALL_DATA": str(data_folder)}
    command += ["--port", str(port), *map(str, options)]
    with running(command, stdout=subprocess.PIPE, env=environment, encoding="utf-8") as process:
        address = re.search(r"http://\S+:(\d+)/\?token=(\w+)", process.stdout.readline())
        yield Shared(process, int(address[1]), address[2])
