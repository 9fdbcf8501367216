"""Search on top of the network: its best few moves are each played on for a round, on the same deals."""

from math import fsum, sqrt

from threadpoolctl import ThreadpoolController

from ...engine import Move, State, View, apply, totals, winners
from ...engine.lookup import turn_number
from ...engine.view import any_table
from .brain import Brain
from .options import worth_trying
from .reading import Reader

_MOST_CANDIDATES, _WORTH_A_LOOK = 5, 0.3  # the second is a lead, in the set's unit
_DEALS_AT_ONCE, _MOST_DEALS = 4, 48
_NETWORK_ERROR = 0.1  # by how much its difference between two moves is usually wrong
_WIN = 1.5  # what a sure win adds to a lead
_COST_OF_AN_OPTION = 3  # in simulated moves of `greedy`
_THREADS = ThreadpoolController()


class LookAhead:
    def __init__(self, brain: Brain, view: View, seed: int) -> None:
        self._brain, self._view, self._seed = brain, view, seed
        self._spent = 0

    def best(self, budget: int) -> Move:
        # NumPy's other threads only spin on batches this small, which doubles the CPU time or worse.
        with _THREADS.limit(limits=1):
            return self._race(budget)

    def _race(self, budget: int) -> Move:
        (favourite, best), *others = self._candidates()
        self._expected = {move: lead - best for move, lead in others}
        self._gains: dict[Move, list[float]] = {move: [] for move in self._expected}
        rivals, deals, cost = list(self._gains), 0, 0
        while rivals and deals < _MOST_DEALS and self._spent + cost <= budget:
            before, moves = self._spent, [favourite, *rivals]
            tables = [self._view.sample(self._seed + deals + deal) for deal in range(_DEALS_AT_ONCE)]
            worths = self._worths([_after(table, move) for table in tables for move in moves], budget)
            if not worths:
                break
            for first in range(0, len(worths), len(moves)):
                for place, move in enumerate(rivals, start=1):
                    self._gains[move].append(worths[first + place] - worths[first])
            deals, cost = deals + _DEALS_AT_ONCE, self._spent - before
            rivals = self._still_in(rivals)
            if len(rivals) == 1 and (belief := self._belief(rivals[0]))[0] > 2 * belief[1]:
                break
        chosen = max(rivals, key=lambda move: self._belief(move)[0], default=favourite)
        return chosen if chosen != favourite and self._belief(chosen)[0] > 0 else favourite

    def _candidates(self) -> list[tuple[Move, float]]:
        moves = self._brain.options(self._view)
        leads = self._brain.leads_after(any_table(self._view), moves)
        ranked = sorted(zip(moves, leads, strict=True), key=lambda pair: -pair[1])[:_MOST_CANDIDATES]
        return [(move, lead) for move, lead in ranked if lead >= max(leads) - _WORTH_A_LOOK]

    def _belief(self, move: Move) -> tuple[float, float]:
        """The gain over the favourite and its error. With noisy deals, the network counts for more."""
        gains = self._gains[move]
        if not gains:
            return self._expected[move], _NETWORK_ERROR
        mean = fsum(gains) / len(gains)
        noise = fsum([(gain - mean) * (gain - mean) for gain in gains]) / (len(gains) - 1) / len(gains)
        trust = _NETWORK_ERROR * _NETWORK_ERROR / (_NETWORK_ERROR * _NETWORK_ERROR + noise)
        return trust * mean + (1 - trust) * self._expected[move], sqrt(trust * noise)

    def _still_in(self, rivals: list[Move]) -> list[Move]:
        """Not those that are clearly worse, or that only make the same moves in another order."""
        beliefs = {move: self._belief(move) for move in rivals}
        floor = max([gain - error for gain, error in beliefs.values()])
        return [
            move
            for move, (gain, error) in beliefs.items()
            if gain + 1.5 * error > 0 and gain + error >= floor
        ]

    def _worths(self, tables: list[State], budget: int) -> list[float]:
        """Plays all the tables on side by side, to this seat's next turn. Empty if the budget runs out."""
        view = self._view
        network, layout = self._brain.ready_for(view.cards)
        horizon = turn_number(view) + len(view.players)

        def goes_on(state: State) -> bool:
            return bool(state.legal) and (turn_number(state) < horizon or state.turns_left is not None)

        while going := [place for place, state in enumerate(tables) if goes_on(state)]:
            if self._spent > 2 * budget:
                return []
            rows, sure, choices = bytearray(), list[float](), []
            for place in going:
                state = tables[place]
                if len(moves := worth_trying(layout, state)) == 1:
                    apply(state, moves[0])
                else:
                    choices.append((place, Reader(layout, state, state.actor).after(moves, rows, sure)))
            self._spent += len(going) + _COST_OF_AN_OPTION * len(sure)
            leads, first = network.judge(rows, sure).tolist() if sure else [], 0
            for place, options in choices:
                offered = leads[first : first + len(options)]
                tables[place], first = options[offered.index(max(offered))], first + len(options)
        return [self._worth(state, layout.unit) for state in tables]

    def _worth(self, state: State, unit: float) -> float:
        seat, seats = self._view.actor, len(state.players)
        if state.legal:
            outlook = self._brain.outlook(state)
            leads = outlook.leads()
            lead = (seats * leads[seat] - fsum(leads)) / seats
            return lead + _WIN * outlook.chances()[seat]
        points, best = totals(state), winners(state)
        return (seats * points[seat] - sum(points)) / (seats - 1) / unit + _WIN * (seat in best) / len(best)


def _after(table: State, move: Move) -> State:
    state = table.copy()
    apply(state, move)
    return state
