"""What only some cards leave on a table, in a few words each."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Card, Design, View
from ...engine.ability import Effect
from ...engine.foresight import closes_now
from ...i18n import Phrase
from ...text.card_text import body_phrase

_COUNTED = ("closes_pile", "closes_turns", "closes_rounds")


class Remark(NamedTuple):
    """A click reads `card`. `seat` is whom it is about, if anyone."""

    text: Phrase
    card: Card
    seat: int | None = None


def about_site(view: View, site: int) -> list[Phrase]:
    location, clock, room = view.locations[site], view.clock(site), view.room(site, view.seat)
    if view.is_closed(site):
        return [Phrase("board.mark.closed")]
    remarks = about_card(view, location) if location else []
    if closes_now(view, site):
        remarks.append(Phrase("board.mark.closes_after", n=1))
    elif clock and not view.is_over:
        if clock.turns is not None:
            remarks.append(Phrase("board.mark.closes_after", n=clock.turns))
        if clock.pile is not None:
            remarks.append(Phrase("board.mark.closes_in", n=view.pile_size - clock.pile))
    return remarks if room is None or view.is_over else [*remarks, Phrase("board.mark.room", n=room)]


def without_clock(design: Design) -> Design:
    """For a location's text on the board, where a remark counts its clock down."""
    kept = tuple(
        node for node in design.ability.modifiers if not (isinstance(node, Effect) and node.verb in _COUNTED)
    )
    return design._replace(ability=design.ability._replace(modifiers=kept))


def about_card(view: View, card: Card) -> list[Phrase]:
    remarks = [Phrase("board.mark.counters", n=view.counters(card))] if view.counters(card) else []
    return [*remarks, Phrase("board.mark.used")] if is_spent(view, card) else remarks


def is_spent(view: View, card: Card) -> bool:
    return bool(view.marks.used & card.bit)


def about_table(view: View) -> list[Remark]:
    """The effects that last a while, and the hidden cards outside hands that the viewer has seen."""
    remarks = [
        Remark(
            Phrase("board.mark.boon", card=boon.card, text=body_phrase((boon.lasts,))), boon.card, boon.seat
        )
        for boon in view.marks.boons
    ]
    for zone, place, card in () if view.is_over else view.known:
        if zone != "hand" and not (card in view.looking and view.target == "looked"):
            remarks.append(Remark(Phrase(f"board.mark.seen_{zone}", card=card, n=place + 1), card))
    return remarks


def seen_in_hand(view: View, seat: int) -> Sequence[Card]:
    return [card for zone, place, card in view.known if (zone, place) == ("hand", seat)]
