"""An installed Evenfall, outside the checkout. `.ci/install-check` runs this file by name."""

import os
import subprocess
from pathlib import Path

import pytest

from evenfall.site import page_files

from .harness import served
from .jupyter import jupyter

BIN = Path(os.environ["EVENFALL_INSTALLED"], "bin")
NOTEBOOKS = [path.as_posix() for path in page_files() if path.suffix == ".ipynb"]


@pytest.fixture(scope="module")
def url(browser, tmp_path_factory):
    with served([BIN / "evenfall"], cwd=tmp_path_factory.mktemp("elsewhere")) as url:
        yield url


def run(folder, program, *words):
    return subprocess.run([BIN / program, *words], cwd=folder, capture_output=True, text=True)


def test_it_is_compiled_where_there_was_a_compiler(tmp_path):
    answer = run(tmp_path, "python", "-c", "from evenfall import compiled; print(compiled.IN_USE)")
    assert answer.stdout.strip() == os.environ["EVENFALL_EXPECT_COMPILED"]


@pytest.mark.parametrize("notebook", NOTEBOOKS)
def test_every_page_is_served(notebook, visitor):
    guest = visitor().open(notebook)
    assert guest.count(".ef button, .ef a, .evenfall-code") > 0
    assert guest.count("#notice-slot .ef-notice") == 0


@pytest.mark.parametrize(
    "command", ["simulate --games 20", "print -o cards.pdf", "cards export -o cards.xlsx"]
)
def test_a_command_works(command, tmp_path):
    answer = run(tmp_path, "evenfall", *command.split())
    assert answer.returncode == 0, answer.stderr


def test_a_missing_extra_says_how_to_get_it(tmp_path):
    answer = run(tmp_path, "evenfall", "simulate", "--scheduler", " ")
    assert answer.returncode == 2 and "[dask]" in answer.stderr
    for extra in ("pettingzoo", "openspiel"):
        assert f"[{extra}]" in run(tmp_path, "python", "-c", f"import evenfall.adapters.{extra}").stderr


def test_the_lab_gives_copies_and_never_overwrites_them(tmp_path):
    copies = tmp_path / "evenfall-notebooks"
    (copies / "notebooks").mkdir(parents=True)
    (copies / "notebooks/play.ipynb").write_text("mine")
    with jupyter([BIN / "evenfall", "lab", "--no-browser", "--port", "0"], tmp_path) as server:
        assert server.api("contents/notebooks/home.ipynb")["type"] == "notebook"
    assert (copies / "notebooks/play.ipynb").read_text() == "mine"
    assert all((copies / notebook).is_file() for notebook in NOTEBOOKS)
