"""Evenfall as a PettingZoo AEC environment."""

from typing import Any, ClassVar

import numpy as np

from ..engine import CardSet, Move, Rules, View
from ..engine.chance import derive
from ..errors import excerpt, fault
from ..game import Game
from .actions import Actions
from .extras import needing
from .observations import Observations, Vector, describe
from .rewards import shares

with needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["EvenfallEnv"]


class EvenfallEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1`, … by seat. A refused action raises, and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "evenfall_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        cards: CardSet | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise fault("input.one_of", what="render_mode", value=excerpt(render_mode), words=modes)
        self.render_mode = render_mode
        self.game = Game(players, None, cards, rules)
        shape = self.game.cards, self.game.players, len(self.game.view(None).locations)
        self._actions, self._observations = Actions(*shape), Observations(*shape)
        self._next_seed: int | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._begin()

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(self._observations.low, self._observations.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (len(self._actions),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `Game` does, and also decides the deals of the resets that follow without one."""
        seed = self._next_seed if seed is None else seed
        self.game = Game(self.game.players, seed, self.game.cards, self.game.rules)
        self._next_seed = None if seed is None else derive("next episode", seed)
        self._begin()

    def _begin(self) -> None:
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.to_move or 0]
        self._skip_agent_selection = None

    def step(self, action: int | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        self.game.play(self.move_of(action))
        if (seat := self.game.to_move) is not None:
            self.agent_selection = self.possible_agents[seat]
        else:
            self.rewards = dict(zip(self.agents, shares(self.game.winners(), self.game.players), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = np.zeros(len(self._actions), np.int8)
        mask[self._actions.legal(view)] = 1
        return {"observation": self._observations.vector(view), "action_mask": mask}

    def view(self, agent: str) -> View:
        return self.game.view(self.possible_agents.index(agent))

    def parts(self, observation: Vector) -> dict[str, Vector]:
        """An observation's vector, cut into its named parts."""
        return self._observations.parts(observation)

    def action_of(self, move: str) -> int:
        """The number of a move that is legal now."""
        if refusal := self.game.why_not(move):
            raise refusal
        return self._actions.number(Move(" ".join(move.split())), self.game.view(None))

    def move_of(self, action: object) -> Move:
        """What an action stands for now."""
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        return self._actions.move(action, self.game.view(None))

    def render(self) -> str | None:
        """The table as an onlooker sees it: printed in `human` mode, and otherwise returned."""
        text = describe(self.game.view(None))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
