"""Work in the background. A job's thread never touches a panel: results are collected between clicks."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ..stepwise import Steps

# Work that ends this soon is shown in the same repaint as the click that began it.
_GRACE_SECONDS = 0.03


Work = Steps[Any] | Callable[["Job"], Any]


class Job:
    """Takes the steps of a generator, and keeps the result so far in `progress`.

    Work that cannot be cut into steps is a function. It gets the job, for `cancelled` and `progress`.
    """

    def __init__(self, work: Work, done: Callable[[Any], None]) -> None:
        self.cancelled = False
        self.progress: Any = None
        self._done = done
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Work) -> None:
        try:
            self._result = work(self) if callable(work) else self.take(work)
        except Exception as error:
            self._error = error

    def take(self, steps: Steps[Any]) -> Any:
        """Until they end or the job is cancelled. Gives the result so far."""
        with closing(steps):
            for so_far in steps:
                if so_far is not None:
                    self.progress = so_far
                if self.cancelled:
                    break
        return self.progress

    def wait(self, seconds: float | None) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def deliver(self) -> None:
        if self._error:
            raise self._error
        self._done(self._result)


class Jobs:
    """A panel's jobs, one for each name."""

    def __init__(self) -> None:
        self._running: dict[str, Job] = {}

    def start(self, name: str, work: Work, done: Callable[[Any], None]) -> None:
        """An earlier job of this name is dropped. `done` gets None from steps that had no result yet."""
        self.drop(name)
        self._running[name] = job = Job(work, done)
        job.wait(_GRACE_SECONDS)

    def get(self, name: str) -> Job | None:
        return self._running.get(name)

    def stop(self, name: str) -> None:
        """Ask a job to finish early. What it then returns is still delivered."""
        if name in self._running:
            self._running[name].cancelled = True

    def drop(self, name: str) -> None:
        """Cancel a job, and ignore what it returns."""
        self.stop(name)
        self._running.pop(name, None)

    def drop_all(self) -> None:
        for name in list(self._running):
            self.drop(name)

    def collect(self, seconds: float | None = 0) -> None:
        """Deliver the jobs that finish within `seconds`; None waits for them."""
        for name, job in list(self._running.items()):
            if job.wait(seconds) and self._running.get(name) is job:
                del self._running[name]
                job.deliver()

    def __bool__(self) -> bool:
        return bool(self._running)
