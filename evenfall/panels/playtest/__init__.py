"""The playtest page."""

from .page import Lab

__all__ = ["Lab"]
