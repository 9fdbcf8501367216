"""Plays a table out. A future's number fixes its cards and how it is played.

Work is counted in simulated moves, never in seconds, so that the same seed gives the same result anywhere.
"""

from collections.abc import Generator, Sequence
from random import Random
from typing import NamedTuple

from ..bots import Entrant, LearnedBot
from ..bots.effort import move_cost
from ..bots.greedy import best_move
from ..bots.prices import price_book_for
from ..bots.styles import BALANCED, BUILDER, CONQUEROR
from ..engine import END, Move, State, View, apply, view_of, winners
from ..engine.chance import derive
from ..engine.position import position_of
from ..engine.reckoning import holders
from ..engine.scoring import totals
from ..errors import BotError
from ..game import Game
from ..i18n import Phrase
from .spot import Knower, Spot

# Each turn is played in one of these styles, by lot. So futures differ even for one who knows every card.
STYLES = {"greedy": BALANCED, "builder": BUILDER, "conqueror": CONQUEROR}
_MOVES_A_STEP = 50
# A judge's moves differ by lot too: chance adds up to this much to the lead after each.
_WHIM = 0.1
_JUDGE_COST = 2  # simulated moves, for each option that it tries
# Weighing this many options, or dealing this many cards, is as much work as one more move.
_OPTIONS_A_MOVE, _CARDS_A_MOVE = 12, 12


class Outcome(NamedTuple):
    """`wins` and `totals` are by seat, and a shared win is split. `owners` is by location.

    `cost` is in simulated moves. A future that was appraised before the end has no `totals` or `owners`.
    """

    wins: tuple[float, ...]
    totals: tuple[int, ...]
    owners: tuple[int | None, ...]
    cost: int

    def lead(self, seat: int) -> int:
        return self.totals[seat] - max(self.totals[:seat] + self.totals[seat + 1 :])


class Futures:
    """`bots` has one for each seat. Without them, each turn is played in one of `STYLES`.

    But if `is_judged`, the judge's appraisal after a round stands for the result, and in every other future
    it plays that round. A future that `is_short` stops there, judged or not. Once the end is triggered, it
    is always played out.
    """

    def __init__(
        self,
        spot: Spot,
        knower: Knower,
        seed: object,
        judge: LearnedBot,
        is_judged: bool,
        bots: Sequence[Entrant] = (),
        is_short: bool = False,
        horizon: int | None = None,
    ) -> None:
        """`horizon` is the turn of `Spot.clock` at which that round is over."""
        self.spot, self.knower, self.seed, self.bots = spot, knower, seed, bots
        self.judge, self.is_judged, self.is_short = judge, is_judged, is_short
        self.horizon = spot.clock[0] + len(spot.state.players) if horizon is None else horizon

    def play(self, number: int, first: Move | None = None) -> Generator[None, None, Outcome]:
        """In steps: `outcome = yield from futures.play(number)`."""
        key = derive(self.seed, number)
        state = self.spot.deal(self.knower, key)
        seats = [bot.make(derive(key, "bot", seat)) for seat, bot in enumerate(self.bots)]
        books = [price_book_for(state.cards, style) for style in STYLES.values()]
        moves = [first] if first else []
        each = move_cost(state.cards)
        cost, pause = 1 + len(state.cards.deck) // _CARDS_A_MOVE, _MOVES_A_STEP
        if first:
            apply(state, first)
        turn, turns = state.turn, self.spot.clock[0] + (state.turn != self.spot.state.turn)
        book = books[derive(key, state.round, turn) % len(STYLES)]
        # If the judge played them all, chances would count on an endgame as sharp as its own.
        judge_plays = self.is_judged and number % 2 == 0
        whims, wins = Random(key), None
        while legal := state.legal:
            if state.turn != turn:
                turn, turns = state.turn, turns + 1
                is_due = turns >= self.horizon and state.turns_left is None and wins is None
                if is_due and (self.is_judged or self.is_short):
                    wins, cost = self.judge.brain.appraise(state), cost + 2 * len(state.players)
                    if self.is_short:
                        return Outcome(wins, (), (), cost)
                book = books[derive(key, state.round, turn) % len(STYLES)]
            if len(legal) == 1:
                move = legal[0]
            elif seats:
                try:
                    move = seats[state.actor].choose(view_of(state, state.actor))
                except BotError as error:
                    error.in_game(Phrase("own_bot.in_future", number=number), self._game(key, moves))
                    raise
            elif judge_plays and wins is None:
                move, tried = self._judged(state, whims)
                cost += _JUDGE_COST * tried
            else:
                move = best_move(book, state, state.players[state.actor].hand, len(state.pile))
            moves.append(move)
            apply(state, move)
            cost += each * choice_cost(len(legal))
            if seats or cost >= pause:
                pause = cost + _MOVES_A_STEP
                yield None
        return Outcome(wins or win_shares(state), tuple(totals(state)), tuple(holders(state)), cost)

    def _judged(self, state: State, whims: Random) -> tuple[Move, int]:
        """With the number of moves that were tried."""
        moves = self.judge.brain.options(state)
        if len(moves) == 1:
            return moves[0], 0
        leads = [lead + _WHIM * whims.random() for lead in self.judge.brain.leads_after(state, moves)]
        return moves[leads.index(max(leads))], len(moves)

    def _game(self, key: int, moves: list[Move]) -> Game | None:
        """A future as a game, from its first main-phase decision. None if it had not come to one."""
        state, left = self.spot.deal(self.knower, key), moves[::-1]
        while left and END not in state.legal:
            apply(state, left.pop())
        if END not in state.legal:
            return None
        game = Game.from_position(position_of(state), state.cards, state.rules, state.salt)
        while left:
            game.play(left.pop())
        return game


