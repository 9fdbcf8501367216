"""Games that are played on several devices. `docs/together.md` has the format and the limits."""

from .database import ADDRESS_VARIABLE, Listed, Rooms
from .referee import RoomReferee
from .room import Member, News, Room
from .store import RoomStore

__all__ = ["ADDRESS_VARIABLE", "Listed", "Member", "News", "Room", "RoomReferee", "RoomStore", "Rooms"]
