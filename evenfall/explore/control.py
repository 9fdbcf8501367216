"""Who contests which location, by what margin, and what it would cost to turn one."""

from typing import TYPE_CHECKING, NamedTuple

from ..engine import Card, Cost, View, scores
from ..engine.sites import why_not_come
from .odds import Subject, spot_of

if TYPE_CHECKING:
    import networkx

Node = int | str


class Swing(NamedTuple):
    """A seat takes a location by paying for `tokens`. `points` is what it gains, and its holder loses."""

    seat: int
    location: Card
    holder: int | None
    tokens: int
    cost: Cost
    points: int
    affordable: bool


def control_graph(subject: Subject) -> "networkx.Graph[Node]":
    """Seats and the ids of open locations, joined where a seat has tokens, or cards that count as tokens.

    An edge's `margin` is the seat's tokens less its strongest rival's. `graph["swings"]` is cheapest first.
    """
    from .graphs import Graph

    view = spot_of(subject).view(None)
    graph = Graph(swings=swings_of(view))
    for seat, score in enumerate(view.scores()):
        graph.add_node(seat, bipartite=0, points=score.total)
    for site, location in enumerate(view.locations):
        if location:
            owner, tokens = view.holder(site), view.sides(site)
            graph.add_node(location.id, bipartite=1, points=location.points, controller=owner)
            for seat, count in enumerate(tokens):
                if count:
                    margin = count - max(tokens[:seat] + tokens[seat + 1 :])
                    graph.add_edge(seat, location.id, tokens=count, margin=margin, controls=seat == owner)
    return graph


def swings_of(view: View) -> list[Swing]:
    before, swings = scores(view), []
    for site, (location, tokens) in enumerate(zip(view.locations, view.tokens, strict=True)):
        for seat, player in enumerate(view.players):
            if not location or why_not_come(view, site, seat):
                continue
            need, room = view.to_lead(site, seat), view.room(site, seat)
            if not 0 < need <= player.power + player.reserve or (room is not None and need > room):
                continue
            row = list(view.tokens)
            row[site] = (*tokens[:seat], tokens[seat] + need, *tokens[seat + 1 :])
            after, holder = scores(view._replace(tokens=tuple(row))), view.holder(site)
            points = after[seat].total - before[seat].total
            if holder is not None:
                points += before[holder].total - after[holder].total
            cost = Cost(need * view.placing_power(seat, location), need * location.card_cost)
            left = view.placements_left(seat)
            allowed = left is None or need <= left
            affordable = allowed and cost.power <= player.power and cost.cards <= player.hand_size
            swings.append(Swing(seat, location, holder, need, cost, points, affordable))
    return sorted(swings, key=lambda swing: (sum(swing.cost), -swing.points))
