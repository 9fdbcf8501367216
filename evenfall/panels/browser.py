"""What a panel knows of the visitor's browser, and what it can ask of it."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from ..errors import fault
from ..i18n import LANGUAGES

_LONGEST_ADDRESS = 4000


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Click:
    """`arg` is the element's `data-arg`, or a control's value. `fields` are those of its form."""

    arg: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    files: tuple[Upload, ...] = ()


@dataclass(frozen=True)
class Visit:
    """What the page says as it opens. `kept` outlives the tab, and `tab` is this tab's own."""

    address: dict[str, str] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)
    tab: dict[str, str] = field(default_factory=dict)
    browser_language: str = ""
    root: str = "../"
    handed: str | None = None

    @classmethod
    def from_message(cls, message: dict[str, Any]) -> "Visit":
        address = dict(
            parse_qsl(message["search"].removeprefix("?")[:_LONGEST_ADDRESS], keep_blank_values=True)
        )
        return cls(
            address, message["kept"], message["tab"], message["language"], message["root"], message["handed"]
        )

    @property
    def lang(self) -> str:
        wishes = (self.address.get("lang"), self.kept.get("lang"), self.browser_language)
        return next((wish[:2].lower() for wish in wishes if wish and wish[:2].lower() in LANGUAGES), "en")

    def hand_off(self, key: str) -> dict[str, Any] | None:
        """What another page left for this one, if the address names that key."""
        if self.address.get("handoff") != key:
            return None
        try:
            data = json.loads(self.handed or "")
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise fault("site.no_hand_off")
        return data


class Browser:
    """Requests that go out with the next repaint."""

    def __init__(self) -> None:
        self.requests: list[dict[str, Any]] = []
        self.buffers: list[bytes] = []

    def keep(self, key: str, text: str | None, tab: bool = False) -> None:
        """Store text in the browser, for good or for this tab only. None forgets it."""
        self.requests.append({"do": "keep", "key": key, "text": text, "tab": tab})

    def download(self, name: str, content: bytes, mime: str = "application/octet-stream") -> None:
        self.requests.append({"do": "download", "name": name, "mime": mime, "buffer": len(self.buffers)})
        self.buffers.append(content)

    def add_font(self, content: bytes) -> None:
        self.requests.append({"do": "font", "buffer": len(self.buffers)})
        self.buffers.append(content)

    def go(self, href: str) -> None:
        self.requests.append({"do": "go", "href": href})

    def hand_off(self, key: str, data: dict[str, Any], href: str) -> None:
        """Open another page, which finds `data` through `Visit.hand_off(key)`."""
        self.keep(f"handoff.{key}", json.dumps(data, ensure_ascii=False))
        # `at` tells a new hand-off from a reload of the last one.
        self.go(
            f"{href}{'&' if '?' in href else '?'}{urlencode({'handoff': key, 'at': secrets.token_hex(4)})}"
        )

    def scroll_to(self, element_id: str) -> None:
        self.requests.append({"do": "scroll", "id": element_id})
