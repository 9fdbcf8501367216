"""Tells a page when to look at its room. A tab in the background slows its timers, but not its socket."""

import threading
import time
from contextlib import closing, suppress

from ...errors import InputError
from ...table.rooms import Rooms, RoomStore
from ..panel import Panel

_LOOK_SECONDS = 0.05


class Bell:
    """Its thread touches nothing of the panel: it only asks the page to poll."""

    def __init__(self, panel: Panel, store: RoomStore) -> None:
        self._panel, self._store = panel, store
        self._version = store.rooms.version(store.id)
        self._due: float | None = None
        self._is_stopped = False
        threading.Thread(target=self._watch, daemon=True).start()

    def ring_in(self, seconds: float | None) -> None:
        """Once, even if nothing changes. None leaves a resting page alone."""
        self._due = None if seconds is None else time.monotonic() + seconds

    def stop(self) -> None:
        self._is_stopped = True

    def _watch(self) -> None:
        # If the file fails, the page's own polls go on, and say why.
        with suppress(InputError), closing(Rooms(self._store.rooms.path.parent)) as rooms:
            while not self._is_stopped and self._panel.comm:
                version, due = rooms.version(self._store.id), self._due
                is_news = version != self._version and (version is None or version != self._store.written)
                self._version = version
                if is_news or (due is not None and time.monotonic() > due):
                    self._due = None
                    self._panel.send({"requests": [{"do": "ring"}]})
                time.sleep(_LOOK_SECONDS)
