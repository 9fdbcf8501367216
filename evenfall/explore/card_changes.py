"""A card set with some costs, points and abilities changed."""

from collections.abc import Mapping
from typing import Any

from ..cards import cards_from_rows, row_of
from ..engine import CardSet
from ..errors import InputError, excerpt, fault, suggestion
from ..i18n import Phrase

_COLUMNS = ("cost", "points", "ability")


def changed_cards(cards: CardSet, changes: Mapping[str, Mapping[str, Any]]) -> CardSet:
    """The values are read as a card sheet's cells are."""
    if not isinstance(changes, Mapping):
        raise fault("whatif.fault.card_change", card=excerpt(changes))
    designs = {design.id: design for design in cards.designs}
    for card_id, change in changes.items():
        if card_id not in designs:
            raise fault("whatif.fault.no_card", card=excerpt(card_id), hint=suggestion(card_id, designs))
        if not isinstance(change, Mapping) or not all(
            column in _COLUMNS and isinstance(value, int | str) for column, value in change.items()
        ):
            raise fault("whatif.fault.card_change", card=card_id)
        row = row_of(designs[card_id]) | {
            column: value if isinstance(value, str) else excerpt(value) for column, value in change.items()
        }
        try:
            (designs[card_id],) = cards_from_rows([(1, row)]).designs
        except InputError as error:
            raise InputError(Phrase("whatif.fault.card_change", card=card_id), *error.faults) from None
    return CardSet(designs.values()) if changes else cards


def changes_between(old: CardSet, new: CardSet) -> dict[str, dict[str, str]]:
    pairs = () if old is new else zip(old.designs, new.designs, strict=True)
    return {
        after.id: {
            column: row_of(after)[column] for column in _COLUMNS[: 2 + (before.ability != after.ability)]
        }
        for before, after in pairs
        if before != after
    }
