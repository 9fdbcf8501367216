"""Where a referee's match is kept."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from ..match import Match


class Store(Protocol):
    """Several referees, in several processes, may share what a store keeps."""

    @property
    def keeps_secrets(self) -> bool:
        """Whether nobody is given the whole match until the game is over."""

    def read(self) -> Match:
        """The match as it now stands. It is asked for often, so it should be cheap if nothing has changed."""

    def changing(self) -> AbstractContextManager[Match]:
        """The same, with other writers held off. What is done to it is kept unless the block raises."""


class OneScreen:
    """A match in memory. Whoever holds the device holds the game, and may save it."""

    keeps_secrets = False

    def __init__(self, match: Match) -> None:
        self._match = match

    def read(self) -> Match:
        return self._match

    def changing(self) -> AbstractContextManager[Match]:
        return nullcontext(self._match)
