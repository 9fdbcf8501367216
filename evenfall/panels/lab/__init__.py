"""The playtest page."""

from .panel import Lab

__all__ = ["Lab"]
