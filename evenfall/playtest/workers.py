"""Worker processes on this machine. loky needs no `__main__` guard, and carries a notebook's bots."""

import math
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import loky

_BYTES_PER_WORKER = 250_000_000
# The workers fill the cores already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """As many workers as the cores allow, and the limits of a container or of JupyterHub."""
    limits: list[int] = [loky.cpu_count()]
    with suppress(KeyError, ValueError, OverflowError):
        limits.append(math.ceil(float(os.environ["CPU_LIMIT"])))
    with suppress(KeyError, ValueError):
        limits.append(int(os.environ["MEM_LIMIT"]) // _BYTES_PER_WORKER)
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int((cgroup / name).read_text()) // _BYTES_PER_WORKER)
    return max(1, min(limits))


class LocalWorkers:
    def __init__(self, count: int) -> None:
        self._count = count
        self._lifeline = Pipe(duplex=False)
        self._executor = self._start()

    def _start(self) -> Any:
        return loky.ProcessPoolExecutor(
            self._count, initializer=_settle_in, initargs=self._lifeline[:1], env=_ONE_THREAD
        )

    def lanes(self) -> int:
        return self._count

    def submit(self, function: Callable[..., Any], *args: object) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *args)
        return future

    def renew(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._executor = self._start()

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()


def _settle_in(lifeline: Any) -> None:
    """Ctrl+C and standard output are the parent's. However the parent ends, its pipe closes, and we leave."""

    def leave_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=leave_with_parent, daemon=True).start()
