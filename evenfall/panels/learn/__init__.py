"""The course, the puzzles and the rulebook. `docs/teaching.md` describes them."""

from .chapter import Chapter
from .course import Learn
from .lesson import Lesson
from .rulebook import Rulebook

__all__ = ["Chapter", "Learn", "Lesson", "Rulebook"]
