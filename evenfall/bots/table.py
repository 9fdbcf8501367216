"""What the bots read of a table."""

from typing import TypeAlias

from ..engine import State, View
from ..errors import InputError, fault

# Playouts would spend a tenth of their time on views, so the greedy bots read a view's fields from either.
Table: TypeAlias = State | View


def nothing_to_choose(view: View) -> InputError:
    if view.is_over:
        return fault("bots.game_over")
    return fault("bots.not_to_move", seat=view.actor)
