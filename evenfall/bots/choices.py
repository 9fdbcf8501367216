"""Rates the choices inside a move: one token or one card."""

from collections.abc import Callable
from typing import Final

from ..engine import DONE, Card, Move
from ..engine.ability import Choice, effects_in, is_plain
from ..engine.steps import Step
from .pricer import Pricer
from .prices import WIDEST

Moves = tuple[Move, ...]


def _discards(pricer: Pricer, moves: Moves) -> list[float]:
    losses = pricer.prices.losses(pricer.me.power)
    return [-losses[move.target] for move in moves]


def _stations(pricer: Pricer, moves: Moves) -> list[float]:
    step, token_prices = pricer.table.step, pricer.token_prices()
    assert step is not None and step.source is not None
    ability = step.source.ability
    reach = min(WIDEST, sum([effect.amount for effect in effects_in(ability.play) if effect.here])) or 2
    sites = [token_prices.sites[move.target] for move in moves]
    if any(effect.here and effect.verb == "remove" for effect in ability.effects):
        guards = pricer.guards()
        return [
            token_prices.adding[site][reach] / 2 + token_prices.removing(site, reach, guards)
            for site in sites
        ]
    return [token_prices.adding[site][reach] for site in sites]


def _placements(pricer: Pricer, moves: Moves) -> list[float]:
    token_prices, reach = pricer.token_prices(), min(pricer.table.left, WIDEST)
    return [token_prices.adding[token_prices.sites[move.target]][reach] for move in moves]


def _removals(pricer: Pricer, moves: Moves) -> list[float]:
    token_prices, table, ratings = pricer.token_prices(), pricer.table, []
    for move in moves:
        victim = int(move.extra)
        # Between equal targets the next to play suffers, so that no seat is picked on.
        order = (victim - table.actor) % len(table.players)
        ratings.append(
            token_prices.cutting(token_prices.sites[move.target], victim, table.left) - order * 1e-6
        )
    return ratings


def _shifts(pricer: Pricer, moves: Moves) -> list[float]:
    token_prices, reach = pricer.token_prices(), min(pricer.table.left, WIDEST)
    sites, adding, losing = token_prices.sites, token_prices.adding, token_prices.losing
    return [adding[sites[move.extra]][reach] - losing[sites[move.target]] for move in moves]


def _recalls(pricer: Pricer, moves: Moves) -> list[float]:
    token_prices = pricer.token_prices()
    return [-token_prices.losing[token_prices.sites[move.target]] for move in moves]


def _readyings(pricer: Pricer, moves: Moves) -> list[float]:
    return [pricer.prices.activations[move.target] for move in moves]


_PRICED: Final[dict[str, Callable[[Pricer, Moves], list[float]]]] = {
    "discard": _discards,
    "station": _stations,
    "place": _placements,
    "remove": _removals,
    "move": _shifts,
    "recall": _recalls,
    "ready": _readyings,
}


def rate_choices(pricer: Pricer, step: Step, moves: Moves) -> list[float]:
    """A pick that has a price is rated by it. Any other is tried, and so is one that more may depend on."""
    priced, source = _PRICED.get(moves[0].verb), step.source
    if not step.is_plain and source is not None and source.id in pricer.book.priced:
        if isinstance(step.data, Choice):
            return [pricer.branch(option, source, 0, True) for option in step.data.options]
        if step.op == "steal":
            return [float(pricer.table.players[int(move.target)].power) for move in moves]
        if priced is not None:
            return priced(pricer, moves)
    is_station = step.op == "station" and source is not None and not _stands_plainly(source)
    if priced is not None and step.is_plain and not is_station:
        return priced(pricer, moves)
    trial = pricer.trial()
    outcomes = [trial.outcome(move) for move in moves]
    least = outcomes[-1] if moves[-1] == DONE else min(outcomes)
    if priced is None or moves[-1] == DONE:
        return [outcome - least for outcome in outcomes]
    return [
        outcome - least + price / 10 for outcome, price in zip(outcomes, priced(pricer, moves), strict=True)
    ]


def _stands_plainly(unit: Card) -> bool:
    return is_plain(unit.ability.play) and not unit.modifiers and not unit.has_scores
