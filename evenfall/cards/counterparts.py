"""Finds which card of one version of a set is which in another, when their ids do not say."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from ..engine import CardSet, Design
from .spelling import key

_MECHANICS = ("copies", "cost", "points", "ability")
_Likeness = Callable[[Design], Hashable]


def with_ids_of(earlier: CardSet, cards: CardSet) -> CardSet:
    """`cards`, with each renamed or translated design under its earlier id, so that both sets deal alike."""
    ids = counterparts(earlier.designs, cards.designs)
    if all(new == old for new, old in ids.items()):
        return cards
    return CardSet(design._replace(id=ids.get(design.id, design.id)) for design in cards.designs)


def counterparts(earlier: Iterable[Design], later: Iterable[Design]) -> dict[str, str]:
    """The earlier id of each later design that has one. A likeness counts only if no third card shares it."""
    old, new = {design.id: design for design in earlier}, {design.id: design for design in later}
    ids: dict[str, str] = {}
    for likeness in _likenesses():
        before, after = _grouped(old.values(), likeness), _grouped(new.values(), likeness)
        for shared in before.keys() & after.keys() - {None}:
            if len(before[shared]) == len(after[shared]) == 1:
                ids[new.pop(after[shared][0]).id] = old.pop(before[shared][0]).id
    return ids


def _likenesses() -> list[_Likeness]:
    """The surest first: the id, a name, all that the card does, and then that but for one edit."""

    def but_for(edited: str) -> _Likeness:
        def likeness(design: Design) -> Hashable:
            # An id that the designer chose, unlike one made from a name, would have been kept.
            named_by_id = key(design.id) in (key(design.name_en), key(design.name_fa))
            kept = (getattr(design, field) for field in _MECHANICS if field != edited)
            return (design.type, *kept) if named_by_id or not edited else None

        return likeness

    return [
        lambda design: design.id,
        lambda design: key(design.name_en),
        lambda design: key(design.name_fa),
        *map(but_for, ("", "copies", "cost", "points")),
    ]


def _grouped(designs: Iterable[Design], likeness: _Likeness) -> dict[Hashable, list[str]]:
    groups = defaultdict(list)
    for design in designs:
        groups[likeness(design)].append(design.id)
    return groups
