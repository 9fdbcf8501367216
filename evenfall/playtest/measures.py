"""What is read off each game."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..engine import controller, scores, scoring
from ..engine.reckoning import holder
from .playing import Playthrough
from .rounds import RoundSums
from .tally import Key, Readings, Sums, Tally, summed

# A win, in parts that any number of winners can share exactly.
WIN = 60
SHARE, NUMBER = "share", "number"
WIN_MARGIN = 0.04


class Metric(NamedTuple):
    """A change does not matter if it is under `margin`, or under the `relative` share of the old value."""

    section: str
    unit: str
    margin: float
    relative: float = 0
    bounded: bool = False  # each game's reading lies from 0 to 1
    signed: bool = False  # it is told as more or less than what is fair


WIN_RATE = Metric("wins", SHARE, WIN_MARGIN, bounded=True)
_POINTS = Metric("score", NUMBER, 1, relative=0.05)
METRICS = {
    "rounds": Metric("length", NUMBER, 0.25),
    "decisions": Metric("length", NUMBER, 1, relative=0.05),
    "minutes": Metric("length", NUMBER, 1, relative=0.05),
    "score_cards": _POINTS,
    "score_locations": _POINTS,
    "score_leader": _POINTS,
    "winner_score": _POINTS,
    "winner_cards": Metric("score", SHARE, 0.02),
    "winner_locations": Metric("score", SHARE, 0.02),
    "winner_leader": Metric("score", SHARE, 0.02),
    "last_mover_edge": WIN_RATE._replace(section="race", signed=True),
    "last_move_worth": Metric("race", SHARE, WIN_MARGIN, signed=True),
    "extra_draw_worth": Metric("race", SHARE, WIN_MARGIN, signed=True),
    "winning_margin": Metric("race", NUMBER, 1, relative=0.1),
    "lead_changes": Metric("race", NUMBER, 0.25),
    "comebacks": Metric("race", SHARE, 0.04, bounded=True),
    "shared_wins": Metric("race", SHARE, 0.02, bounded=True),
    "late_tokens": Metric("board", SHARE, 0.04, bounded=True),
    "contested_locations": Metric("board", SHARE, 0.04, bounded=True),
    "tied_locations": Metric("stalls", SHARE, 0.02, bounded=True),
    "idle_turns": Metric("stalls", SHARE, 0.01, bounded=True),
    "broke_players": Metric("stalls", SHARE, 0.02, bounded=True),
}
EXTREMES = ("longest", "shortest", "widest", "swingiest", "comeback", "idlest", "broke")


def win_shares(totals: Sequence[int]) -> list[int]:
    best = max(totals)
    return [WIN // totals.count(best) if total == best else 0 for total in totals]


def readings_of(played: Playthrough, bots: Sequence[str], pace: float) -> dict[Key, tuple[int, int]]:
    """`pace` is the seconds for a decision. A game that was not finished tells only how its turns went."""
    state = played.state
    idle = (played.idle_turns, played.turns)
    if state.to_move is not None:
        return {("metric", "idle_turns"): idle}
    final, seats = scores(state), len(state.players)
    totals = [score.total for score in final]
    wins = win_shares(totals)
    runner_up, best = sorted(totals)[-2:]
    winning = [sum(map(int.__mul__, source, wins)) for source in zip(*final, strict=True)]
    cards, locations, leader = map(sum, zip(*final, strict=True))
    leaders = [
        seat for standing in (*played.standings, totals) if (seat := controller((*standing,))) is not None
    ]
    halfway = played.standings[(len(played.standings) - 1) // 2] if played.standings else totals
    by_drawing, pile = _edge_by_drawing(played, wins)
    metrics = {
        "rounds": (state.round, 1),
        "decisions": (len(played.moves), 1),
        "minutes": (len(played.moves) * round(10 * pace), 600),
        "score_cards": (cards, seats),
        "score_locations": (locations, seats),
        "score_leader": (leader, seats),
        "winner_score": (best, 1),
        "winner_cards": (winning[0], best * WIN),
        "winner_locations": (winning[1], best * WIN),
        "winner_leader": (winning[2], best * WIN),
        "last_mover_edge": (wins[state.turn], WIN),
        "last_move_worth": ((wins[state.turn] - WIN // seats) * pile - by_drawing, WIN * pile),
        "extra_draw_worth": (by_drawing, WIN * pile),
        "winning_margin": (best - runner_up, 1),
        "lead_changes": (sum([old != new for old, new in pairwise(leaders)]), 1),
        "comebacks": (
            sum([win for win, then in zip(wins, halfway, strict=True) if then < max(halfway)]),
            WIN,
        ),
        "shared_wins": (int(best == runner_up), 1),
        "late_tokens": (played.placed_late, played.placed),
        "contested_locations": (sum([mask.bit_count() > 1 for mask in played.visitors]), len(state.tokens)),
        "tied_locations": (
            sum([any(row) and holder(state, site) is None for site, row in enumerate(state.tokens)]),
            len(state.tokens),
        ),
        "idle_turns": idle,
        "broke_players": (len(played.broke), seats),
    }
    readings = {("metric", name): reading for name, reading in metrics.items()}
    for seat, win in enumerate(wins):
        readings["seat", str(seat)] = (win, WIN)
        for key in (("leader", state.players[seat].leader.design.id), ("bot", bots[seat])):
            won, held = readings.get(key, (0, 0))
            readings[key] = (won + win, held + WIN)
    return readings


def _edge_by_drawing(played: Playthrough, wins: list[int]) -> tuple[int, int]:
    """How far above a fair share the takers of the pile's cards won, in all, and how many cards that was.

    The last move goes to whoever takes the last card. Any other card would pick out those who draw much
    just as well, but bring no last move. With equal turns, drawing does not decide who moves last.
    """
    pile = sum(played.taken)
    if played.state.rules.equal_turns or not pile:
        return 0, max(1, pile)
    return sum([(win - WIN // len(wins)) * played.taken[seat] for seat, win in enumerate(wins)]), pile


def _extremes_of(played: Playthrough) -> dict[str, int]:
    totals = scoring.totals(played.state)
    runner_up, best = sorted(totals)[-2:]
    winner = totals.index(best)
    return {
        "longest": len(played.moves),
        "shortest": -len(played.moves),
        "widest": best - runner_up,
        "comeback": max([max(standing) - standing[winner] for standing in played.standings], default=0),
        "idlest": played.idle_turns,
        "broke": len(played.broke),
    }


class Usage:
    """In how many games each design turned up, and in how many of those it was played or placed on."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._used: Counter[str] = Counter()

    def add(self, played: Playthrough) -> None:
        made, state = set(played.moves), played.state
        unseen = set(state.pile) if state.turns_left is None else ()
        cards = [card for hand in played.hands for card in hand]
        cards += [card for card in played.pile if card not in unseen]
        opened = [location for location in state.locations if location]
        self._seen.update({card.design.id for card in cards + opened})
        self._used.update(
            {card.design.id for card in cards if card.play_move in made or card.react_move in made}
            | {location.design.id for location in opened if location.place_move in made}
        )

    def sums(self) -> dict[Key, Sums]:
        # Each reading is 0 or 1 out of 1, so the products are the counts again.
        used = self._used
        return {
            ("used", name): Sums(seen, (used[name], seen), (used[name], used[name], seen))
            for name, seen in self._seen.items()
        }


class Tallier:
    """Measures each game as it ends. Keeping whole games would give the garbage collector much to search."""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._readings: list[Readings] = []
        self._usage = Usage()
        self._rounds = RoundSums()
        self._records: dict[str, tuple[int, int]] = {}
        self._last_movers: Counter[int] = Counter()

    def add(self, number: int, played: Playthrough, bots: Sequence[str]) -> None:
        readings = readings_of(played, bots, self._pace)
        self._readings.append(readings)
        self._usage.add(played)
        if played.state.to_move is not None:
            return
        self._rounds.add(played)
        self._last_movers[played.state.turn] += 1
        extremes = _extremes_of(played)
        extremes["swingiest"] = readings["metric", "lead_changes"][0]
        for name, value in extremes.items():
            if name not in self._records or value > self._records[name][0]:
                self._records[name] = (value, -number)

    def tally(self) -> Tally:
        last = {("last", str(seat)): Sums(games, (), ()) for seat, games in self._last_movers.items()}
        sums = summed(self._readings) | self._usage.sums() | self._rounds.sums() | last
        return Tally(len(self._readings), sums, self._records)
