"""Pure functions from data to HTML and SVG."""

from .board import Scene, board_html
from .cards import card_face, emblem
from .markup import render, stylesheet

__all__ = ["Scene", "board_html", "card_face", "emblem", "render", "stylesheet"]
