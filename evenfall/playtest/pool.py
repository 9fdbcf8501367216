"""Worker processes on this machine.

The standard process pool either forks, which is unsafe from a kernel's threads, or imports the user's
script again, which needs a `__main__` guard. These workers are fresh interpreters that load only
this package, and they leave when their pipe closes, so none outlives a killed parent.
"""

import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_BYTES_PER_WORKER = 250_000_000
_SERVE = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import serve; serve()"
)


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """As many workers as this process's cores, and its container's processor and memory limits, allow."""
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in names).split())
            if quota > 0:
                limits.append(math.ceil(quota / period))
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int((cgroup / name).read_text()) // _BYTES_PER_WORKER)
    return max(1, min(limits))


class ProcessPool(ThreadPoolExecutor):
    """Each thread hands its task to an idle process and waits for the answer."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        command = [sys.executable, "-c", _SERVE, *filter(None, sys.path), str(Path(__file__).parents[2])]
        self._processes = [
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
            for _ in range(workers)
        ]
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        for process in self._processes:
            self._idle.put(process)

    def submit(self, function: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        return super().submit(self._ask, pickle.dumps((function, args, kwargs)))

    def _ask(self, task: bytes) -> Any:
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(task)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as cause:
            raise BrokenExecutor(f"process {process.pid} ended") from cause
        finally:
            self._idle.put(process)
        if error:
            raise error
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        for process in self._processes:
            process.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for process in self._processes:
            with suppress(OSError), process:
                pass


def serve() -> None:
    """A worker's life: read a task, answer it, and leave when there are no more."""
    tasks, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, kwargs = pickle.load(tasks)
            answer: tuple[object, Exception | None]
            try:
                answer = (function(*args, **kwargs), None)
            except Exception as error:
                answer = (None, error)
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)
