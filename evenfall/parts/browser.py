"""What a panel knows of the visitor's browser, and what it can ask of it."""

import json
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NotRequired, TypedDict
from urllib.parse import parse_qsl, urlencode

from ..errors import fault
from ..i18n import LANGUAGES
from ..schema import Format

_LONGEST_ADDRESS = 4000
_HAND_OFF = Format("evenfall-stored", dict[str, Any], has_kind=False)
_MOST_HAND_OFFS, _HAND_OFF_SECONDS = 5, 24 * 60 * 60


class Upload(NamedTuple):
    name: str
    content: bytes


class _TurningPoint(TypedDict):
    at: int
    move: str


class _HandedGame(TypedDict):
    save: str
    moment: NotRequired[int | None]
    seat: NotRequired[int | None]
    edit: NotRequired[bool]
    turning_point: NotRequired[_TurningPoint]


class _HandedSheet(TypedDict):
    sheet: str


class _HandedSheets(TypedDict):
    before: str
    after: str


# What our own pages hand over, by its key. Any other key may hold any object.
_HANDED = {"game": _HandedGame, "play-cards": _HandedSheet, "train": _HandedSheet, "cards": _HandedSheets}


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
    origin: str = ""

    @classmethod
    def from_message(cls, message: dict[str, Any]) -> "Visit":
        address = dict(
            parse_qsl(message["search"].removeprefix("?")[:_LONGEST_ADDRESS], keep_blank_values=True)
        )
        kept, tab, language, root = (message[name] for name in ("kept", "tab", "language", "root"))
        return cls(address, kept, tab, language, root, message["handed"], message.get("origin", ""))

    @property
    def lang(self) -> str:
        wishes = (self.address.get("lang"), self.kept.get("lang"), self.browser_language)
        return next((wish[:2].lower() for wish in wishes if wish and wish[:2].lower() in LANGUAGES), "en")

    def hand_off(self, key: str) -> dict[str, Any] | None:
        """What another page left for this one, if the address names that key."""
        if self.address.get("handoff") != key:
            return None
        data = json_object(self.handed)
        if "format" not in data:
            raise fault("site.no_hand_off")
        replace(_HAND_OFF, shape=_HANDED.get(key, _HAND_OFF.shape)).read(data)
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

    def show_address(self, href: str) -> None:
        """Give what the page now shows an address, which a reload and Back will open."""
        self.requests.append({"do": "address", "href": href})

    def hand_off(self, key: str, data: dict[str, Any], href: str) -> None:
        """Open another page, which finds `data` through `Visit.hand_off(key)`."""
        self.go(self.hand_off_link(key, data, href))

    def hand_off_link(self, key: str, data: dict[str, Any], href: str) -> str:
        """Leave `data` in the browser, and give the address that finds it."""
        at = f"{_sortable(time.time())}-{secrets.token_hex(4)}"
        self.prune_hand_offs(_MOST_HAND_OFFS - 1)
        self.keep(f"handoff.{at}", _HAND_OFF.dumps(data))
        return f"{href}{'&' if '?' in href else '?'}{urlencode({'handoff': key, 'at': at})}"

    def prune_hand_offs(self, most: int = _MOST_HAND_OFFS) -> None:
        oldest = f"handoff.{_sortable(time.time() - _HAND_OFF_SECONDS)}"
        self.prune("handoff.*", most, oldest)

    def prune(self, keys: str, most: int, oldest: str = "", tab: bool = False) -> None:
        """Of keys that sort by age, leave only the `most` newest, and none before `oldest`."""
        self.requests.append({"do": "prune", "key": keys, "oldest": oldest, "most": most, "tab": tab})

    def forget_draft(self, name: str) -> None:
        """Drop what was typed inside `data-draft=name`, once it has been taken or thrown away."""
        self.keep(f"draft.{name}", None)

    def scroll_to(self, element_id: str) -> None:
        self.requests.append({"do": "scroll", "id": element_id})


def json_object(text: str | None) -> dict[str, Any]:
    """What a browser kept, or nothing if that is no JSON object."""
    try:
        data = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def _sortable(seconds: float) -> str:
    return f"{int(seconds * 1000):014}"
