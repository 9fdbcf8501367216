"""The rooms that this browser opened, for the lab."""

import io
import time
import zipfile
from collections.abc import Callable

from markupsafe import Markup

from ...errors import excerpt, fault
from ...playtest.sittings import SecretSave
from ...table.rooms import Listed, RoomReferee, RoomStore
from ..browser import Click
from ..panel import Panel
from ..part import Part
from .device import Device


class OwnRooms(Part):
    styles = ("room.css",)

    def __init__(self, panel: Panel, report_on: Callable[[list[tuple[str, bytes]]], None]) -> None:
        super().__init__(panel)
        self._report_on = report_on
        self._device = Device(panel)
        self.parts = (self._device,)
        self.listed: list[Listed] = []
        self._has_failed = self._has_reported = False

    def update(self) -> None:
        if self._device.kept.secret and not self._has_failed:
            self._has_failed = True  # so that a faulty file is named once, and not at every click
            self.listed = self._device.rooms.opened_by(self._device.kept.secret)
            self._has_failed = False

    def _own(self, room_id: str) -> Listed:
        if not any(one.id == room_id for one in self.listed):
            raise fault("room.fault.gone", room=excerpt(room_id))
        return self._device.rooms.listed(room_id)

    def _saves(self, *room_ids: str, and_secret: bool = False) -> list[tuple[str, bytes]]:
        saves, rooms = [], self._device.rooms
        with rooms.reading():
            for room_id in room_ids:
                saves += rooms.saves(self._own(room_id).id)
                if and_secret:
                    saves += [SecretSave(*save) for save in rooms.saves(room_id, in_play=True)]
        if not saves:
            raise fault("room.fault.not_ended")
        return saves

    def report_once(self, room_id: str) -> None:
        """Without being asked, if there is anything to report on."""
        if not self._has_reported and any(one.room.ended for one in self.listed if room_id in ("", one.id)):
            self.do_report_on_rooms(Click(room_id))

    def do_report_on_rooms(self, click: Click) -> None:
        """On one room, or on all."""
        self._has_reported = True
        room_ids = [click.arg] if click.arg else [one.id for one in self.listed[::-1]]
        self._report_on(self._saves(*room_ids, and_secret=True))

    def do_download_room(self, click: Click) -> None:
        first, *others = saves = self._saves(click.arg)
        if not others:
            return self.panel.browser.download(*first, "application/json")
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, save in saves:
                archive.writestr(name, save)
        name = f"{first[0].rpartition('-')[0]}.zip"
        return self.panel.browser.download(name, content.getvalue(), "application/zip")

    def do_ask_to_stop_room(self, click: Click) -> None:
        self.panel.ask("room.stop", act="stop_room", arg=click.arg)

    def do_stop_room(self, click: Click) -> None:
        self.panel.dialog = None
        store = RoomStore(self._device.rooms, self._own(click.arg).room.watch_key)
        RoomReferee(store, self._device.secret()).stop()

    def do_ask_to_delete_room(self, click: Click) -> None:
        names = [seat.label for seat in self._own(click.arg).seats]
        self.panel.ask("room.delete", {"names": names}, act="delete_room", arg=click.arg)

    def do_delete_room(self, click: Click) -> None:
        self.panel.dialog = None
        self._device.rooms.delete(self._own(click.arg).id)

    def reminder(self, **data: str) -> Markup:
        """A button that leads to the list, if there is one. `data` are as in `Panel.confirm`."""
        return self.render("reminder.html.j2", count=len(self.listed), **data)

    def html(self) -> Markup:
        return self.render("own_rooms.html.j2", rooms=self.listed, when=_when)


def _when(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
