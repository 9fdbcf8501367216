"""OpenSpiel's ISMCTS as one of our bots, for the ladder."""

import random
import time

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from evenfall.adapters.openspiel import EvenfallState, make_game
from evenfall.adapters.rewards import shares
from evenfall.engine import Move, View, apply, winners

EXPLORATION = 0.7  # the usual constant for rewards from 0 to 1
FEWEST_SIMULATIONS = 2  # the first only makes the root


class QuickRollouts(mcts.RandomRolloutEvaluator):
    """OpenSpiel's random rollouts, made on the engine itself, so that the adapter does not eat the time."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self._chance = chance

    def evaluate(self, state: EvenfallState) -> list[float]:
        table = state._dealt().state.copy()
        while table.legal:
            apply(table, self._chance.choice(table.legal))
        return shares(winners(table), len(table.players))


class Ismcts:
    """It averages `seconds` of CPU time a choice: what one choice overspends, the next ones save."""

    def __init__(self, seed: int | None, seconds: float, table: View) -> None:
        self._chance = random.Random(seed)
        self._seconds, self._saved = seconds, 0.0
        self._simulation_seconds = 0.005
        self._game = make_game(len(table.players), table.cards, table.rules)

    def choose(self, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        started = time.process_time()
        self._saved += self._seconds
        simulations = max(FEWEST_SIMULATIONS, round(self._saved / self._simulation_seconds))
        bot = ismcts.ISMCTSBot(
            self._game,
            QuickRollouts(self._chance),
            EXPLORATION,
            simulations,
            random_state=np.random.RandomState(self._chance.getrandbits(32)),
        )
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, self._chance.random))
        state = self._game.state_from_view(view)
        move = Move(state.action_to_string(bot.step(state)))
        spent = time.process_time() - started
        self._saved -= spent
        self._simulation_seconds = max(spent / simulations, 1e-5)
        return move
