"""One exercise on a live table, and what the learner has finished."""

from .exercise import ExercisePart, try_at
from .progress import CourseProgress, ProgressPart

__all__ = ["CourseProgress", "ExercisePart", "ProgressPart", "try_at"]
