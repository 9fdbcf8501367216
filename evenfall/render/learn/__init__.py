"""The course, its exercises and the rulebook, as HTML."""

from .course_map import course_map

__all__ = ["LEARN_CSS", "RULEBOOK_CSS", "course_map"]

LEARN_CSS = ("learn/lesson.css", "learn/course.css")
RULEBOOK_CSS = "learn/rulebook.css"
