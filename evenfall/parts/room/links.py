"""A room's links as another device needs them, and what their giver should know."""

import os
from functools import cache, lru_cache
from typing import Literal
from urllib.parse import urlencode, urljoin, urlsplit

from markupsafe import Markup

from ...table.rooms import ADDRESS_VARIABLE
from ..browser import Visit


class RoomLinks:
    def __init__(self, visit: Visit) -> None:
        is_local = _is_local(visit.origin)
        shared = os.environ.get(ADDRESS_VARIABLE)
        origin = (shared if is_local else "") or visit.origin
        self._page = urljoin(origin, f"{visit.root}notebooks/play.ipynb")
        is_jupyter = shared is None and bool(visit.origin)
        self._token = _jupyter_token() if is_jupyter else ""
        # A Jupyter server lets whoever gets in run code, and so read every hand.
        self.gives_session = is_jupyter
        self.reach: Literal["here", "others"] = "here" if is_local and not shared else "others"

    def to(self, key: str) -> str:
        """It names no language, so that each guest gets their own."""
        return f"{self._page}?{urlencode({'room': key} | ({'token': self._token} if self._token else {}))}"


def _is_local(origin: str) -> bool:
    host = urlsplit(origin).hostname or "localhost"
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


@cache
def _jupyter_token() -> str:
    """That of the server which started this kernel. The page has already dropped it from its address."""
    import psutil
    from jupyter_server.serverapp import list_running_servers

    parents = {process.pid for process in psutil.Process().parents()}
    return next((str(server["token"]) for server in list_running_servers() if server["pid"] in parents), "")


@lru_cache(maxsize=16)
def qr_code(address: str) -> Markup:
    import segno

    code = segno.make(address, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="ef-qr", lineclass=None))
