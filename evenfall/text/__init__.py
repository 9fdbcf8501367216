"""Cards, moves and events in words."""

from .card_text import Clause, clauses, cost_phrase
from .log import event_phrase
from .moves import move_phrase
from .summary import summary_sections

__all__ = ["Clause", "clauses", "cost_phrase", "event_phrase", "move_phrase", "summary_sections"]