def win_shares(state: State) -> tuple[float, ...]:
    best = winners(state)
    return tuple([(seat in best) / len(best) for seat in range(len(state.players))])


def choice_cost(options: int) -> int:
    return 1 + options // _OPTIONS_A_MOVE


def likely_cost(state: State, is_judged: bool = False, is_short: bool = False) -> int:
    """About how many simulated moves one future takes."""
    turns, players = 1 + _turns_to_go(state), state.players
    # Turns grow longer as cards pile up in play.
    activations = sum([len(player.in_play) for player in players]) // (2 * len(players)) + turns // 10
    moves = turns * (8 + activations) + sum([player.power for player in players])
    options = max(activations, widest_hand(state, len(state.pile)))
    whole = moves * move_cost(state.cards) * choice_cost(options)
    near = turns if turns <= 2 * len(players) else len(players)
    judging = _JUDGE_COST * max(4, options) * moves * near // turns
    return (whole * near // turns if is_short else whole) + judging * is_judged


def _turns_to_go(state: State) -> int:
    """After this one. It is a guess until the end is triggered."""
    if state.turns_left is not None:
        return state.turns_left
    draws = state.rules.draw + price_book_for(state.cards, BALANCED).extra_draws
    return len(state.players) + int(len(state.pile) / draws)


def widest_hand(table: State | View, pile_size: int) -> int:
    """The most cards that anyone may soon have to choose among."""
    return max([player.hand_size for player in table.players]) + min(table.rules.draw, pile_size)


def likeness(view: View, move: Move) -> object:
    """Equal for moves that differ only in which of two like copies of a card they use."""
    card = view.cards.by_id.get(move.target) if view.target in ("", "hand", "in_play", "discards") else None
    if card is None or card.type in ("location", "leader"):
        return str(move)
    standing = [
        (seat, dict(player.stations).get(card), player.is_exhausted(card), view.counters(card))
        for seat, player in enumerate(view.players)
        if card in player.in_play
    ]
    return move.verb, card.design.id, move.extra, bool(view.marks.used & card.bit), *standing


def distinct(view: View, moves: list[Move]) -> list[Move]:
    first: dict[object, Move] = {}
    for move in moves:
        first.setdefault(likeness(view, move), move)
    return list(first.values())
