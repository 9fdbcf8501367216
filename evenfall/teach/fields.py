"""What the shapes of exercise files and of the course's file have in common."""

from collections.abc import Collection, Iterable
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from ..errors import excerpt, fault, suggestion

_Item = TypeVar("_Item")
Words = Annotated[str, Meta(min_length=1, max_length=2000, pattern=r"\S")]
Several = Annotated[tuple[_Item, ...], Meta(max_length=200)]


class Text(NamedTuple):
    """A teacher's sentence in both languages."""

    en: str
    fa: str

    def say(self, lang: str) -> str:
        return self.fa if lang == "fa" else self.en


def check_among(path: str, values: Iterable[str], known: Collection[str]) -> None:
    """For values that depend on the exercise's own cards, which no shape can list."""
    for value in values:
        if value not in known:
            raise fault("schema.not_among", path=path, value=excerpt(value), hint=suggestion(value, known))
