"""What the learner has finished, kept in the browser."""

from collections.abc import Iterable

from ..browser import Visit
from ..panel import Panel
from ..part import Part

# A key for each finished exercise, so that two tabs never overwrite each other. Its value is the format.
_PREFIX, _FORMAT = "learn.done.", "1"


class CourseProgress:
    """The panels of one page share one. Its `followers` are drawn again when something is finished."""

    def __init__(self) -> None:
        self.done: set[str] = set()
        self.followers: list[Panel] = []


class ProgressPart(Part):
    stored = (f"{_PREFIX}*",)

    def __init__(self, panel: Panel, shared: CourseProgress | None = None) -> None:
        super().__init__(panel)
        self.shared = shared or CourseProgress()
        self.done = self.shared.done

    def opened(self, visit: Visit) -> None:
        self.done |= {key.removeprefix(_PREFIX) for key in visit.kept if key.startswith(_PREFIX)}

    def finish(self, names: Iterable[str]) -> None:
        for name in names:
            self.done.add(name)
            self.panel.browser.keep(_PREFIX + name, _FORMAT)
        for follower in self.shared.followers:
            follower.repaint()

    def forget(self) -> None:
        while self.done:
            self.panel.browser.keep(_PREFIX + self.done.pop(), None)
