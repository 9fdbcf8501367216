"""The what-if page's editor."""

from .editor import PositionEditor

__all__ = ["PositionEditor"]
