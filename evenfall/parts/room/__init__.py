"""A table that is shared by several devices, and the lists of a browser's rooms."""

from .own_rooms import OwnRooms
from .room import RoomPart

__all__ = ["OwnRooms", "RoomPart"]
