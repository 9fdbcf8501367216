"""Only `InputError` comes out of an exercise file or a progress code, and what is accepted can be played.

Set EVENFALL_FUZZ to a number to run that many times as long.
"""

import datetime
import random
import tomllib
from copy import deepcopy

from evenfall import InputError
from evenfall.panels.learn import Lesson
from evenfall.teach import parse_exercise, prove
from evenfall.teach.course import exercise_files
from evenfall.teach.progress import progress_code, read_progress_code
from evenfall.teach.reading import exercise_from
from evenfall.teach.solver import Solver

from ..cards.test_fuzz import MARKS, TIMES, mutated
from .test_formats import GOAL, NUMBERED, QUESTION

FILES = [GOAL, QUESTION] + [
    path.read_text(encoding="utf-8") for path in exercise_files().values() if path.parent.name == "exercises"
]
ODD = [0, 1, 2, 13, -1, 10**30, 1.5, float("nan"), True, "", "<b>", [], {}, [[]], [{}], datetime.date.min]


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from slots(value[key])


def accepted(read, chance):
    try:
        exercise = read()
        prove(exercise, exercise.goal and Solver(exercise, most_tables=300))
    except InputError as error:
        assert error.message("en") and error.message("fa")
        return False
    lesson = Lesson(exercise, chance.choice(("en", "fa")))
    for action in chance.choices(("hint", "move", "move", "answer", "tick", "take_back", "show_me"), k=5):
        lesson.act(action, chance.choice(lesson.current.view.legal or ["end"]) if action == "move" else "1")
        assert not (lesson.notice and lesson.notice.kind == "error"), (action, exercise)
    lesson.close()
    return True


def test_the_text_of_exercise_files():
    chance, pieces = random.Random(1), [*MARKS, *"[]{}\\", "'''", "\ud800"]

    def read():
        return parse_exercise(mutated(chance, chance.choice(FILES), pieces))

    assert {accepted(read, chance) for _ in range(100 * TIMES)} == {True, False}


def test_the_values_of_exercise_files():
    chance, files = random.Random(2), list(map(tomllib.loads, FILES))

    def read():
        data = deepcopy(chance.choice(files))
        for _ in range(chance.randint(1, 2)):
            table, key = chance.choice(list(slots(data)))
            donor, other = chance.choice(list(slots(chance.choice([data, *files[:2], chance.choice(files)]))))
            way = chance.randrange(4)
            if way == 0:
                del table[key]
            elif way == 1 and isinstance(table, dict) and isinstance(donor, dict):
                table[other] = deepcopy(donor[other])
            else:
                table[key] = deepcopy(chance.choice(ODD) if way == 2 else donor[other])
        return exercise_from(data, "fuzzed")

    assert {accepted(read, chance) for _ in range(200 * TIMES)} == {True, False}


def test_progress_codes():
    chance, misread, refused = random.Random(3), 0, 0
    for _ in range(1000 * TIMES):
        done = set(chance.sample(NUMBERED, chance.randrange(len(NUMBERED))))
        code = progress_code(done, NUMBERED)
        assert read_progress_code(code, NUMBERED) == done
        try:
            misread += read_progress_code(mutated(chance, code, [*MARKS, *"ABZ"]), NUMBERED) != done
        except InputError:
            refused += 1
    # Two check characters let one slip in 1,024 through.
    assert misread < refused / 200
