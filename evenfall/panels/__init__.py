"""The ipywidgets panels. They turn clicks into calls, and hold no rules."""

from .home import Home
from .play import Table

__all__ = ["Home", "Table"]
