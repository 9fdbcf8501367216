"""Serving to a network: only those who were given a link get in, and only so many pages are open."""

import ipaddress
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import psutil
import segno
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.routing import Matcher, Rule
from tornado.web import HTTPError, OutputTransform, RequestHandler
from voila.tornado.handler import TornadoVoilaHandler

from ..errors import InputError
from ..i18n import Phrase, say
from ..render import render
from ..table.rooms import Room, Rooms
from ..table.rooms.room import ID_LENGTH, is_same_key

MOST_PAGES_FOR_A_SEAT = 5

_COOKIE, _COOKIE_SECONDS = "evenfall-pass", 30 * 24 * 60 * 60
# Those of containers, virtual machines and tunnels, which a phone cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "bridge",
    "tun",
    "utun",
    "wg",
)


class Gate(Matcher):
    """Matches the requests that are to be turned away. This machine's own need a link like any other.

    A link holds the server's `token` or a room's key. Either is then kept in a cookie.
    """

    def __init__(self, most_pages: int) -> None:
        self.most_pages = most_pages
        self._rooms = Rooms()
        self.token = self._rooms.token()

    def rule(self) -> Rule:
        return Rule(self, _NoLink)

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return None if any(map(self._is_good, (_cookie(request), *_offered(request.query)))) else {}

    def _is_good(self, key: str) -> bool:
        return is_same_key(self.token, key) or self._room(key) is not None

    def _room(self, key: str) -> Room | None:
        try:
            room = self._rooms.room(key[:ID_LENGTH]) if key else None
        except InputError:
            return None
        return room if room and room.admits(key) else None

    def cookie_setter(self, request: HTTPServerRequest) -> OutputTransform:
        """The token outlives any room, so a room's key never takes its place."""
        has_token = is_same_key(self.token, _cookie(request))
        return _SetCookie(
            request, "" if has_token else next(filter(self._is_good, _offered(request.query)), "")
        )

    def check_room_for(self, query: str, open_queries: Sequence[str]) -> None:
        """Players have half as many pages again, so that onlookers never keep one from coming back."""
        key, most = _offered(query)[1], self.most_pages
        if (room := self._room(key)) and room.has_begun and room.games not in room.ended and room.holder(key):
            if sum(_offered(other)[1] == key for other in open_queries) >= MOST_PAGES_FOR_A_SEAT:
                raise _Full(Phrase("serve.share.seat_full", most=MOST_PAGES_FOR_A_SEAT))
            most += (most + 1) // 2
        if len(open_queries) >= most:
            raise _Full(Phrase("serve.share.full", most=self.most_pages))


def _offered(query: str) -> tuple[str, str]:
    values = parse_qs(query)
    return values.get("token", [""])[-1], values.get("room", [""])[-1]


def _cookie(request: HTTPServerRequest) -> str:
    return request.cookies[_COOKIE].value if _COOKIE in request.cookies else ""


class _SetCookie(OutputTransform):
    def __init__(self, request: HTTPServerRequest, key: str) -> None:
        self._key = key

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        if self._key:
            terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
            headers.add("Set-Cookie", f"{_COOKIE}={self._key}; {terms}")
        return status_code, headers, chunk


def _refuse(handler: RequestHandler, status: int, reason: Phrase) -> None:
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    template = str(Path(__file__).with_name("refusal.html.j2"))
    handler.finish(str(render(template, "en", title=Phrase("site.name"), reason=reason)))


class _NoLink(RequestHandler):
    def prepare(self) -> None:
        had_link = any(_offered(self.request.query))
        _refuse(self, 403, Phrase("room.fault.no_link" if had_link else "serve.share.no_link"))


class _Full(HTTPError):
    def __init__(self, phrase: Phrase) -> None:
        super().__init__(503)
        self.phrase = phrase


class LimitedPages(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str | None = None) -> None:
        try:
            await super().get(path)
        except _Full as full:
            self.set_header("Content-Type", "text/html; charset=utf-8")
            _refuse(self, full.status_code, full.phrase)


def network_addresses() -> list[str]:
    """This machine's, the likeliest to be on a home network first."""
    are_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (
            name.lower().startswith(_VIRTUAL),
            not entry.address.startswith("192.168."),
            not ip.is_private,
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in are_up and entry.family == socket.AF_INET
        if not ((ip := ipaddress.ip_address(entry.address)).is_loopback or ip.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def announce(link: str, own_link: str, other_hosts: list[str] | None, lang: str) -> None:
    """`other_hosts` is None if there is no network."""
    print(say(lang, "serve.share.address"), link, flush=True)
    segno.make(link, error="l").terminal(sys.stdout, compact=True, border=2)
    print(say(lang, "serve.share.about"))
    if own_link != link:
        print(say(lang, "serve.share.here"), own_link)
    if other_hosts is None:
        print(say(lang, "serve.share.no_network"))
    elif other_hosts:
        print(say(lang, "serve.share.other_hosts", hosts=other_hosts))
    sys.stdout.flush()
