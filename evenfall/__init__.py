"""Evenfall: a card and area-control board game. `docs/names.md` lists what is public."""

from . import compiled, drawing  # noqa: F401  (`compiled` first, as it decides how the engine is loaded)
from .cards import load_cards
from .drawing import display_in
from .engine import Rules
from .errors import BotError, IllegalMove, InputError
from .game import Game, load

__all__ = ["BotError", "Game", "IllegalMove", "InputError", "Rules", "display_in", "load", "load_cards"]


def _draw(value: object, lang: str) -> str:
    from .displays import html_of

    return html_of(value, lang)


drawing.attach(_draw)
