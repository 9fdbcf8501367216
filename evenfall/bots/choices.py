"""Rates the choices inside a move: one token or one card."""

from collections.abc import Callable
from typing import Final

from ..engine import Move
from .judge import Judge
from .outlook import WIDEST

Moves = tuple[Move, ...]


def _discards(judge: Judge, moves: Moves) -> list[float]:
    losses = judge.outlook.losses(judge.me.power)
    return [-losses[move.target] for move in moves]


def _stations(judge: Judge, moves: Moves) -> list[float]:
    step, ground = judge.table.step, judge.ground()
    assert step is not None and step.source is not None
    ability = step.source.ability
    reach = min(WIDEST, sum([effect.amount for effect in ability.play if effect.here])) or 2
    sites = [ground.sites[move.target] for move in moves]
    if any(effect.here and effect.verb == "remove" for effect in ability.effects):
        guards = judge.guards()
        return [ground.adding[site][reach] / 2 + ground.removing(site, reach, guards) for site in sites]
    return [ground.adding[site][reach] for site in sites]


def _placements(judge: Judge, moves: Moves) -> list[float]:
    ground, reach = judge.ground(), min(judge.table.left, WIDEST)
    return [ground.adding[ground.sites[move.target]][reach] for move in moves]


def _removals(judge: Judge, moves: Moves) -> list[float]:
    ground, table, ratings = judge.ground(), judge.table, []
    for move in moves:
        victim = int(move.extra)
        # Between equal targets the next to play suffers, so that no seat is picked on.
        order = (victim - table.actor) % len(table.players)
        ratings.append(ground.cutting(ground.sites[move.target], victim, table.left) - order * 1e-6)
    return ratings


def _shifts(judge: Judge, moves: Moves) -> list[float]:
    ground, reach = judge.ground(), min(judge.table.left, WIDEST)
    sites, adding, losing = ground.sites, ground.adding, ground.losing
    return [adding[sites[move.extra]][reach] - losing[sites[move.target]] for move in moves]


def _recalls(judge: Judge, moves: Moves) -> list[float]:
    ground = judge.ground()
    return [-ground.losing[ground.sites[move.target]] for move in moves]


def _readyings(judge: Judge, moves: Moves) -> list[float]:
    return [judge.outlook.activations[move.target] for move in moves]


RATE_CHOICES: Final[dict[str, Callable[[Judge, Moves], list[float]]]] = {
    "discard": _discards,
    "station": _stations,
    "place": _placements,
    "remove": _removals,
    "move": _shifts,
    "recall": _recalls,
    "ready": _readyings,
}
