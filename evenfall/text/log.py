"""An event as a sentence."""

from collections.abc import Sequence

from ..engine import Event
from ..i18n import Phrase

_IMPERSONAL = (
    "set_up",
    "round",
    "opened",
    "reshuffled",
    "end_triggered",
    "spell_done",
    "skipped",
    "nothing_to_draw",
    "over",
)


def event_phrase(event: Event, names: Sequence[str | Phrase], you: int | None = None) -> Phrase:
    """`you` is the seat that is spoken to, if any. Filter the event with `seen_by` first."""
    return Phrase(
        f"log.{_key(event, you)}",
        name=None if event.seat is None else names[event.seat],
        other=None if event.other is None else names[event.other],
        card=event.card,
        location=event.location,
        origin=event.origin,
        n=event.amount,
    )


def _key(event: Event, you: int | None) -> str:
    if event.kind in _IMPERSONAL:
        return event.kind
    if event.seat is None:
        return "tied" if event.amount else "emptied"
    if event.kind == "drew" and event.card is None:
        return "they.drew_unseen"
    if event.kind == "removed" and event.other == you:
        return "removed_yours"
    return f"{'you' if event.seat == you else 'they'}.{event.kind}"
