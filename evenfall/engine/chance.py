"""Shuffles that are the same in every process and on every Python."""

from collections.abc import Iterable
from hashlib import blake2b

from .cards import Card


def derive(*parts: object) -> int:
    """A seed of its own for each purpose. It fits in a JavaScript number."""
    return int.from_bytes(blake2b(" ".join(map(str, parts)).encode(), digest_size=6).digest())


def shuffled(cards: Iterable[Card], seed: int) -> list[Card]:
    """Each card's place depends only on the seed and its id.

    So two sets that differ in one card deal the others in the same order.
    """
    return sorted(cards, key=lambda card: blake2b(f"{seed} {card.id}".encode(), digest_size=8).digest())
