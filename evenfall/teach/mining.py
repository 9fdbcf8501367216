"""Finds puzzles in bots' games: “take this location before it closes” and “win this last turn”."""

from collections.abc import Iterator
from functools import cache
from math import inf, log2
from typing import Any, NamedTuple

from ..bots import Bot, make_bot
from ..engine import END, Card, CardSet, Move, Rules, State, scores
from ..engine.chance import derive
from ..engine.foresight import closes_now
from ..engine.lookup import open_sites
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
MOST_TABLES = 2500
_MOST_SHORT = 2  # a location that the obvious line loses by more tokens is not searched
_RULES = Rules(pile_per_player=SHORT_GAME_PILE)


class Puzzle(NamedTuple):
    """`difficulty` is in bits: a player who moves at random wins once in 2 ** difficulty tries."""

    difficulty: float
    par: int
    content: str
    is_closing: bool = False


def mine(cards: CardSet, games: int, seed: int, bots: str = "greedy") -> Iterator[list[Puzzle]]:
    """Plays short games for two, and yields the puzzles of each."""
    for number in range(games):
        game = Game(2, derive("puzzle", seed, number), cards, _RULES)
        players = [make_bot(bots, derive("bot", seed, number, seat)) for seat in range(2)]
        yield list(_puzzles(game, players))


def _puzzles(game: Game, players: list[Bot]) -> Iterator[Puzzle]:
    """Tries the start of the last turn, and of each turn after which a location closes."""
    turn = None
    while (seat := game.to_move) is not None:
        view = game.view(seat)
        if END in view.legal and turn != (view.round, seat):
            turn = view.round, seat
            closing = [view.locations[site] for site in open_sites(view) if closes_now(view, site)]
            for location in [None] if view.turns_left == 0 else closing:
                if (tight := tightened(game, location)) and (puzzle := puzzle_at(tight, location)):
                    yield puzzle
        game.play(players[seat].choose(view))


def tightened(game: Game, closing: Card | None = None) -> Game | None:
    """The table with the mover's power cut to just less than the obvious line needs, and the cards that
    would draw discarded. None if the line needs no power.

    Bots mostly come to such a turn with so much to spare that there is nothing to find.
    """
    position, tight = game.position(), None
    mover = position["players"][position["turn"]]
    for name in mover["hand"][:]:
        if any(effect.verb in ("draw", "look") for effect in game.cards[name].ability.effects):
            mover["hand"].remove(name)
            position["discard_pile"].append(name)
    for power in range(mover["power"] + 1):
        mover["power"] = power
        table = Game.from_position(position, game.cards, game.rules)
        try:
            if obvious_deficit(_solver(table, closing)) < 0:
                break
        except TooLarge:
            return None
        tight = table
    return tight


def _goal(closing: Card | None) -> dict[str, Any]:
    return {"control": (closing.id,)} if closing else {"win": True}


def _solver(game: Game, closing: Card | None) -> Solver:
    """Skips the exercise's file, which takes longer to write and read than most tables do to reject."""
    position = game.position()
    start = state_from(position, game.cards, game.rules, 0)
    exercise = Exercise(
        id="puzzle", title=Text("", ""), position=position, cards=game.cards, rules=game.rules,
        seat=start.turn, goal=goal_at(Goal(**_goal(closing)), start),
    )  # fmt: skip
    return Solver(exercise, MOST_TABLES)


def spread(puzzles: list[Puzzle], count: int) -> list[Puzzle]:
    """At most `count` of them, from the easiest to the hardest, and half of each kind if there are enough."""
    closings = [puzzle for puzzle in puzzles if puzzle.is_closing]
    endings = [puzzle for puzzle in puzzles if not puzzle.is_closing]
    endings = _evenly(endings, max(count // 2, count - len(closings)))
    return sorted(endings + _evenly(closings, count - len(endings)))


def _evenly(puzzles: list[Puzzle], count: int) -> list[Puzzle]:
    ranked = sorted(puzzles)
    if len(ranked) <= count:
        return ranked
    return [ranked[place * (len(ranked) - 1) // max(1, count - 1)] for place in range(count)]


def puzzle_at(game: Game, closing: Card | None = None) -> Puzzle | None:
    """A puzzle if the mover can force a win, or take the location that is `closing`, though the obvious line
    fails, and with no hidden card.
    """
    solver = _solver(game, closing)
    if _appeal(solver.root.state, solver)[0] > 0:
        return None
    try:
        if not 0 <= obvious_deficit(solver) <= (_MOST_SHORT if closing else _widest_deficit(game.cards)):
            return None
        par = solver.moves_needed(solver.root)
        if par == inf or par < 3 or needs_hidden_card(solver):
            return None
        difficulty = -log2(_chance_of_winning(solver))
        hints = [_both(hint) for hint in _hints(solver)]
    except TooLarge:
        return None
    view = game.view(None)
    mine, theirs = (view.players[(view.turn + step) % game.players].leader for step in (0, 1))
    title, more = _both(Phrase("puzzle.title", card=mine, rival=theirs)), {}
    if closing:
        title = _both(Phrase("puzzle.closing_title", card=mine, location=closing))
        more = {"task": _both(Phrase("puzzle.closing_task", location=closing))}
    data = exercise_data(game.position(), game.cards, game.rules, title, goal=_goal(closing), **more)
    return Puzzle(difficulty, int(par), encode(data | {"par": int(par), "hints": hints}), bool(closing))


def _widest_deficit(cards: CardSet) -> int:
    """A game lost by more than the best card is worth is hardly ever saved, so it is not searched."""
    return max(design.points for design in cards.designs)


def obvious_deficit(solver: Solver) -> int:
    """The points, or tokens at a location, by which the obvious line loses, however its ties are broken.

    It takes whatever widens the lead most at once, or failing that leaves most power. It ends the turn only
    when every other move would narrow the lead.
    """

    @cache
    def lead_after(node: Node) -> int:
        lead = _appeal(node.state, solver)[0]
        if node.is_final:
            return lead
        outcomes = [_resolved(solver, child) for move, child in solver.children(node).items() if move != END]
        best = max((_appeal(outcome.state, solver) for outcome in outcomes), default=None)
        if best is None or best[0] < lead:
            return lead_after(_resolved(solver, solver.after(node, END)))
        return max(lead_after(outcome) for outcome in outcomes if _appeal(outcome.state, solver) == best)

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
    return pick(outcomes, key=lambda outcome: _appeal(outcome.state, solver))


def _appeal(state: State, solver: Solver) -> tuple[int, int]:
    """The lead, in points or at the location to be taken, and the power in hand."""
    seat = solver.seat
    if solver.goal.control:
        return 1 - sum(check.gap for check in solver.goal.checks(state, seat)), state.players[seat].power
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
    if solver.goal.control:
        yield Phrase("puzzle.short", n=obvious_deficit(solver) + 1)
    else:
        yield Phrase("puzzle.obvious", n=obvious_deficit(solver))
        rows = zip(start.locations, start.tokens, node.state.tokens, strict=True)
        changed = [location for location, before, after in rows if before != after]
        yield Phrase("puzzle.where", cards=changed) if changed else Phrase("puzzle.nowhere")
    used = {start.cards[move.target].design for move in mine if move.verb in ("play", "activate")}
    if used:
        yield Phrase("puzzle.with", cards=sorted(used, key=lambda design: design.id))


def _both(phrase: Phrase) -> dict[str, Any]:
    return {lang: clean(phrase.say(lang)) for lang in LANGUAGES}
