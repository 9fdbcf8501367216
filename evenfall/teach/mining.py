"""Finds “win this last turn” puzzles in bots' games."""

from collections.abc import Iterator
from functools import cache
from math import inf, log2
from typing import Any, NamedTuple

from ..bots import Bot, make_bot
from ..engine import END, CardSet, Move, Rules, State, scores
from ..engine.chance import derive
from ..engine.position import state_from
from ..engine.rules import SHORT_GAME_PILE
from ..engine.state import MAIN
from ..engine.view import view_of
from ..game import Game
from ..i18n import LANGUAGES, Phrase, clean
from .exercise import Exercise
from .fields import Text
from .goals import Goal, goal_at
from .solver import Node, Solver, TooLarge
from .writing import encode, exercise_data

# Small enough that every verdict at the table comes at once.
MOST_TABLES = 5000
_RULES = Rules(pile_per_player=SHORT_GAME_PILE)


class Puzzle(NamedTuple):
    """`difficulty` is in bits: a player who moves at random wins once in 2 ** difficulty tries."""

    difficulty: float
    par: int
    content: str


def mine(cards: CardSet, games: int, seed: int, bots: str = "greedy") -> Iterator[Puzzle | None]:
    """Plays short games for two, and yields for each the puzzle in its last turn, if there is one."""
    for number in range(games):
        game = Game(2, derive("puzzle", seed, number), cards, _RULES)
        players = [make_bot(bots, derive("bot", seed, number, seat)) for seat in range(2)]
        yield _first_puzzle(_last_turn(game, players))


def _last_turn(game: Game, players: list[Bot]) -> Iterator[Game]:
    """Plays the game, pausing before each move of its last turn."""
    while (seat := game.to_move) is not None:
        view = game.view(seat)
        if view.turns_left == 0 and view.phase == MAIN and view.step is None:
            yield game
        game.play(players[seat].choose(view))


def _first_puzzle(decisions: Iterator[Game]) -> Puzzle | None:
    for number, game in enumerate(decisions):
        if number == 0 and not _is_close(game):
            break
        if puzzle := puzzle_at(game):
            return puzzle
    return None


def _is_close(game: Game) -> bool:
    try:
        return abs(obvious_deficit(_solver(game))) <= _widest_deficit(game.cards)
    except TooLarge:
        return False


def _solver(game: Game) -> Solver:
    """Skips the exercise's file, which takes longer to write and read than most tables do to reject."""
    position = game.position()
    start = state_from(position, game.cards, game.rules, 0)
    exercise = Exercise(
        id="puzzle", title=Text("", ""), position=position, cards=game.cards, rules=game.rules,
        seat=start.turn, goal=goal_at(Goal(win=True), start),
    )  # fmt: skip
    return Solver(exercise, MOST_TABLES)


