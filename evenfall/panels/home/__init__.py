"""The first page."""

from .page import Home

__all__ = ["Home"]
