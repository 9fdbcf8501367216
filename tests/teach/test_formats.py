"""Exercise files and progress codes. The files in samples/ are kept for good: never edit one."""

import json
import math
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from evenfall import InputError, Rules
from evenfall.cli import main
from evenfall.teach import load_exercise, make_exercise, parse_exercise, progress, prove
from evenfall.teach.course import shipped_course
from evenfall.teach.progress import progress_code, read_progress_code
from evenfall.teach.quiz import Quiz

SAMPLES = Path(__file__).with_name("samples")
GOAL = (SAMPLES / "format-1-goal.toml").read_text(encoding="utf-8")
QUESTION = (SAMPLES / "format-1-question.toml").read_text(encoding="utf-8")
PROGRESS = json.loads((SAMPLES / "format-1-progress.json").read_text(encoding="utf-8"))
NUMBERED = shipped_course().numbered


def test_the_kept_exercises_still_load():
    goal = prove(load_exercise(SAMPLES / "format-1-goal.toml"))
    assert (goal.par, goal.goal.control, goal.rules) == (3, ("ford",), Rules(hand_limit=6))
    assert [hint.fa for hint in goal.hints] == ["Two tokens cost 4 power.", "آسیاب را فعال کنید."]
    assert Quiz(load_exercise(SAMPLES / "format-1-question.toml")).right_answer == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_the_same(encoding):
    assert parse_exercise(GOAL.replace("\n", "\r\n").encode(encoding)) == parse_exercise(GOAL)


@pytest.mark.parametrize(
    "pasted",
    [
        f"\n```toml\n{GOAL}```\n",
        GOAL.replace(" = ", "\u00a0=\u00a0"),
        GOAL.replace("par = 3", "\u200fpar = ۳").replace("[0, 1]", "[۰، ۱]"),
    ],
    ids=["code fence", "no-break spaces", "Persian keyboard"],
)
def test_a_file_pasted_from_a_page_or_typed_in_persian_reads_the_same(pasted):
    assert parse_exercise(pasted) == parse_exercise(GOAL)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GOAL.replace("format = 1", "format = 2\nsound = 1"), "from a newer version of Evenfall (format 2"),
        ("id,type\n", "not an Evenfall exercise"),
        (GOAL.replace('first."', "first."), "not valid TOML at line 7"),
        (GOAL.replace("moral", "morale"), "Did you mean “moral”?"),
        (GOAL.replace('"card.activate"', '"card.activat"'), "Did you mean “card.activate”?"),
        (GOAL.replace("gain 1", "gian 1"), "Row 2, column H (ability)"),
        (GOAL.replace("par = 3", "par = 4"), "the shortest solution takes 3"),
        (GOAL.replace("power = 3", "power = 2"), "No line of play reaches"),
        (GOAL.replace("[0, 1]", "[2, 1]"), "reached by doing nothing"),
        (GOAL.replace('control = ["ford"]', ""), "asks for nothing"),
        ("a." * 20_000 + "a = 1\n" + GOAL, "more than 16 parts"),
        ("[" + '"a" . ' * 20_000 + "a]\n" + GOAL, "more than 16 parts"),
        (GOAL.replace('control = ["ford"]', "control = [“ford”]"), "(U+201C)"),
        (
            re.sub("show = .*", 'show = ["power", "locations"]', GOAL),
            "needs Mill, which the learner cannot see",
        ),
        (GOAL + "#" * 1_000_000, "at most 1 MB"),
        (QUESTION.replace("answer = []", "answer = [1]"), "the rules give []"),
        (QUESTION.replace("place ford", "play mill"), "is refused"),
        (QUESTION.replace("کیست", "كيست").encode("cp1256"), "not text in UTF-8"),
    ],
    ids=lambda value: value[:30] if len(value) < 50 else "",
)
def test_a_faulty_exercise_names_its_cause(content, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        prove(parse_exercise(content))
    assert caught.value.message("fa") != caught.value.message("en")


def test_a_written_exercise_gets_its_par_and_keeps_its_text():
    table, title = parse_exercise(GOAL), "''' \"<b>\" \\ \n ۱"
    content = make_exercise(table.position, table.cards, table.rules, {"score": 2}, title)
    made = parse_exercise(content)
    assert (made.par, made.title.en, made.position) == (1, title, table.position)


def test_the_command_proves_sound_files_and_names_the_others(tmp_path, capsys):
    (tmp_path / "bad.toml").write_text(GOAL.replace("par = 3", "par = 2"), encoding="utf-8")
    assert main(["exercises", "check", str(SAMPLES / "format-1-goal.toml"), str(tmp_path / "bad.toml")]) == 2
    out, err = capsys.readouterr()
    assert "solvable, with par 3" in out and "bad.toml: The exercise gives par 2" in err


def test_the_example_for_teachers_is_sound():
    guide = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    example = re.search("```toml\n(.*?)```", guide, re.DOTALL)[1]
    assert prove(parse_exercise(example)).par == 3
    assert all(f"`{key}`" in guide for key in tomllib.loads(GOAL))


def test_the_kept_progress_codes_still_mean_the_same():
    kept = PROGRESS["numbered"].split()
    assert list(NUMBERED[: len(kept)]) == kept
    for code, done in PROGRESS["codes"].items():
        assert read_progress_code(code, NUMBERED) == set(done) and progress_code(done, NUMBERED) == code


def test_a_code_is_short_and_forgives_how_it_is_typed():
    code = progress_code(NUMBERED[::7], NUMBERED)
    typed = f" {code.lower()} ".replace("-", " ").translate(str.maketrans("0124", "ol۲٤"))
    assert read_progress_code(typed, NUMBERED) == set(NUMBERED[::7])
    released = PROGRESS["numbered"].split()
    assert len(progress_code(released, NUMBERED)) < 30
    # Each later exercise costs one bit, and a character holds five.
    assert len(progress_code(NUMBERED, NUMBERED).replace("-", "")) <= 3 + math.ceil(len(NUMBERED) / 5)


def test_a_slip_or_a_newer_code_is_refused(monkeypatch):
    code = progress_code(["a-tie"], NUMBERED)
    with pytest.raises(InputError, match="not a progress code"):
        read_progress_code(code.replace("0", "2", 1), NUMBERED)
    with monkeypatch.context() as later:
        later.setattr(progress, "PROGRESS", replace(progress.PROGRESS, version=2))
        code = progress_code(["a-tie"], NUMBERED)
    with pytest.raises(InputError, match="newer version"):
        read_progress_code(code, NUMBERED)
