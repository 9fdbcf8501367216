"""Searches every line of an exercise, against an opponent who resists."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import inf
from typing import TypeVar

from ..engine import END, PASS, Move, State, apply
from ..engine.state import MAIN, OVER
from .exercise import PARTS, Exercise

MOST_TABLES = 60_000
_Result = TypeVar("_Result")


class TooLarge(Exception):
    """The search would have to keep more than its limit of tables."""


class Node:
    """A table. The goal is at least `bound` moves away, and just so many once `exact` is set."""

    __slots__ = ("bound", "children", "exact", "gap", "is_final", "outlook", "state")

    def __init__(self, state: State, gap: int | None, is_final: bool) -> None:
        self.state = state
        self.gap = gap  # how far the goal is missed; None where it is not judged
        self.is_final = self.exact = is_final
        self.bound: float = inf if is_final and gap != 0 else 0
        self.children: dict[Move, Node] | None = None
        self.outlook: tuple[float, int, int] | None = None

    @property
    def is_solved(self) -> bool:
        return self.gap == 0

    @property
    def begins_a_move(self) -> bool:
        """A choice inside a move does not, and nor does a pass that nothing else stands beside."""
        return self.state.step is None and self.state.legal != (PASS,)


class Solver:
    """Counts the learner's moves. The choices inside a move are free."""

    def __init__(self, exercise: Exercise, most_tables: int = MOST_TABLES) -> None:
        assert exercise.goal is not None
        self.goal, self._script, self.seat = exercise.goal, exercise.opponent, exercise.seat
        self._most_tables, self._hidden = most_tables, set(PARTS).difference(exercise.show)
        self.nodes: dict[Hashable, Node] = {}
        start = exercise.state()
        self.horizon = _turn_number(start) + self.goal.turns
        self.root = self._node(start)

    def after(self, node: Node, move: Move) -> Node:
        """Always works, however large the search has grown."""
        if node.children and move in node.children:
            return node.children[move]
        state = node.state.copy()
        apply(state, move)
        return self._node(state)

    def children(self, node: Node) -> dict[Move, Node]:
        if node.children is None:
            if len(self.nodes) > self._most_tables:
                raise TooLarge
            node.children = {move: self.after(node, move) for move in self.options(node)}
        return node.children

    def options(self, node: Node) -> Iterable[Move]:
        state = node.state
        if node.is_final:
            return ()
        if state.actor == self.seat:
            return self._in_sight(state)
        if self._script is None or not _is_settled(state):
            return state.legal
        return (next((Move(move) for move in self._script if move in state.legal), END),)

    def _in_sight(self, state: State) -> Sequence[Move]:
        """The learner cannot click what the exercise does not show."""
        if not self._hidden or state.actor != self.seat:
            return state.legal
        return [move for move in state.legal if part_needed(state, move) not in self._hidden]

    def moves_needed(self, node: Node) -> float:
        """The fewest moves that force the goal: `inf` if none do. Raises `TooLarge`."""
        while not node.exact:
            _within_depth(lambda: self._deepen(node, node.bound))
        return node.bound

    def best_move(self, node: Node) -> Move:
        """The learner's quickest way to the goal or nearest miss; the opponent's longest resistance."""
        children, is_learner = self.children(node), node.state.actor == self.seat
        needed = self.moves_needed(node)
        if needed == inf:
            pick = min if is_learner else max
            return _within_depth(lambda: pick(children, key=lambda move: self._outlook(children[move])))
        if not is_learner:
            return max(children, key=lambda move: self.moves_needed(children[move]))
        left = needed - node.begins_a_move
        return next(move for move, child in children.items() if self._deepen(child, left) <= left)

    def best_line(self, node: Node) -> list[Move]:
        """Everyone's best moves, up to the goal or to where the learner comes nearest to it."""
        line = []
        while not node.is_final:
            if self.moves_needed(node) == inf and not self._moves_to_nearest(node):
                break
            line.append(self.best_move(node))
            node = self.after(node, line[-1])
        return line

    def _moves_to_nearest(self, node: Node) -> int:
        return _within_depth(lambda: self._outlook(node))[-1]

    def _deepen(self, node: Node, limit: float) -> float:
        """The moves needed if they are at most `limit`, or else a bound above it."""
        if node.exact or node.bound > limit:
            return node.bound
        if node.state.actor == self.seat:
            cost = node.begins_a_move
            if cost > limit:
                bound: float = 1
            else:
                bound = cost + min(
                    [self._deepen(child, limit - cost) for child in self.children(node).values()]
                )
        else:
            bound = 0
            for child in self.children(node).values():
                bound = max(bound, self._deepen(child, limit))
                if bound > limit:
                    break
        node.bound, node.exact = bound, bound <= limit or bound == inf
        return bound

    def _outlook(self, node: Node) -> tuple[float, int, int]:
        """How near the learner can come: the gap, minus the power left over, and the moves to there."""
        if node.outlook is None:
            power = 0 if self.goal.at_end else node.state.players[self.seat].power
            here = (inf if node.gap is None else node.gap, -power, 0)
            if node.is_final:
                node.outlook = here
            else:
                is_learner = node.state.actor == self.seat
                gap, spare, moves = (min if is_learner else max)(
                    map(self._outlook, self.children(node).values())
                )
                node.outlook = min(here, (gap, spare, moves + 1))
        return node.outlook

    def _node(self, state: State) -> Node:
        key = _fingerprint(state)
        node = self.nodes.get(key)
        if node is None:
            out_of_time = state.phase == OVER or _turn_number(state) >= self.horizon
            is_judged = out_of_time if self.goal.at_end else not out_of_time and _is_settled(state)
            gap = sum([check.gap for check in self.goal.checks(state, self.seat)]) if is_judged else None
            node = self.nodes[key] = Node(state, gap, out_of_time or gap == 0 or not self._in_sight(state))
        return node


