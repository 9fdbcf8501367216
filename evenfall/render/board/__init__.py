"""The table as one player sees it."""

from typing import NamedTuple

from markupsafe import Markup

from ...engine import Card, Cost, PlayerView, View
from ...engine.foresight import free_gains
from ...engine.refusals import choice_prompt
from ...engine.state import REACTION
from ...i18n import Phrase
from ...text import clauses, cost_phrase, event_phrase
from ..cards import card_face, emblem
from ..markup import render
from ..scene import Scene
from . import remarks
from .targets import Target, Targets

__all__ = ["BOARD_CSS", "Scene", "board_html", "stacks_of"]

BOARD_CSS = "static/board.css"


class Stack(NamedTuple):
    """Copies of one design in a play area, at one station."""

    cards: list[Card]
    ready: int
    station: Card | None


class Site(NamedTuple):
    """An open location, with what a click on it would do."""

    card: Card
    tokens: tuple[int, ...]
    sides: tuple[int, ...]
    remarks: list[Phrase]
    owner: int | None
    units: list[tuple[int, Card]]
    fee: Cost
    to_lead: int | None
    target: Target


def board_html(scene: Scene, aside: str = "", bar: str | None = None) -> Markup:
    """`aside` goes under the scores, and `bar` replaces the prompt and its buttons. Both must be `Markup`."""
    view = scene.view
    targets = Targets(scene)
    seats = range(len(view.players))
    first = 0 if view.seat is None else view.seat + 1
    return render(
        "board/board.html.j2",
        scene.lang,
        scene=scene,
        view=view,
        rivals=[seat for seat in (*seats[first:], *seats[:first]) if seat != view.seat],
        sites=[card and _site(scene, index, card, targets) for index, card in enumerate(view.locations)],
        stacks=[stacks_of(player, view.locations, view) for player in view.players],
        targets=targets,
        remarks=remarks,
        prompt=_prompt(scene),
        cause=_cause(scene),
        gains=free_gains(view) if scene.legal else [],
        scores=view.scores(),
        aside=aside,
        bar=bar,
        face=card_face,
        emblem=emblem,
        clauses=clauses,
        cost_phrase=cost_phrase,
    )


def stacks_of(
    player: PlayerView, locations: tuple[Card | None, ...], view: View | None = None
) -> list[Stack]:
    """Cards that can be used come first. With the `view`, copies with unlike counters are kept apart."""
    stations = {unit: locations[site] for unit, site in player.stations}
    groups: dict[tuple[str, Card | None, object], list[Card]] = {}
    for card in sorted(player.in_play, key=lambda card: not (card.ability.activate or card.ability.react)):
        marks = view and (view.counters(card), bool(view.marks.used & card.bit))
        groups.setdefault((card.design.id, stations.get(card), marks), []).append(card)
    return [
        Stack(cards, sum(not player.is_exhausted(card) for card in cards), station)
        for (_, station, _), cards in groups.items()
    ]


def _site(scene: Scene, index: int, card: Card, targets: Targets) -> Site:
    view, tokens = scene.view, scene.view.tokens[index]
    units = [
        (seat, unit)
        for seat, player in enumerate(view.players)
        for unit, at in player.stations
        if at == index
    ]
    fee, to_lead = card.design.cost, None
    if view.seat is not None:
        fee = Cost(view.players[view.seat].price(card), card.card_cost)
        to_lead = None if view.is_closed(index) else view.to_lead(index, view.seat)
    return Site(
        card,
        tokens,
        view.sides(index),
        remarks.about_site(view, index),
        view.holder(index),
        units,
        fee,
        to_lead,
        targets.location(card),
    )


def _cause(scene: Scene) -> Phrase | None:
    """What a chance to react is about."""
    if scene.event and scene.legal and scene.view.phase == REACTION and not scene.choosing:
        return event_phrase(scene.event, scene.names, scene.view.seat)
    return None


def _prompt(scene: Scene) -> Phrase:
    view = scene.view
    if view.is_over:
        return Phrase("log.over")
    if view.seat != view.actor:
        return Phrase("board.prompt.waiting", name=scene.names[view.actor])
    if view.step:
        return choice_prompt(view.step, view.left)
    if view.phase == REACTION:
        return Phrase(
            "board.prompt.react" if len(view.legal) > 1 else "board.prompt.only_pass",
            name=scene.names[view.turn],
        )
    if len(view.legal) == 1:
        return Phrase("board.prompt.nothing_left")
    return Phrase("board.prompt.last_turn" if view.is_last_turn else "board.prompt.main")
