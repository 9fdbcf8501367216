"""An event as a sentence."""

from collections.abc import Sequence

from ..engine import Event
from ..engine.ability import Choice, parts_of
from ..i18n import Phrase, catalogue
from .card_text import body_phrase


def event_phrase(event: Event, names: Sequence[str | Phrase], you: int | None = None) -> Phrase:
    """`you` is the seat that is spoken to, if any. Filter the event with `seen_by` first."""
    option = _option(event)
    return Phrase(
        _key(event._replace(kind="chose_option") if option else event, you),
        option=option,
        name=None if event.seat is None else names[event.seat],
        other=None if event.other is None else names[event.other],
        card=event.card,
        location=event.location,
        origin=event.origin,
        n=event.amount,
    )


def _option(event: Event) -> Phrase | None:
    """What was chosen. An event gives only its number, so None if the card has two that it could be."""
    if event.kind != "chose" or not event.amount or not event.card:
        return None
    parts = parts_of(node for body in event.card.design.ability.bodies for node in body)
    choices = [part for part in parts if isinstance(part, Choice) and not part.optional]
    bodies = {body for choice in choices for body in choice.options[event.amount - 1 : event.amount]}
    return body_phrase(bodies.pop()) if len(bodies) == 1 else None


def _key(event: Event, you: int | None) -> str:
    """The sentence is `log.KIND` for everyone, or one of `log.you.KIND` and `log.they.KIND`.

    `KIND_yours` is for the player to whom it is done, `KIND_own` for doing it to oneself, and `KIND_unseen`
    for those who are not shown the card.
    """
    kind, known = event.kind, catalogue("en")
    if f"log.{kind}" in known:
        return f"log.{kind}"
    if event.seat is None:
        return "log.tied" if event.amount else "log.emptied"
    person = "you" if event.seat == you else "they"
    variants = (
        (event.card is None, f"log.they.{kind}_unseen"),
        (event.other == event.seat, f"log.{person}.{kind}_own"),
        (you is not None and event.other == you, f"log.{kind}_yours"),
    )
    return next((key for applies, key in variants if applies and key in known), f"log.{person}.{kind}")
