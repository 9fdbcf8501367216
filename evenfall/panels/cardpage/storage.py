"""How the browser keeps a draft and an unsaved card between visits."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from ...cards import cards_from_rows, row_of
from ...cards.entries import Entry, Place
from ...errors import InputError, fault
from .draft import Draft
from .editor import Editor

FORMAT = 1

_Kept = TypeVar("_Kept")


def encode_draft(draft: Draft) -> str:
    return _encode(_draft_data(draft))


def decode_draft(text: str) -> Draft:
    return _decode(text, _draft)


def encode_editor(editor: Editor) -> str:
    return _encode({"index": editor.index, "entry": _entry_data(editor.entry)})


def decode_editor(text: str) -> Editor:
    return _decode(text, lambda data: Editor(max(0, int(data["index"])), _entry(data["entry"])))


def _encode(data: dict[str, Any]) -> str:
    return json.dumps({"format": FORMAT} | data, ensure_ascii=False, separators=(",", ":"))


def _decode(text: str, read: Callable[[Any], _Kept]) -> _Kept:
    try:
        data = json.loads(text)
        if data["format"] <= FORMAT:
            return read(data)
    except (InputError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise fault("cardpage.store_damaged") from None
    raise fault("cardpage.store_newer")


def _draft_data(draft: Draft) -> dict[str, Any]:
    opened = draft.opened.designs if draft.opened else ()
    return {
        "name": draft.name,
        "entries": [_entry_data(entry) for entry in draft.entries],
        "notes": draft.notes,
        "opened": [_filled(row_of(design)) for design in opened],
        "previous": draft.previous and _draft_data(draft.previous),
    }


def _draft(data: Any) -> Draft:
    return Draft(
        name=_texts({"name": data["name"]})["name"],
        entries=tuple(map(_entry, data["entries"])),
        notes=[_texts({"en": note["en"], "fa": note["fa"]}) for note in data["notes"]],
        opened=cards_from_rows(enumerate(map(_texts, data["opened"]))) if data["opened"] else None,
        previous=_draft(data["previous"]) if data["previous"] else None,
    )


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {"cells": _filled(entry.cells), "place": entry.place, "others": entry.others}


def _entry(data: Any) -> Entry:
    row, tab, columns = data["place"]
    labels = {column: (str(letter), str(header)) for column, (letter, header) in columns.items()}
    return Entry(_texts(data["cells"]), Place(int(row), str(tab), labels), _texts(data["others"]))


def _filled(cells: dict[str, str]) -> dict[str, str]:
    return {column: text for column, text in cells.items() if text}


def _texts(data: Any) -> dict[str, str]:
    # Encoding refuses what is not text, and half of a surrogate pair too.
    return {name: text.encode().decode() for name, text in data.items()}
