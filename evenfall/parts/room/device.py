"""What a browser keeps about rooms: the secret by which it is known as their opener."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ...errors import InputError
from ...schema import Format
from ...table.rooms import Rooms
from ..browser import Visit, json_object
from ..panel import Panel
from ..part import Part

_KEY = "rooms.device"


@dataclass(frozen=True)
class _Kept:
    secret: str = ""
    chimes: bool = True


_KEPT = Format("evenfall-stored", _Kept, has_kind=False)


class Device(Part):
    stored = (_KEY,)

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.kept = _Kept()
        self._visit = Visit()

    def update(self) -> None:
        if self.panel.visit is not self._visit:
            self.opened(self.panel.visit)

    def opened(self, visit: Visit) -> None:
        self._visit = visit
        with suppress(InputError):
            self.kept = _KEPT.loads(visit.kept.get(_KEY, ""))

    @cached_property
    def rooms(self) -> Rooms:
        return Rooms()

    def secret(self) -> str:
        """It is made when a room first needs it. Until then `kept.secret` is empty."""
        if not self.kept.secret:
            version = json_object(self._visit.kept.get(_KEY)).get("format")
            _KEPT.refuse_newer(version if type(version) is int else 1)
            self._keep(replace(self.kept, secret=secrets.token_hex(16)))
        return self.kept.secret

    def toggle_chime(self) -> None:
        self._keep(replace(self.kept, chimes=not self.kept.chimes))

    def _keep(self, kept: _Kept) -> None:
        self.kept = kept
        self.panel.browser.keep(_KEY, _KEPT.dumps(kept))