def part_needed(state: State, move: Move) -> str | None:
    """The part of the table that holds what the mover clicks."""
    card, mover = state.cards.by_id.get(move.target), state.players[state.actor]
    if card is None:
        return None
    places = {
        "hand": mover.hand,
        "play-area": mover.in_play,
        "leaders": [mover.leader],
        "locations": state.locations,
        "piles": state.discards,
        "opponents": [held for player in state.players for held in player.in_play],
    }
    return next((part for part, cards in places.items() if card in cards), None)


def _within_depth(search: Callable[[], _Result]) -> _Result:
    try:
        return search()
    except RecursionError:
        raise TooLarge from None


def _is_settled(state: State) -> bool:
    """A main-phase decision: every choice and reaction of the last move is over."""
    return state.phase == MAIN and state.step is None


def _turn_number(state: State) -> int:
    return state.round * len(state.players) + state.turn


def _fingerprint(state: State) -> Hashable:
    """Equal for tables with the same future, whatever order of moves led to them.

    The discards are the cards that are nowhere else, and no shuffle or lot depends on their order.
    """
    players = [
        (
            player.power, player.exhausted, sum([card.bit for card in player.hand]),
            sum([card.bit for card in player.in_play]), frozenset(player.stations),
            *[card for card in player.in_play if card.upkeep_steps or card.when_steps],
        )
        for player in state.players
    ]  # fmt: skip
    placements = 0 if state.rules.placements_per_turn is None else state.placements
    return (
        *players, *state.tokens, tuple(state.pile), state.face_down, state.round, state.turn,
        state.turns_left, state.readied, state.reshuffled, placements, state.phase, state.actor,
        tuple(state.stack), state.step, state.left, state.spell, state.triggers,
        None if state.cards.is_plain else _traces(state),
    )  # fmt: skip


def _traces(state: State) -> Hashable:
    """What only sets with more than plain cards leave on a table."""
    marks = state.marks
    in_any_order = [frozenset(Counter(entries).items()) for entries in (marks.answered, marks.played)]
    return (
        marks._replace(answered=(), played=()), *in_any_order, state.progress, state.placements,
        state.shuffle_key, *[(player.points, player.spells, player.knows) for player in state.players],
    )  # fmt: skip
