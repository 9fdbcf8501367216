"""The what-if page's editor."""

from .editor import Editor

__all__ = ["Editor"]
