"""Evenfall: a card and area-control board game. `docs/python.md` lists what is public."""

from . import compiled  # noqa: F401  (first, as it decides how the engine is loaded)
from .cards import load_cards
from .engine import Rules
from .errors import IllegalMove, InputError
from .game import Game, load

__all__ = ["Game", "IllegalMove", "InputError", "Rules", "load", "load_cards"]
