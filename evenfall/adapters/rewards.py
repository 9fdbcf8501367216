"""What a finished game pays each seat."""

from collections.abc import Collection


def shares(winners: Collection[int], seats: int) -> list[float]:
    """The winners split 1."""
    return [(seat in winners) / len(winners) for seat in range(seats)]
