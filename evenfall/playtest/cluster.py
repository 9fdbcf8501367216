"""Workers on a Dask cluster. Its scheduler runs a lost batch again, and answers each only once."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Any

from ..errors import excerpt, fault

CONNECT_SECONDS, NO_WORKER_SECONDS = 5, 60


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """The cluster's executor, and a function that tells how many batches it can run at once."""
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
        yield client.get_executor(pure=False), _Lanes(client)
    except (dask.KilledWorker, OSError, ImportError) as error:
        raise BrokenExecutor(str(error)) from error
    except Exception as error:
        if client.status == "running":
            raise
        raise BrokenExecutor(str(error)) from error
    finally:
        client.close()


class _Lanes:
    """Asks the scheduler once a second, since workers come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads = 0
        self._asked = float("-inf")
        self._staffed = time.monotonic()

    def __call__(self) -> int:
        now = time.monotonic()
        if now - self._asked > 1:
            if self._client.status != "running":
                raise BrokenExecutor("the scheduler has gone")
            self._asked, self._threads = now, sum(self._client.nthreads().values())
        if self._threads:
            self._staffed = now
        elif now - self._staffed > NO_WORKER_SECONDS:
            raise BrokenExecutor("the cluster has no workers")
        return max(1, self._threads)
