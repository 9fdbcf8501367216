"""The log: a game's latest events in plain sentences."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..engine import Event
from ..match import Seat
from ..text import event_phrase
from .markup import render

LOG_CSS = "static/log.css"
# Earlier lines are reached by stepping back, so that a long game repaints as fast as a short one.
_LINES = 60


def log_html(
    events: Sequence[Event],
    seats: Sequence[Seat],
    you: int | None,
    lang: str,
    notes: Sequence[dict[str, Any]] = (),
) -> Markup:
    """`events` are as the reader saw them, and `you` is the seat that is spoken to."""
    lines = [
        (index, event, _sentence(event, tuple(seats), you, lang), notes_at(index, notes))
        for index, event in enumerate(events[-_LINES:], start=max(0, len(events) - _LINES))
    ]
    return render("templates/log.html.j2", lang, lines=lines, seats=seats)


def notes_at(moment: int, notes: Sequence[dict[str, Any]]) -> list[str]:
    return [note["text"] for note in notes if note["moment"] == moment]


@lru_cache(maxsize=1024)
def _sentence(event: Event, seats: tuple[Seat, ...], you: int | None, lang: str) -> str:
    return event_phrase(event, [seat.label for seat in seats], you).say(lang)
