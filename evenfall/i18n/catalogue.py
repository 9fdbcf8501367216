"""Looks sentences up in `en/*.toml` and `fa/*.toml`.

A key is the dotted path of a string. A table with an `other` entry is one sentence in several
forms (`zero`, `one`, `other`), chosen by the value `n`.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from .script import digits, isolate

LANGUAGES = ("en", "fa")
_FORMS = {0: "zero", 1: "one"}

Entry = str | dict[str, str]


class Phrase:
    """A sentence whose language is chosen later."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def say(self, lang: str) -> str:
        return say(lang, self.key, **self.values)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, {self.values!r})"


def direction(lang: str) -> str:
    return "rtl" if lang == "fa" else "ltr"


@cache
def catalogue(lang: str) -> dict[str, Entry]:
    if lang not in LANGUAGES:
        raise ValueError(f"The language is 'en' or 'fa', not {lang!r}.")
    entries: dict[str, Entry] = {}
    for path in sorted((Path(__file__).parent / lang).glob("*.toml")):
        entries.update(_flatten(tomllib.loads(path.read_text(encoding="utf-8")), ""))
    return entries


def say(lang: str, key: str, /, **values: Any) -> str:
    """Fill a sentence in. A value is a number, text, a `Phrase`, a list, or has `.name(lang)`."""
    entry = catalogue(lang)[key]
    if not isinstance(entry, str):
        entry = entry.get(_FORMS.get(values["n"], "other"), entry["other"])
    return entry.format_map({name: _shown(value, lang) for name, value in values.items()})


def _shown(value: Any, lang: str) -> str:
    if isinstance(value, str):
        return isolate(value, lang)
    if isinstance(value, int | float):
        return digits(value, lang)
    if isinstance(value, Phrase):
        return value.say(lang)
    if isinstance(value, list):
        return say(lang, "list.comma").join(_shown(item, lang) for item in value)
    return "" if value is None else isolate(value.name(lang), lang)


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, str) or "other" in value:
            yield prefix + name, value
        else:
            yield from _flatten(value, f"{prefix}{name}.")
