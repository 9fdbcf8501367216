"""Cards and events in words."""

from .card_text import Clause, clauses, cost_phrase
from .log import event_phrase

__all__ = ["Clause", "clauses", "cost_phrase", "event_phrase"]
