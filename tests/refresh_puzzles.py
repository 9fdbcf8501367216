"""Mines the course's puzzles from the shipped set: `python -m tests.refresh_puzzles [--unreleased]`.

The new ones get new ids, and the present ones retire, because progress names a puzzle by its id.
`--unreleased` drops the present ones instead, which is right only if nobody can have solved them.
"""

import json
import re
import sys
import textwrap
import zlib
from pathlib import Path

from evenfall.cards import shipped_cards
from evenfall.teach import load_exercise
from evenfall.teach.course import TUTORIALS, shipped_course
from evenfall.teach.mining import mine, spread

GAMES, IN_A_LEVEL = 120, 6
TABLES = Path(__file__).parent / "teach" / "samples" / "puzzle-tables.txt"


def path_of(name):
    return TUTORIALS / "puzzles" / f"{name}.toml"


def line_of(name):
    table = json.dumps(load_exercise(path_of(name)).position, sort_keys=True)
    return f"{name} {zlib.crc32(table.encode()):08x}"


def with_list(text, key, names):
    line = f"{key} = {json.dumps(names)}"
    if len(line) > 110:
        lines = textwrap.wrap(json.dumps(names)[1:-1] + ",", 108, break_on_hyphens=False)
        line = "\n  ".join([f"{key} = [", *lines]) + "\n]"
    return re.sub(rf"(?m)^{key} = \[[^\]]*\]", line, text)


def refresh(keeps_present):
    course = shipped_course()
    count = IN_A_LEVEL * len(course.puzzles)
    found = spread([puzzle for puzzles in mine(shipped_cards(), GAMES, 0) for puzzle in puzzles], count)
    if len(found) < count:
        sys.exit(f"{GAMES} games gave only {len(found)} puzzles. Nothing was changed.")
    present = [name for names in course.puzzles.values() for name in names]
    retired = [*course.retired, *present * keeps_present]
    new = [f"puzzle-{len(retired) + number:02}" for number in range(1, count + 1)]
    for name, puzzle in zip(new, found, strict=True):
        path_of(name).write_text(puzzle.content, encoding="utf-8")
    lists = {level: new[IN_A_LEVEL * n : IN_A_LEVEL * (n + 1)] for n, level in enumerate(course.puzzles)}
    lists |= {"retired": retired, "numbered": list(dict.fromkeys([*course.numbered, *new]))}
    text = (TUTORIALS / "course.toml").read_text(encoding="utf-8")
    for key, names in lists.items():
        text = with_list(text, key, names)
    (TUTORIALS / "course.toml").write_text(text, encoding="utf-8")
    kept = TABLES.read_text(encoding="utf-8").splitlines()[: len(retired)]
    TABLES.write_text("\n".join([*kept, *map(line_of, new), ""]), encoding="utf-8")


if __name__ == "__main__":
    refresh(keeps_present=sys.argv[1:] != ["--unreleased"])
