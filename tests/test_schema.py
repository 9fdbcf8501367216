"""Whatever is stored is read through one envelope, and a fault names its place in both languages."""

import subprocess
import sys
from typing import Annotated, Literal, NamedTuple

import numpy
import pytest
from msgspec import Meta, Struct

from evenfall import InputError
from evenfall.errors import fault
from evenfall.schema import Format, check, plain


class Pair(NamedTuple):
    left: int
    right: str


class Item(Struct, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=1, le=5)]
    name: Annotated[str, Meta(max_length=3)] = ""
    colour: Literal["red", "green"] = "red"
    counts: dict[str, int] = {}
    pair: Pair | None = None

    def __post_init__(self):
        if self.name == "own":
            raise fault("position.no_locations")


class Box(Struct):
    items: Annotated[list[Item], Meta(max_length=2)] | str


BOX = Format("evenfall-game", Box)


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({}, "“box.items[0].size” is missing."),
        ({"size": 9}, "“box.items[0].size” must be a whole number from 1 to 5, not “9”."),
        ({"size": True}, "not “True”"),
        ({"size": 1, "name": "long"}, "must be text of at most 3 characters, not “long”."),
        ({"size": 1, "colour": "gren"}, "cannot be “gren”. Did you mean “green”?"),
        ({"size": 1, "colour": 3}, "must be one of green, red, not “3”."),
        ({"sise": 1}, "“box.items[0].sise” is not a known key. Did you mean “size”?"),
        ({"size": 1, "x` - at `$.items[7]": 1}, "is not a known key."),
        ({"size": 1, "counts": {"a": "b"}}, "must be a table of keys that each hold a whole number"),
        ({"size": 1, "pair": [1, 2]}, "“box.items[0].pair[1]” must be text, not “2”."),
        ({"size": 1, "pair": 1}, "must be a list or null, not “1”."),
        ({"size": 1, "name": "own"}, "needs at least one location"),
        ({1: 1}, "“box.items[0].1” is not a known key."),
        (7, "“box.items[0]” must be a table of keys, not “7”."),
    ],
)
def test_a_fault_names_its_place_and_what_belongs_there(item, message):
    with pytest.raises(InputError) as caught:
        check({"items": [item]}, Box, "box")
    assert message in caught.value.message("en") != caught.value.message("fa")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "the file is empty"),
        ("id,type\r\nox,unit", "not JSON, and begins “id,type”"),
        (b"PK\x03\x04\x14\x00\xff", "cannot be read as JSON text"),
        ('{"kind": "evenfall-game",\n "for', "cut short: it is not valid JSON at line 2"),
        ('{"kind": "evenfall-what-if"}', "This is a what-if tree, not a saved Evenfall game."),
        ('{"kind": ["recipe"]}', "does not say that it is one"),
        ('{"kind": "evenfall-game", "format": 2}', "newer version of Evenfall (format 2;"),
        ('{"kind": "evenfall-game", "format": true}', "“format” must be"),
        ('{"kind": "evenfall-game", "format": 1, "items": [{}, {}, {}]}', "at most 2 items or text"),
    ],
)
def test_a_file_of_another_kind_or_version_is_named(content, message):
    with pytest.raises(InputError) as caught:
        BOX.loads(content)
    assert message in caught.value.message("en") != caught.value.message("fa")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_written_comes_back(encoding):
    box = Box([Item(2, "سیب", pair=Pair(1, "a"))])
    assert BOX.loads(BOX.dumps(box).encode(encoding)) == box


def test_an_old_version_goes_through_each_upgrade():
    upgrades = {1: lambda data: {"things": data["stuff"]}, 2: lambda data: {"items": data["things"]}}
    third = Format("evenfall-stored", Box, 3, has_kind=False, upgrades=upgrades)
    assert third.read({"format": 1, "stuff": "a"}) == third.read({"format": 2, "things": "a"}) == Box("a")
    assert third.wrap(Box("a")) == {"format": 3, "items": "a"}


def test_numpys_integers_are_plain_data():
    assert check(plain((numpy.int64(2),)), list[int]) == [2]
    with pytest.raises(InputError, match="something other than"):
        plain([object()])


def test_importing_evenfall_loads_no_large_library():
    code = "import sys, evenfall; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"msgspec", "pandas", "numpy", "jinja2", "IPython", "loky", "networkx"} & set(loaded)
