"""The card page: open a sheet, edit its cards, and take them to the table, the lab or the printer."""

from pathlib import Path

from .browsing import TileFilter as TileFilter
from .browsing import overview_html as overview_html
from .editor import editor_html as editor_html
from .page import CardPage

__all__ = ["CardPage"]

STYLES = (str(Path(__file__).with_name("cards.css")),)
