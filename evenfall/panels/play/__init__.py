"""The page on which a whole game is played."""

from .page import Table

__all__ = ["Table"]
