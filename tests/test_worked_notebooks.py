"""nbval checks the stored outputs against the code. These check the prose against the outputs."""

import json
import re

import pytest

from evenfall.i18n import LANGUAGES, say
from evenfall.panels import Home
from evenfall.panels.home.page import WORKED

from .refresh_notebooks import NOTEBOOKS


def cells(name, lang, kind):
    notebook = json.loads((NOTEBOOKS / lang / f"{name}.ipynb").read_text(encoding="utf-8"))
    return [cell for cell in notebook["cells"] if cell["cell_type"] == kind]


def output_of(name, code):
    cell = next(cell for cell in cells(name, "en", "code") if code in "".join(cell["source"]))
    return "".join(cell["outputs"][0]["data"]["text/plain"])


def row(text, label):
    return [float(number) for number in re.findall(r"-?[\d.]+", re.search(rf"(?m)^{label} (.*)", text)[1])]


@pytest.mark.parametrize("name", WORKED)
def test_both_languages_have_the_same_code_and_are_linked(name):
    english, persian = (["".join(cell["source"]) for cell in cells(name, lang, "code")] for lang in LANGUAGES)
    assert [code.replace('lang = "en"', 'lang = "fa"') for code in english] == persian
    assert len(cells(name, "en", "markdown")) == len(cells(name, "fa", "markdown"))
    for lang in LANGUAGES:
        home, path = Home(lang), f"notebooks/{lang}/{name}.ipynb"
        home.open_at()
        assert path in home.html and path in (NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8")
        assert f"# {say(lang, f'worked.{name}.title')}\n" in cells(name, lang, "markdown")[0]["source"]
        assert all(cell["outputs"] for cell in cells(name, lang, "code")[1:])


def test_the_what_ifs_help():
    answers = output_of("2-what-if", "answers =")
    assert row(answers, "3")[-1] > row(answers, "0")[0] + 0.2


def test_the_falconer_is_too_cheap_and_can_be_made_too_dear_to_play():
    assert re.search(r"(?m)^1 .* strong$", output_of("3-design-a-card", "sweep("))
    played = output_of("3-design-a-card", '["played"]')
    assert row(played, "16")[1] < row(played, "1")[1]


def test_the_second_bot_is_the_better():
    first, second = (
        row(output_of("4-write-a-bot", f"race({bot})"), "easy") for bot in ("Grabber", "Counter")
    )
    assert second[0] > first[0]


def test_only_closing_mends_the_first_set():
    assert min(row(output_of("5-mend-a-set", "halved="), "last_mover_edge")) > 0.2
    before, after = row(output_of("5-mend-a-set", "after = examine"), "last_mover_edge")
    assert abs(after) < before / 2
