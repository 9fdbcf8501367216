"""Which moves are worth trying."""

from ...engine import Move
from ..table import Table
from .reading import Layout


def worth_trying(layout: Layout, table: Table) -> tuple[Move, ...]:
    """Power that costs nothing is taken first. Of the copies of a card in hand, one stands for all."""
    legal, step = table.legal, table.step
    if len(legal) == 1 or (step is not None and legal[0].verb != "discard"):
        return legal
    reserve = table.players[table.actor].reserve
    moves: list[Move] = []
    designs: set[int] = set()
    for move in legal:
        verb = move.verb
        if verb == "activate":
            facts = layout.facts[move.target]
            if facts.is_gain_fixed and 0 < facts.free_gain <= reserve:
                return (move,)
        elif verb in ("play", "discard"):
            number = layout.facts[move.target].number
            if number in designs:
                continue
            designs.add(number)
        moves.append(move)
    return tuple(moves)