def spread(puzzles: list[Puzzle], count: int) -> list[Puzzle]:
    """At most `count` of them, evenly from the easiest to the hardest."""
    ranked = sorted(puzzles)
    if len(ranked) <= count:
        return ranked
    return [ranked[place * (len(ranked) - 1) // max(1, count - 1)] for place in range(count)]


def puzzle_at(game: Game) -> Puzzle | None:
    """A puzzle if the mover can force a win, the obvious line fails, and no hidden card is needed."""
    solver = _solver(game)
    if _appeal(solver.root.state, solver.seat)[0] > 0:
        return None
    try:
        if not 0 <= obvious_deficit(solver) <= _widest_deficit(game.cards):
            return None
        par = solver.moves_needed(solver.root)
        if par == inf or par < 3 or needs_hidden_card(solver):
            return None
        difficulty = -log2(_chance_of_winning(solver))
        hints = [_both(hint) for hint in _hints(solver)]
    except TooLarge:
        return None
    view = game.view(None)
    leaders = [view.players[(view.turn + step) % game.players].leader for step in (0, 1)]
    title = _both(Phrase("puzzle.title", card=leaders[0], rival=leaders[1]))
    data = exercise_data(game.position(), game.cards, game.rules, title, goal={"win": True})
    return Puzzle(difficulty, int(par), encode(data | {"par": int(par), "hints": hints}))


def _widest_deficit(cards: CardSet) -> int:
    """A game lost by more than the best card is worth is hardly ever saved, so it is not searched."""
    return max(design.points for design in cards.designs)


def obvious_deficit(solver: Solver) -> int:
    """The points by which the obvious line loses, however its ties are broken.

    It takes whatever widens the lead most at once, or failing that leaves most power. It ends the turn only
    when every other move would cost points.
    """

    @cache
    def lead_after(node: Node) -> int:
        lead = _appeal(node.state, solver.seat)[0]
        if node.is_final:
            return lead
        outcomes = [_resolved(solver, child) for move, child in solver.children(node).items() if move != END]
        best = max((_appeal(outcome.state, solver.seat) for outcome in outcomes), default=None)
        if best is None or best[0] < lead:
            return lead_after(_resolved(solver, solver.after(node, END)))
        return max(lead_after(outcome) for outcome in outcomes if _appeal(outcome.state, solver.seat) == best)

    return -lead_after(solver.root)


def needs_hidden_card(solver: Solver) -> bool:
    """Whether a winning line plays a card that was hidden at the start or draws lots, or a rival hides a
    Spell that reacts. Paying with a drawn card needs no luck.
    """
    start = solver.root.state
    view = view_of(start, solver.seat)
    in_sight = [*view.hand, *view.discards, *(card for player in view.players for card in player.in_play)]
    known = {card.id for card in (*in_sight, *(each.card for each in view.known))}
    rivals_hold = (card for player in start.players for card in player.hand if card.id not in known)
    if any(card.is_spell and card.can_react for card in rivals_hold):
        return True
    seen, waiting = {solver.root}, [solver.root]
    while waiting:
        node = waiting.pop()
        for move, child in solver.children(node).items():
            if solver.moves_needed(child) < inf:
                is_lucky = move.verb == "play" and move.target not in known
                if is_lucky or child.state.shuffle_key != start.shuffle_key:
                    return True
                if child not in seen:
                    seen.add(child)
                    waiting.append(child)
    return False


def _resolved(solver: Solver, node: Node) -> Node:
    """The table once a move is over, with each side's most appealing choices and reactions."""
    state = node.state
    if node.is_final or (state.phase == MAIN and state.step is None):
        return node
    outcomes = [_resolved(solver, child) for child in solver.children(node).values()]
    pick = max if state.actor == solver.seat else min
    return pick(outcomes, key=lambda outcome: _appeal(outcome.state, solver.seat))


def _appeal(state: State, seat: int) -> tuple[int, int]:
    totals = [score.total for score in scores(state)]
    return totals.pop(seat) - max(totals), state.players[seat].power


def _chance_of_winning(solver: Solver) -> float:
    @cache
    def chance(node: Node) -> float:
        if node.is_final:
            return float(node.is_solved)
        chances = [chance(child) for child in solver.children(node).values()]
        return sum(chances) / len(chances) if node.state.actor == solver.seat else min(chances)

    return chance(solver.root)


def _hints(solver: Solver) -> Iterator[Phrase]:
    """From vague to plain: what the obvious line misses by, where the win lies, and what it takes."""
    start, line = solver.root.state, solver.best_line(solver.root)
    node, mine = solver.root, list[Move]()
    for move in line:
        if node.state.actor == solver.seat:
            mine.append(move)
        node = solver.after(node, move)
    yield Phrase("puzzle.obvious", n=obvious_deficit(solver))
    changed = [
        location
        for location, before, after in zip(start.locations, start.tokens, node.state.tokens, strict=True)
        if before != after
    ]
    yield Phrase("puzzle.where", cards=changed) if changed else Phrase("puzzle.nowhere")
    used = {start.cards[move.target].design for move in mine if move.verb in ("play", "activate")}
    if used:
        yield Phrase("puzzle.with", cards=sorted(used, key=lambda design: design.id))


def _both(phrase: Phrase) -> dict[str, Any]:
    return {lang: clean(phrase.say(lang)) for lang in LANGUAGES}
