"""A fixed number for every move that a card set allows."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..engine import DONE, END, PASS, Card, CardSet, Move
from ..engine.ability import Choice, Effect, Scope
from ..engine.verbs import BY_WORD, STEPS
from ..errors import whole_number
from ..i18n import Phrase

# A move that names no location and no seat is its own key. Any other is its word and one or two numbers.
Key = Move | tuple[str, int, int]
_LEADS_TO = {"exhaust": "ready", "freeze": "ready", "shove": "land", "give": "recipient"}


class PublicFacts(Protocol):
    """A view or a state. Only public fields are read."""

    @property
    def locations(self) -> Sequence[Card | None]: ...
    @property
    def actor(self) -> int: ...
    @property
    def legal(self) -> Sequence[Move]: ...


class Actions:
    """A location goes by its place in the row, and an opponent by how many seats after the mover they sit.

    The moves that only some sets have come last, so the others' numbers are the same with or without them.
    """

    def __init__(self, cards: CardSet, seats: int, sites: int) -> None:
        self._cards, self._seats, self._sites = cards, seats, sites
        keys: list[Key] = [END, PASS, *(move for card in cards.deck for move in _moves_of(card))]
        keys += [key for word in ("place", "station", "recall", "remove", "move") for key in self._keys(word)]
        keys += [card.activate_move for card in cards.leaders if card.can_activate]
        keys += [card.react_move for card in cards.leaders if card.can_react]
        keys += [key for word in _words_of(cards) for key in self._keys(word)]
        self._all = list(dict.fromkeys(keys))
        self._numbers = {key: number for number, key in enumerate(self._all)}

    def _keys(self, word: str) -> Sequence[Key]:
        if word == DONE:
            return [DONE]
        target, row, rivals = BY_WORD[word].target, range(self._sites), range(1, self._seats)
        if target in ("hand", "in_play", "discards"):
            return [
                Move(f"{word} {card.id}")
                for card in self._cards.deck
                if target != "in_play" or not card.is_spell
            ]
        if target in ("option", "looked", "face_down"):
            most = self._sites if target == "face_down" else _most_picks(self._cards, target)
            return [Move(f"{word} {number + 1}") for number in range(most)]
        pairs = {
            "location": [(site, 0) for site in row],
            "token": [(site, after) for site in row for after in rivals],
            "route": [(origin, site) for origin in row for site in row if site != origin],
            "seat": [(0, after) for after in rivals],
        }
        return [(word, *pair) for pair in pairs[target]]

    def __len__(self) -> int:
        return len(self._all)

    def legal(self, table: PublicFacts) -> list[int]:
        """In rising order."""
        return sorted([self.number(move, table) for move in table.legal])

    def number(self, move: Move, table: PublicFacts) -> int:
        """Of a legal move."""
        if move in self._numbers:
            return self._numbers[move]
        target, row = BY_WORD[move.verb].target, [location and location.id for location in table.locations]
        second = row.index(move.extra) if target == "route" else 0
        if target in ("token", "seat"):
            second = (int(move.extra or move.target) - table.actor) % self._seats
        return self._numbers[move.verb, 0 if target == "seat" else row.index(move.target), second]

    def move(self, action: object, table: PublicFacts) -> Move:
        """What a number stands for, legal or not. A face-down location is named by its place, as `#3`."""
        key = self._all[whole_number(action, Phrase("adapters.action"), 0, len(self) - 1)]
        if isinstance(key, Move):
            return key
        word, site, second = key
        row = [location.id if location else f"#{place}" for place, location in enumerate(table.locations)]
        target, seat = BY_WORD[word].target, (table.actor + second) % self._seats
        if target == "route":
            return Move(f"{word} {row[site]} {row[second]}")
        return Move(
            {
                "location": f"{word} {row[site]}",
                "token": f"{word} {row[site]} {seat}",
                "seat": f"{word} {seat}",
            }[target]
        )


def _moves_of(card: Card) -> list[Move]:
    moves = [card.play_move, card.discard_move]
    if card.can_activate:
        moves.append(card.activate_move)
    if card.can_react:
        moves.append(card.react_move)
    if (card.can_activate or card.can_react) and not card.is_spell:
        moves.append(card.ready_move)
    return moves


def _parts(cards: CardSet) -> Iterator[object]:
    return (part for design in cards.designs for part in design.ability.parts)


def _words_of(cards: CardSet) -> list[str]:
    """The words that the set's choices can begin with, beyond those of every set."""
    ops, can_stop = set(), False
    for part in _parts(cards):
        if isinstance(part, Effect | Scope | Choice):
            ops.add(
                part.verb if isinstance(part, Effect) else part.kind if isinstance(part, Scope) else "choose"
            )
            can_stop |= part.up_to if isinstance(part, Effect) else isinstance(part, Choice) and part.optional
    # Every set can ready the cards that exhaust themselves, so `ready` grows only if others can be exhausted.
    ops = ops - {"ready"} | {_LEADS_TO[op] for op in ops if op in _LEADS_TO}
    return [DONE] * can_stop + [verb.word for op, verb in STEPS.items() if op in ops and verb.target]


def _most_picks(cards: CardSet, target: str) -> int:
    if target == "option":
        return max(len(part.options) for part in _parts(cards) if isinstance(part, Choice))
    looks = [part for part in _parts(cards) if isinstance(part, Effect) and part.verb in ("look", "dig")]
    return min(
        len(cards.deck),
        max(len(cards.deck) if look.per or look.verb == "dig" else look.amount for look in looks),
    )
