"""A teacher's own copy of the course."""

import os
import subprocess
import sys

import pytest

from evenfall import InputError
from evenfall.cli import main
from evenfall.teach.course import load_course, shipped_course


def test_kernels_of_the_lab_read_its_copies(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda argv: None)
    assert main(["lab", "--folder", str(tmp_path)]) == 0
    (tmp_path / "tutorials/exercises/overtake.toml").rename(tmp_path / "tutorials/exercises/mine.toml")
    course = tmp_path / "tutorials/course.toml"
    course.write_text(course.read_text("utf-8").replace('"overtake"', '"mine"'), "utf-8")
    code = "from evenfall.teach.course import *; print(find_exercise('mine').id in shipped_course().numbered)"
    assert subprocess.check_output([sys.executable, "-c", code], env=os.environ, text=True) == "True\n"


def test_a_copy_from_before_a_rule_was_added_still_gives_a_rulebook():
    assert shipped_course().lesson_for("a.later-rule") == (None, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("format = 2", "newer"), ("format = 1", "chapter"), ("format = [", "not valid TOML")],
)
def test_a_faulty_course_file_is_named(content, cause, tmp_path):
    (tmp_path / "course.toml").write_text(content)
    with pytest.raises(InputError, match=f"course.toml.*{cause}"):
        load_course(tmp_path / "course.toml")
