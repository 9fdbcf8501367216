"""What happened, one small change at a time."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .cards import Card

_SECRET = ("drew", "looked", "kept", "buried", "restacked", "peeked", "spied", "robbed")
_REVEALING = ("drew", "opened", "looked", "peeked", "spied", "robbed", "dropped", "milled")

# What a card can wait for: the kinds of event, and the field with the seat that the trigger is about, if any.
TRIGGERS = {
    "play": (("played",), "seat"),
    "station": (("stationed",), "seat"),
    "activate": (("activated",), "seat"),
    "place": (("placed",), "seat"),
    "remove": (("removed",), "seat"),
    "move": (("moved", "shoved"), "seat"),
    "draw": (("drew", "kept"), "seat"),
    "discard": (("discarded", "dropped"), "seat"),
    "destroy": (("destroyed",), "seat"),
    "sacrifice": (("sacrificed",), "seat"),
    "score": (("scored",), "seat"),
    "lose_token": (("removed",), "other"),
    "gain_control": (("control",), "seat"),
    "lose_control": (("control",), "other"),
    "end_turn": (("ended",), "seat"),
    "leave": (("destroyed", "sacrificed", "returned"), ""),
    "destroyed": (("destroyed",), ""),
    "open": (("opened",), ""),
    "close": (("closed",), ""),
    "round": (("round",), ""),
    "start": (("round",), ""),
    "end": (("end_triggered",), ""),
}


class Event(NamedTuple):
    """`docs/python.md` lists the kinds, and what each field means for them."""

    kind: str
    seat: int | None = None
    card: "Card | None" = None
    location: "Card | None" = None
    amount: int = 0
    other: int | None = None
    origin: "Card | None" = None

    def seen_by(self, seat: int | None) -> "Event":
        """The event as one seat knows it; `None` is an onlooker."""
        is_told = seat is not None and seat in (self.seat, self.other)
        return self._replace(card=None) if self.kind in _SECRET and not is_told else self

    @property
    def reveals(self) -> bool:
        """Somebody has learnt a card that was hidden from them, or the outcome of a lot."""
        return self.kind in _REVEALING
