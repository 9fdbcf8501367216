"""Lessons, puzzles and the coach. `docs/teaching.md` describes them."""

from .attempt import Attempt
from .course import find_exercise
from .exercise import Exercise
from .proof import prove
from .reading import load_exercise, parse_exercise
from .writing import make_exercise

__all__ = [
    "Attempt", "Exercise", "find_exercise", "load_exercise", "make_exercise",
    "parse_exercise", "prove",
]  # fmt: skip
