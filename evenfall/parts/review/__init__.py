"""The coach's review of a finished game."""

from .review import ReviewPart

__all__ = ["ReviewPart"]
