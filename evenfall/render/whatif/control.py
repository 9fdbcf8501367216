"""The graph of who contests which location."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from ...explore import control_graph
from ...explore.spot import Spot
from ...match import Seat
from ...text import cost_phrase
from ..cards import emblem
from ..markup import render

_MOST_SWINGS = 8


def control_html(spot: Spot, seats: Sequence[Seat], lang: str) -> Markup:
    graph, view = control_graph(spot), spot.view(None)

    def pull(location: str) -> float:
        """Each location lies near those who have most tokens on it, so that few lines cross."""
        edges = graph[location]
        weights = [edge["tokens"] for edge in edges.values()]
        return fmean(map(int, edges), weights) if edges else len(seats)

    locations = sorted((card for card in view.locations if card), key=lambda card: pull(card.id))
    return render(
        "whatif/control.html.j2",
        lang,
        graph=graph,
        view=view,
        seats=seats,
        locations=locations,
        swings=[] if view.is_over else graph.graph["swings"][:_MOST_SWINGS],
        emblem=emblem,
        cost_phrase=cost_phrase,
    )
