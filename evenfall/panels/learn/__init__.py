"""The course, its chapters and its puzzles. `docs/teaching.md` describes them."""

from ..rulebook import Rulebook
from .chapter import Chapter
from .lesson import Lesson
from .page import Learn

__all__ = ["Chapter", "Learn", "Lesson", "Rulebook"]
