"""The rulebook page."""

from .page import Rulebook

__all__ = ["Rulebook"]
