"""The card page, where version 0.1 had it."""

from .cards import CardPage

__all__ = ["CardPage"]
