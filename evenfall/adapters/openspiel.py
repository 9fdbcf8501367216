"""Evenfall as an OpenSpiel game. Importing this registers it as `evenfall`."""

import zlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from .. import engine
from ..cards import load_cards, parse_cards, shipped_cards
from ..cards.export import clean_table, csv_text
from ..engine import CardSet, Move, Rules, View, view_of
from ..engine.refusals import explain
from ..engine.rules import AS_WRITTEN, FEWEST_PLAYERS, MAY_BE_NONE, MOST_PLAYERS
from ..errors import fault, whole_number
from ..game import Game
from ..i18n import Phrase
from .actions import Actions
from .episode import Episode
from .extras import needing
from .observations import Observations, describe, ids
from .rewards import shares

with needing("openspiel"):
    import pyspiel

__all__ = ["EvenfallGame", "EvenfallState", "make_game"]

_SEED_BYTES, _BYTE = 6, 256
_NO_LIMIT = -1  # a parameter cannot be None
_MOST_MOVES = 10_000_000  # OpenSpiel wants a bound on a game's length
_PACKED = "packed:"


def _parameters(rules: Rules) -> dict[str, Any]:
    return {name: _NO_LIMIT if value is None else value for name, value in asdict(rules).items()}


_DEFAULTS = {"players": FEWEST_PLAYERS, "cards": "", **_parameters(AS_WRITTEN)}
_TYPE = pyspiel.GameType(
    short_name="evenfall",
    long_name="Evenfall",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MOST_PLAYERS,
    min_num_players=FEWEST_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def make_game(players: int = 2, cards: CardSet | None = None, rules: Rules | None = None) -> "EvenfallGame":
    """The cards travel inside the game's parameters, so that it can be serialised without their sheet."""
    checked = Game(players, 0, cards, rules)
    sheet = "" if cards is None else _PACKED + zlib.compress(csv_text(clean_table(cards)).encode()).hex()
    return EvenfallGame({"players": checked.players, "cards": sheet, **_parameters(checked.rules)})


def _cards(parameter: str) -> CardSet:
    if parameter.startswith(_PACKED):
        return parse_cards(zlib.decompress(bytes.fromhex(parameter.removeprefix(_PACKED))))
    return load_cards(parameter) if parameter else shipped_cards()


class EvenfallGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = _DEFAULTS | (params or {})
        house = {name: value for name, value in given.items() if name not in ("players", "cards")}
        house |= {name: None for name in MAY_BE_NONE if house[name] == _NO_LIMIT}
        self.cards, self.rules = _cards(given["cards"]), Rules.from_mapping(house)
        table = Game(given["players"], 0, self.cards, self.rules).view(None)
        shape = self.cards, len(table.players), len(table.locations)
        self._actions, self._observations = Actions(*shape), Observations(*shape)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self._actions),
            max_chance_outcomes=_BYTE,
            num_players=len(table.players),
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=_MOST_MOVES,
        )
        super().__init__(_TYPE, info, given)

    def __reduce__(self) -> tuple[type["EvenfallGame"], tuple[dict[str, Any]]]:
        """OpenSpiel's own pickling would lose the fields above."""
        return EvenfallGame, (self.get_parameters(),)

    def new_initial_state(self) -> "EvenfallState":
        return EvenfallState(self)

    def state_from_view(self, view: View, seed: int = 0) -> "EvenfallState":
        """A state that fits a view, with the hidden cards dealt by `seed`. It has no past."""
        if (view.cards, view.rules, len(view.players)) != (self.cards, self.rules, self.num_players()):
            raise fault("adapters.other_game")
        return EvenfallState(self, Episode(view.sample(seed)))

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise fault("adapters.observer")
        return _Observer(self._observations, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class EvenfallState(pyspiel.State):  # type: ignore[misc]
    """Chance first picks the six bytes of a seed, which decides the deal and every reshuffle."""

    def __init__(self, game: EvenfallGame, episode: Episode | None = None) -> None:
        super().__init__(game)
        self._seed = b""
        self._episode = episode

    def current_player(self) -> int:
        if self._episode is None:
            return int(pyspiel.PlayerId.CHANCE)
        seat = self._episode.state.to_move
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else seat

    def is_terminal(self) -> bool:
        return self._episode is not None and self._episode.state.to_move is None

    def returns(self) -> list[float]:
        seats = self.num_players()
        return shares(engine.winners(self._dealt().state), seats) if self.is_terminal() else [0.0] * seats

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / _BYTE) for byte in range(_BYTE)]

    def view(self, player: int | None) -> View:
        seat = (
            None if player is None else whole_number(player, Phrase("input.seat"), 0, self.num_players() - 1)
        )
        return view_of(self._dealt().state, seat)

    def action_of(self, move: str) -> int:
        """The number of a move that is legal now."""
        state, notation = self._dealt().state, " ".join(move.split())
        if notation not in state.legal:
            raise explain(state, notation)
        return self._actions().number(Move(notation), state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "EvenfallState":
        episode = self._episode and self._episode.resampled(player, int(sampler() * _BYTE**_SEED_BYTES))
        return EvenfallState(self.get_game(), episode)

    def _legal_actions(self, player: int) -> list[int]:
        return self._actions().legal(self._dealt().state)

    def _apply_action(self, action: int) -> None:
        if self._episode:
            self._episode.play(self._actions().move(action, self._episode.state))
            return
        self._seed += bytes([whole_number(action, Phrase("adapters.action"), 0, _BYTE - 1)])
        if len(self._seed) == _SEED_BYTES:
            game = self.get_game()
            state = engine.deal(self.num_players(), int.from_bytes(self._seed), game.cards, game.rules)
            engine.start(state)
            self._episode = Episode(state)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        return str(self._actions().move(action, self._dealt().state))

    def _actions(self) -> Actions:
        game: EvenfallGame = self.get_game()
        return game._actions

    def _dealt(self) -> Episode:
        if self._episode is None:
            raise fault("adapters.not_dealt")
        return self._episode

    def __str__(self) -> str:
        """The referee's table, secrets included."""
        if self._episode is None:
            return f"seed so far: {self._seed.hex()}"
        state = self._episode.state
        hands = [f"hand of seat {seat}: {ids(player.hand)}" for seat, player in enumerate(state.players)]
        hidden = [f"draw pile: {ids(reversed(state.pile))}", f"face down: {ids(state.face_down)}"]
        return "\n".join([describe(self.view(None)), *hands, *hidden])


class _Observer:
    """With perfect recall there is a string, and no tensor."""

    def __init__(self, observations: Observations, kind: Any) -> None:
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise fault("adapters.observer")
        self._observations, self._recalls = observations, kind.perfect_recall
        self.tensor = None if self._recalls else np.zeros_like(observations.low)
        self.dict = {} if self.tensor is None else observations.parts(self.tensor)

    def set_from(self, state: EvenfallState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._observations.vector(state.view(player)) if state._episode else 0

    def string_from(self, state: EvenfallState, player: int) -> str:
        if state._episode is None:
            return f"seat {player}, before the deal"
        return state._episode.recollection(player) if self._recalls else describe(state.view(player))


pyspiel.register_game(_TYPE, EvenfallGame)
