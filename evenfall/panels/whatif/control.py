"""The control map of a branch, the graph of who contests which location, and the cheapest swings."""

from statistics import fmean

from markupsafe import Markup

from ...explore import control_graph
from ...parts.panel import Panel
from ...parts.part import Part
from ...render import emblem
from ...render.control import CONTROL_CSS, Turn, control_map_html
from ...text import cost_phrase
from .place import Place

_MOST_SWINGS = 8


class ControlTab(Part):
    styles = (CONTROL_CSS, "control.css")

    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place

    def html(self) -> Markup:
        place, spots = self._place, self._place.branch.spots
        graph, view = control_graph(place.spot), place.spot.view(None)
        ends = [ply for ply in range(len(spots) - 1) if spots[ply].clock[0] < spots[ply + 1].clock[0]]
        turns = [Turn(ply, spots[ply].view(None)) for ply in (*ends, len(spots) - 1)]

        def pull(location: str) -> float:
            """Each location lies near those who have most tokens on it, so that few lines cross."""
            edges = graph[location]
            weights = [edge["tokens"] for edge in edges.values()]
            return fmean(map(int, edges), weights) if edges else len(place.seats)

        now = Turn(place.ply, view)
        return control_map_html(turns, place.seats, self.panel.lang, now, can_seek=True) + self.render(
            "control.html.j2",
            graph=graph,
            view=view,
            seats=place.seats,
            locations=sorted(filter(None, view.locations), key=lambda card: pull(card.id)),
            swings=[] if view.is_over else graph.graph["swings"][:_MOST_SWINGS],
            emblem=emblem,
            cost_phrase=cost_phrase,
        )
