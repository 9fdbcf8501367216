"""Says how to get an optional dependency."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..i18n import say


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(say("en", "adapters.no_extra", extra=extra), name=error.name) from None
