"""How dear a simulated move is, so that a budget of moves takes about as long with any cards."""

from functools import lru_cache

from ..engine import CardSet
from .forms import is_ever_tried

# A set is this much slower than a plain one if all its cards have forms that bots must try on a copy of
# the table, or if all have forms that are priced but take the engine's longer way.
_TRIED, _PRICED = 32, 2


@lru_cache(maxsize=32)
def move_cost(cards: CardSet) -> int:
    """How many simulated moves one move with these cards counts as."""
    extra = [_TRIED if is_ever_tried(card) else _PRICED * (not card.design.is_plain) for card in cards]
    return 1 + round(sum(extra) / max(1, len(extra)))
