"""Long work as a generator of small steps, which can be stopped between any two and needs no thread.

Each step yields the result so far, or None if it has nothing new. Closing the generator ends the work.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import update_wrapper
from typing import Generic, ParamSpec, TypeVar, cast

_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")

Steps = Generator[_Result | None, None, None]


def finish(steps: Steps[_Result]) -> _Result:
    """Takes every step, and gives the last result."""
    result = None
    with closing(steps):
        try:
            for so_far in steps:
                result = result if so_far is None else so_far
        except KeyboardInterrupt as interruption:
            # Wherever it struck, the work itself decides whether it has something to show.
            result = steps.throw(interruption)
    return cast(_Result, result)


class stepwise(Generic[_Arguments, _Result]):
    """Decorates a generator of steps: `work(…)` then gives its result, and `work.steps(…)` the generator."""

    def __init__(self, steps: Callable[_Arguments, Steps[_Result]]) -> None:
        self.steps = steps
        update_wrapper(self, steps)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return finish(self.steps(*args, **kwargs))

    def __reduce__(self) -> str:
        """Pickled by name, as a function is."""
        return self.steps.__qualname__
