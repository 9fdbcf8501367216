"""A match being played: the board, the log, the curtain and the end."""

from .table import TablePart

__all__ = ["TablePart"]
