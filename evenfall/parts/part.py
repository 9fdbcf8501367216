"""A piece of a page, with its own state, handlers, templates and styles."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from markupsafe import Markup

from ..render import render
from .browser import Visit

if TYPE_CHECKING:
    from .panel import Panel


class Part:
    """`do_x(click)` answers `data-act="x"`. Templates and styles are looked for beside the class's module."""

    styles: ClassVar[tuple[str, ...]] = ()
    stored: ClassVar[tuple[str, ...]] = ()  # what `Visit` should bring from the browser's stores
    typing_acts: ClassVar[tuple[str, ...]] = ()  # sent as a field is left, so they must not outdate a click
    parts: Sequence["Part"] = ()

    def __init__(self, panel: "Panel") -> None:
        self.panel = panel

    def opened(self, visit: Visit) -> None:
        """Called once, when the page has said what its address and stores hold."""

    def update(self) -> None:
        """Called after every action and before drawing, which must itself change nothing."""

    def render(self, template: str, /, **values: Any) -> Markup:
        return render(self.find_file(template), self.panel.lang, href=self.panel.href, **values)

    def find_file(self, name: str) -> str:
        return _beside(tuple(kind.__module__ for kind in type(self).__mro__), name)

    def walk(self) -> Iterator["Part"]:
        """The parts inside this one, in their order, and then this one."""
        for part in self.parts:
            yield from part.walk()
        yield self


@cache
def _beside(modules: tuple[str, ...], name: str) -> str:
    """A name that is beside none of the modules is a path below `render/`."""
    files = (getattr(sys.modules.get(module), "__file__", None) for module in modules)
    paths = (Path(file).parent / name for file in files if file)
    return next((str(path) for path in paths if path.is_file()), name)
