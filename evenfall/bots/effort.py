"""How dear a simulated move is, so that a budget of moves takes about as long with any cards."""

from ..engine import CardSet

# Bots try a form that has no price on a copy of the table. A set of nothing else is this much slower.
_TRIED = 32


def move_cost(cards: CardSet) -> int:
    """How many simulated moves one move with these cards counts as."""
    if cards.is_plain:
        return 1
    return 1 + _TRIED * sum([not design.is_plain for design in cards.designs]) // len(cards.designs)
