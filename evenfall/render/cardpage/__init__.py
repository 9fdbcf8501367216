"""The card page's HTML."""

from .editor import editor_html
from .overview import Filter, overview_html

__all__ = ["STYLES", "Filter", "editor_html", "overview_html"]

STYLES = ("cardpage/cardpage.css",)
