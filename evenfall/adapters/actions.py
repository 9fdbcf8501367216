"""A fixed number for every move that a card set allows."""

from collections.abc import Sequence
from typing import Protocol

from ..engine import END, PASS, Card, CardSet, Move
from ..errors import whole_number
from ..i18n import Phrase


class Table(Protocol):
    """A view or a state. Only public fields are read."""

    @property
    def locations(self) -> Sequence[Card | None]: ...
    @property
    def actor(self) -> int: ...
    @property
    def legal(self) -> Sequence[Move]: ...


class Actions:
    """A location goes by its place in the row, and an opponent by how many seats after the mover they sit."""

    def __init__(self, cards: CardSet, seats: int, sites: int) -> None:
        self._seats = seats
        self._fixed = [END, PASS, *(move for card in cards.deck for move in _moves_of(card))]
        row = range(sites)
        self._on_row = [
            *((verb, site, 0) for verb in ("place", "station", "recall") for site in row),
            *(("remove", site, after) for site in row for after in range(1, seats)),
            *(("move", origin, site) for origin in row for site in row if site != origin),
        ]
        self._fixed_numbers = {move: number for number, move in enumerate(self._fixed)}
        self._row_numbers = {key: number for number, key in enumerate(self._on_row, len(self._fixed))}

    def __len__(self) -> int:
        return len(self._fixed) + len(self._on_row)

    def legal(self, table: Table) -> list[int]:
        """In rising order."""
        return sorted([self.number(move, table) for move in table.legal])

    def number(self, move: Move, table: Table) -> int:
        """Of a legal move."""
        if move in self._fixed_numbers:
            return self._fixed_numbers[move]
        row = [location and location.id for location in table.locations]
        extra = 0
        if move.verb == "remove":
            extra = (int(move.extra) - table.actor) % self._seats
        elif move.verb == "move":
            extra = row.index(move.extra)
        return self._row_numbers[move.verb, row.index(move.target), extra]

    def move(self, action: object, table: Table) -> Move:
        """What a number stands for, legal or not. A face-down location is named by its place, as `#3`."""
        number = whole_number(action, Phrase("adapters.action"), 0, len(self) - 1)
        if number < len(self._fixed):
            return self._fixed[number]
        verb, site, extra = self._on_row[number - len(self._fixed)]
        row = [location.id if location else f"#{place}" for place, location in enumerate(table.locations)]
        if verb == "remove":
            return Move(f"remove {row[site]} {(table.actor + extra) % self._seats}")
        return Move(f"move {row[site]} {row[extra]}" if verb == "move" else f"{verb} {row[site]}")


def _moves_of(card: Card) -> list[Move]:
    moves = [card.play_move, card.discard_move]
    if card.ability.activate:
        moves.append(card.activate_move)
    if card.ability.react:
        moves.append(card.react_move)
    if card.ability.activate or card.ability.react:
        moves.append(card.ready_move)
    return moves
