"""One exercise on a live table, and what the learner has finished."""

from .exercise import ExercisePart, try_at
from .progress import Progress, ProgressPart

__all__ = ["ExercisePart", "Progress", "ProgressPart", "try_at"]
