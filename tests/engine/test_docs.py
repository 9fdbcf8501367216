"""The manual lists what the engine has."""

import re
from pathlib import Path

from evenfall import Rules
from evenfall.engine.rules import HOUSE_RULES, RULE_KINDS

from .test_properties import SOME, ended

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_every_rule_is_listed_with_its_kind():
    assert dict(re.findall(r"^\| `(\S+)` \| (original|ruling) \|", page("rules.md"), re.M)) == RULE_KINDS


def test_every_house_rule_is_listed_with_its_default():
    listed = dict(re.findall(r'^\| `(\w+)` \| [`"]*(\w+)[`"]* \|', page("rules.md"), re.M))
    assert listed == {name: str(getattr(Rules(), name)) for name in HOUSE_RULES}


def test_every_kind_of_event_is_listed_with_its_fields():
    listed = {}
    for kinds, fields in re.findall(
        r"^\| (`.*?)\|(.*?)\|.*\|$", page("python.md").split("## Events")[1], re.M
    ):
        listed |= {kind: set(re.findall(r"\w+", fields)) for kind in re.findall(r"\w+", kinds)}
    used = {}
    for event in (event for seed in SOME for event in ended(seed).copy().events(0)):
        used.setdefault(event.kind, set()).update(
            field for field in event._fields[1:] if getattr(event, field)
        )
    assert listed == used
