"""What happened, one small change at a time."""

from typing import NamedTuple

from .cards import Card


class Event(NamedTuple):
    """`docs/python.md` lists the kinds, and what each field means for them."""

    kind: str
    seat: int | None = None
    card: Card | None = None
    location: Card | None = None
    amount: int = 0
    other: int | None = None
    origin: Card | None = None

    def seen_by(self, seat: int | None) -> "Event":
        """The event as one seat knows it; `None` is an onlooker."""
        return self._replace(card=None) if self.kind == "drew" and seat != self.seat else self

    @property
    def reveals(self) -> bool:
        """Somebody has learnt a card that was hidden from everyone."""
        return self.kind in ("drew", "opened")
