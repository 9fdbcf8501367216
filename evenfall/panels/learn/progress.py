"""What the learner has finished, kept in the browser."""

from collections.abc import Callable, Iterable

from ..browser import Browser, Visit

# A key for each finished exercise, so that two tabs never overwrite each other. Its value is the format.
_PREFIX, _FORMAT = "learn.done.", "1"
STORED = f"{_PREFIX}*"


class Progress:
    """The panels of one page share one. `watchers` are told of each change."""

    def __init__(self) -> None:
        self.done: set[str] = set()
        self.watchers: list[Callable[[Visit], None]] = []

    def read(self, visit: Visit) -> None:
        self.done |= {key.removeprefix(_PREFIX) for key in visit.kept if key.startswith(_PREFIX)}

    def finish(self, names: Iterable[str], browser: Browser, visit: Visit) -> None:
        for name in names:
            self.done.add(name)
            browser.keep(_PREFIX + name, _FORMAT)
        for watcher in self.watchers:
            watcher(visit)

    def forget(self, browser: Browser) -> None:
        while self.done:
            browser.keep(_PREFIX + self.done.pop(), None)
