"""Who is looking at a device. It is decided here and nowhere else."""

from collections.abc import Sequence

from ..engine import View


class Curtain:
    """`seat` is whose hand may be shown. On a shared device only its owner's `lift` makes it anyone's."""

    def __init__(self, people: Sequence[int]) -> None:
        """`people` are the seats that play on this device."""
        self.people = tuple(people)
        self.seat = self.people[0] if len(self.people) == 1 else None
        self.is_shared = len(self.people) > 1
        self.is_lent = False
        self._mover: int | None = None

    @property
    def waiting_for(self) -> int | None:
        """Whom the screen must be passed to. Nothing of the table is shown meanwhile."""
        return None if self.is_lent or self._mover == self.seat else self._mover

    def follow(self, table: View) -> None:
        """A hand stays up while its owner decides, or while bots answer a move of its owner's turn."""
        self._mover = table.to_move if table.to_move in self.people else None
        holder = table.turn if self._mover is None else self._mover
        if self.is_shared and not self.is_lent and (self.seat != holder or table.is_over):
            self.seat = None

    def lift(self) -> None:
        if self.waiting_for is not None:
            self.seat = self.waiting_for

    def lend(self, seat: int | None) -> None:
        """Show the past as a note's writer saw it, to someone who has asked to read that note."""
        if self.is_shared:
            self.seat, self.is_lent = seat if seat in self.people else None, True

    def take_back(self) -> None:
        if self.is_lent:
            self.seat, self.is_lent = None, False
