"""The page on which a whole game is played."""

from .lobby import Table
from .panel import MatchPanel

__all__ = ["MatchPanel", "Table"]
