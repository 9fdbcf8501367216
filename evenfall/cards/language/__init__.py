"""The ability language, from text to a tree and back. `docs/abilities.md` describes it."""

from .clauses import (
    CLAUSES,
    clause_kind,
    is_part_of_ability,
    last_clause,
    parse_ability,
    split_cost,
    with_extra_cost,
)
from .notation import ability_notation, cost_notation

__all__ = [
    "CLAUSES", "ability_notation", "clause_kind", "cost_notation", "is_part_of_ability", "last_clause",
    "parse_ability", "split_cost", "with_extra_cost",
]  # fmt: skip
