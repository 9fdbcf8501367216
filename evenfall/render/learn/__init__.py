"""The layout of the course map, and where the styles of the learning pages are."""

from .course_map import course_map

__all__ = ["LEARN_CSS", "RULEBOOK_CSS", "course_map"]

LEARN_CSS = ("../parts/exercise/exercise.css", "../panels/learn/chapter.css", "../panels/learn/course.css")
RULEBOOK_CSS = "../panels/rulebook/rulebook.css"
