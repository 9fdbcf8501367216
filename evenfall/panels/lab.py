"""The playtest page, where version 0.1 had it."""

from .playtest import Lab

__all__ = ["Lab"]
