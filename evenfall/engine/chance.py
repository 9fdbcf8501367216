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
    seeded = blake2b(f"{seed} ".encode(), digest_size=8).copy
    update, digest = blake2b.update, blake2b.digest
    placed: dict[bytes, Card] = {}
    for card in cards:
        hasher = seeded()
        update(hasher, card.id_bytes)
        placed[digest(hasher)] = card
    return [placed[place] for place in sorted(placed)]
