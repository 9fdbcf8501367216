"""A game with its history: undo, events and saves."""

from .chronicle import Moment
from .game import Game, load

__all__ = ["Game", "Moment", "load"]
