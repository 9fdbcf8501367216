"""What version 0.1 exported from here. It now lives beside the card page, which no layer below imports."""

from importlib import import_module
from typing import Any

__all__ = ["STYLES", "Filter", "editor_html", "overview_html"]  # noqa: F822


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("evenfall.panels.cards"), {"Filter": "TileFilter"}.get(name, name))
