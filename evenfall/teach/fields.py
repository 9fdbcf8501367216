"""Reads the tables of an exercise file, naming the key in every fault."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ..errors import InputError, excerpt, fault, suggestion, whole_number
from ..i18n import LANGUAGES

LONGEST_TEXT, LONGEST_LIST = 2000, 200


class Text(NamedTuple):
    """A teacher's sentence in both languages."""

    en: str
    fa: str

    def say(self, lang: str) -> str:
        return self.fa if lang == "fa" else self.en


class Fields:
    def __init__(self, value: object, path: str, known: Collection[str]) -> None:
        if not isinstance(value, dict):
            raise _wrong("table", path, value)
        self._values: dict[str, Any] = value
        self._prefix = f"{path}." if path else ""
        for key in value:
            if key not in known:
                hint = suggestion(str(key), known)
                raise fault("exercise.unknown_key", key=self._prefix + excerpt(key), hint=hint)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def path(self, key: str) -> str:
        return self._prefix + key

    def raw(self, key: str) -> Any:
        if key not in self._values:
            raise fault("exercise.missing", key=self.path(key))
        return self._values[key]

    def table(self, key: str) -> dict[str, Any]:
        value = self._values.get(key, {})
        if not isinstance(value, dict):
            raise _wrong("table", self.path(key), value)
        return value

    def number(self, key: str, least: int, most: int) -> int:
        return whole_number(self.raw(key), self.path(key), least, most)

    def flag(self, key: str) -> bool:
        value = self._values.get(key, False)
        if not isinstance(value, bool):
            raise _wrong("flag", self.path(key), value)
        return value

    def word(self, key: str, among: Collection[str] | None = None) -> str:
        return _word(self.raw(key), self.path(key), among)

    def words(self, key: str, among: Collection[str] | None = None) -> tuple[str, ...]:
        return tuple(_word(item, self.path(key), among) for item in self._list(key))

    def text(self, key: str) -> Text:
        return _text(self.raw(key), self.path(key))

    def texts(self, key: str) -> tuple[Text, ...]:
        return tuple(_text(item, self.path(key)) for item in self._list(key))

    def _list(self, key: str) -> list[object]:
        value = self._values.get(key, [])
        if not isinstance(value, list | tuple) or len(value) > LONGEST_LIST:
            raise _wrong("list", self.path(key), value, LONGEST_LIST)
        return list(value)


def _word(value: object, path: str, among: Collection[str] | None = None) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > LONGEST_TEXT:
        raise _wrong("text", path, value, LONGEST_TEXT)
    if among is not None and value not in among:
        raise fault("exercise.unknown_value", key=path, value=excerpt(value), hint=suggestion(value, among))
    return value


def _text(value: object, path: str) -> Text:
    """One language stands in for a missing other, so that a teacher may write only their own."""
    if not isinstance(value, dict):
        return Text(*[_word(value, path)] * 2)
    table = Fields(value, path, LANGUAGES)
    en, fa = ("en" if "en" in table else "fa"), ("fa" if "fa" in table else "en")
    return Text(table.word(en), table.word(fa))


def _wrong(kind: str, path: str, value: object, most: int = 0) -> InputError:
    return fault(f"exercise.not_{kind}", key=path, value=excerpt(value), most=most)
