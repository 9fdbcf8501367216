"""The page where a user sees all that the browser keeps, and takes it to another address."""

from .page import MyWork

__all__ = ["MyWork"]
