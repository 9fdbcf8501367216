"""The log: a game's latest events in plain sentences."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..engine import Event
from ..game import Moment
from ..match import Seat
from ..text import event_phrase
from .markup import render
from .scene import Scene

# Earlier lines are reached by stepping back, so that a long game repaints as fast as a short one.
_LINES = 60


def log_html(
    moments: Sequence[Moment],
    seen: Callable[[Event], Event],
    scene: Scene,
    you: int | None,
    notes: Sequence[dict[str, Any]] = (),
) -> Markup:
    """`seen` filters an event for the reader, and `you` is the seat that is spoken to."""
    seats = tuple(scene.seats)
    lines = []
    for index in range(max(0, len(moments) - _LINES), len(moments)):
        event = seen(moments[index].event)
        pinned = [note["text"] for note in notes if note["moment"] == index]
        lines.append((index, event, _sentence(event, seats, you, scene.lang), pinned))
    return render("templates/table/log.html.j2", scene.lang, lines=lines, seats=seats)


@lru_cache(maxsize=1024)
def _sentence(event: Event, seats: tuple[Seat, ...], you: int | None, lang: str) -> str:
    return event_phrase(event, [seat.label for seat in seats], you).say(lang)
