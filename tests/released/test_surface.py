"""A program, a command or a link that was written for a release keeps working."""

import inspect
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from evenfall import playtest
from evenfall.panels import Table
from evenfall.panels.browser import Visit
from evenfall.panels.lab import Lab
from evenfall.panels.whatif import WhatIf

from .samples import STUDY
from .surface import resolve, words

LINES = Path(__file__).with_name("0.1.0.txt").read_text(encoding="utf-8").splitlines()
EXTRAS = {"openspiel": "pyspiel", "pettingzoo": "pettingzoo"}


def check(line):
    path, is_called, listed = line.removesuffix(")").partition("(")
    found = resolve(path)
    if not is_called:
        return
    assert callable(found)
    try:
        signature = inspect.signature(found)
    except ValueError:  # compiled code may not tell; the tests also run without it
        return
    positional, _, keywords = (part.replace(",", " ").split() for part in listed.partition("*"))
    names = [word.rstrip("=") for word in positional]
    by_name = {word.rstrip("="): 0 for word in keywords}
    bound = signature.bind(*names, **by_name).arguments
    for name in set(names) - {"_"}:
        assert bound.get(name) == name, f"{name} has moved or gone"
        assert signature.parameters[name].kind != inspect.Parameter.POSITIONAL_ONLY
    required = [word for word in positional if not word.endswith("=")]
    signature.bind(*required, **{word: 0 for word in keywords if not word.endswith("=")})


def test_every_name_is_there_and_takes_its_arguments():
    absent = [extra for extra, module in EXTRAS.items() if not find_spec(module)]
    broken = {}
    for line in LINES:
        if line.startswith("name ") and not any(extra in line for extra in absent):
            try:
                check(line.removeprefix("name "))
            except (AssertionError, AttributeError, ImportError, TypeError) as error:
                broken[line] = repr(error)
    assert broken == {}


def test_every_command_page_bot_card_figure_and_key_is_there():
    assert {line for line in LINES if not line.startswith("name ")} - set(words()) == set()


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        (playtest.simulate, {}),
        (playtest.impact, {}),
        (playtest.compare, {"variant_seed": 1}),
        (playtest.sweep, {"number": "draw", "values": [1, 2]}),
    ],
)
def test_a_study_takes_the_options_of_a_run(question, asked):
    seen = []
    question(**asked, **STUDY, scheduler=None, cancel=None, progress=lambda *done: seen.append(done))
    assert seen[-1] == (4, 4)


# The pages as a notebook opens them, at each address that the manual gives.
ADDRESSES = [
    (Table, "players=3&seed=7&bots=easy,hard&pile_per_player=10&lang=fa", "3 players"),
    (Table, "players=2&seed=7&bots=person,person&lang=fa", 'dir="rtl"'),
    (WhatIf, "scenario=last-turn", "Can this still be won?"),
    (WhatIf, "lesson=overtake", "data-move="),
    (Lab, "question=impact&players=3&length=full&bot=builder&rival=easy&games=1234&seed=9&draw=2", "1234"),
]


@pytest.mark.parametrize(("page", "query", "shown"), ADDRESSES)
def test_an_address_opens_what_it_names(page, query, shown):
    panel = page()
    panel.open_at(Visit(address=dict(parse_qsl(query))))
    try:
        assert panel.notice is None and shown in panel.html + repr(panel)
    finally:
        panel.close()


def test_the_manuals_list_of_names_is_true():
    page = (Path(__file__).parents[2] / "docs" / "names.md").read_text(encoding="utf-8")
    rows = [re.findall(r"`([\w.]+)`", line) for line in page.splitlines() if line.startswith("| `")]
    absent = [extra for extra, module in EXTRAS.items() if not find_spec(module)]
    for module, *names in (row for row in rows if row[0].rpartition(".")[2] not in absent):
        assert set(names) <= set(resolve(f"{module}:__all__"))
    assert len(rows) > 20
