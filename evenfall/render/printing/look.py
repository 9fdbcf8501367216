"""The colours, shapes and icons of the screen, read from its stylesheets so that print follows them."""

import re
from functools import cache
from typing import Any

from ...engine.ability import TYPES
from ...engine.rules import MOST_PLAYERS
from ..markup import FOLDER, icon


@cache
def look() -> dict[str, Any]:
    page = _properties("base.css", ".ef")
    players = [_properties("base.css", f".ef-c{seat}") for seat in range(MOST_PLAYERS)]
    return {
        "colours": {name: page[name] for name in ("night", "gold", "paper", "ink")},
        "types": {name: _properties("cards.css", f".ef-{name}") for name in TYPES},
        "players": [{"colour": player["player"], "shape": _outline(player["shape"])} for player in players],
        "icons": {name: re.findall(r' d="([^"]+)"', icon(name))[0] for name in ("power", "cards", "star")},
    }


def _properties(stylesheet: str, selector: str) -> dict[str, str]:
    css = (FOLDER / "static" / stylesheet).read_text(encoding="utf-8")
    block = re.findall(rf"^{re.escape(selector)} \{{([^}}]*)\}}", css, re.MULTILINE)[0]
    return dict(re.findall(r"--([\w-]+): ([^;]+);", block))


def _outline(clip_path: str) -> str:
    """A CSS shape as an SVG element, in a box 100 wide."""
    numbers = re.findall(r"-?[\d.]+", clip_path)
    if clip_path.startswith("circle"):
        return f'<circle cx="50" cy="50" r="{numbers[0]}"/>'
    if clip_path.startswith("inset"):
        side = 100 - 2 * float(numbers[0])
        return f'<rect x="{numbers[0]}" y="{numbers[0]}" width="{side}" height="{side}" rx="{numbers[-1]}"/>'
    return f'<polygon points="{" ".join(numbers)}"/>'
