"""Workers on a Dask cluster. Its scheduler runs a dead worker's batch again, but waits for a frozen one."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any

from ..errors import excerpt, fault

CONNECT_SECONDS, SILENT_SECONDS, NO_WORKER_SECONDS = 5, 15, 60


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    try:
        import distributed
    except ImportError:
        raise fault("lab.fault.no_dask") from None
    dask: Any = distributed
    try:
        if not address.strip():
            raise ValueError("no address")
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise fault("lab.fault.no_scheduler", address=excerpt(address), cause=excerpt(str(error))) from None
    try:
        yield Cluster(client)
    except (dask.KilledWorker, OSError, ImportError) as error:
        raise BrokenExecutor(str(error)) from error
    except Exception as error:
        if client.status == "running":
            raise
        raise BrokenExecutor(str(error)) from error
    finally:
        client.close()


class Cluster:
    """Asks the scheduler once a second which workers it has heard from, and uses only those."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._heard: dict[str, tuple[float, float]] = {}  # the scheduler's time, and ours
        self._threads: dict[str, int] = {}
        self._is_choosy = False
        self._asked = float("-inf")
        self._staffed = time.monotonic()

    def lanes(self) -> int:
        now = time.monotonic()
        if now - self._asked > 1:
            self._asked = now
            self._call_the_roll(now)
        if self._threads:
            self._staffed = now
        elif self._is_deserted():
            raise BrokenExecutor("the cluster has no workers that answer")
        return max(1, sum(self._threads.values()))

    def _call_the_roll(self, now: float) -> None:
        if self._client.status != "running":
            raise BrokenExecutor("the scheduler has gone")
        workers = self._client.sync(self._client.scheduler.identity)["workers"]
        for address, worker in workers.items():
            if self._heard.get(address, (None,))[0] != worker["last_seen"]:
                self._heard[address] = (worker["last_seen"], now)
        before = self._threads
        self._threads = {
            address: worker["nthreads"]
            for address, worker in workers.items()
            if now - self._heard[address][1] < SILENT_SECONDS
        }
        self._is_choosy |= len(self._threads) < len(workers)
        if self._is_choosy and self._threads and self._threads != before:
            raise BrokenExecutor("a worker has stopped answering")

    def _is_deserted(self) -> bool:
        return time.monotonic() - self._staffed > NO_WORKER_SECONDS

    def submit(self, function: Callable[..., Any], *args: object) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *args)
        return future

    def renew(self) -> None:
        self._executor.shutdown(wait=False)
        self._executor = self._client.get_executor(pure=False, workers=list(self._threads) or None)
