"""Lays the course's graph out: a row for each generation, so that every line leads down."""

from statistics import mean
from typing import NamedTuple

from ...teach.course import Chapter, Course


class Stop(NamedTuple):
    """`across` is the centre, in hundredths of the map's width."""

    chapter: Chapter
    row: int
    across: float


class CourseMap(NamedTuple):
    stops: list[Stop]
    roads: list[tuple[Stop, Stop]]
    rows: int
    columns: int


def course_map(course: Course) -> CourseMap:
    import networkx

    graph = course.graph()
    generations = list(networkx.topological_generations(graph))
    columns = max(map(len, generations))
    stops: dict[str, Stop] = {}

    def under_its_needs(chapter_id: str) -> tuple[float, str]:
        return mean([stops[need].across for need in graph.predecessors(chapter_id)] or [0]), chapter_id

    for row, generation in enumerate(generations):
        for place, chapter_id in enumerate(sorted(generation, key=under_its_needs)):
            across = 50 + (place - (len(generation) - 1) / 2) * 100 / columns
            stops[chapter_id] = Stop(course.chapter(chapter_id), row, round(across, 2))
    roads = [(stops[need], stops[chapter_id]) for need, chapter_id in graph.edges]
    return CourseMap([stops[chapter.id] for chapter in course.chapters], roads, len(generations), columns)
