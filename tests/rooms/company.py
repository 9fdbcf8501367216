"""People in a room, with no browser."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from evenfall.match import Match, Seat
from evenfall.panels import Table
from evenfall.table.rooms import RoomReferee, Rooms, RoomStore

from ..stores import Tab

NAMES = ("Ana", "Bo", "Cy")


def referee(key, device="a guest"):
    return RoomReferee(RoomStore(Rooms(), key), device)


def keys_of(game, *seats):
    """Opens a room on the device `opener`. Gives each person's key, and then the watchers'."""
    seats = list(seats) or [Seat(name, None, colour) for colour, name in enumerate(NAMES[: game.players])]
    rooms = Rooms()
    room = RoomStore(rooms, rooms.open(Match(game, seats), "opener", 0)).room
    return [*(member.key for member in room.members), room.watch_key]


def referees(game, *seats):
    first, *others = keys_of(game, *seats)
    company = [referee(first, "opener"), *map(referee, others)]
    for one in company:
        one.take_seat()
    return company


def moved(one, *moves):
    for move in moves:
        one.submit(one.seat, move, one.snapshot(one.seat).ply)


def moves_in(one):
    return list(one.store.read().game.moves)


def page(kept=None, **address):
    tab = Tab({"table.speed": "skip"} | (kept or {}))
    tab.open(Table(), **address)
    return tab


def pages(game, *seats):
    """A tab for each person, the opener's first, and a watcher's."""
    first, *others = keys_of(game, *seats)
    tabs = [page({"rooms.device": '{"format": 1, "secret": "opener"}'}, room=first)]
    tabs += [page(room=key) for key in others]
    return polled(*tabs)


def polled(*tabs):
    for tab in tabs:
        tab.do("poll")
    return tabs


def invites(tab):
    return [key_in(html.unescape(link)) for link in re.findall(r'data-invite="([^"]*)"', tab.panel.html)]


def key_in(link):
    return parse_qs(urlsplit(link).query)["room"][0]
