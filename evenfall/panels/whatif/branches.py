"""The tree of branches, laid out as one lane each along the game's moves."""

from typing import NamedTuple

from markupsafe import Markup

from ...explore import Branch
from ...explore.tree import LONGEST_NAME, LONGEST_NOTE
from ...i18n import Phrase
from ...parts.browser import Click
from ...parts.panel import Dialog, Panel
from ...parts.part import Part
from .place import Place

_MOST_STOPS, _MOST_ROUND_LABELS = 40, 9


class Lane(NamedTuple):
    """`rise` is how many lanes up its parent is. `stops` are the plies that begin a turn, and whose."""

    branch: Branch
    label: str | Phrase
    depth: int
    rise: int
    stops: list[tuple[int, int]]


class Branches(Part):
    styles = ("branches.css",)

    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place
        self.tree_id = ""  # tells this tree's half-typed notes from another's

    @property
    def _draft(self) -> str:
        return f"branch.{self.tree_id}.{self._place.branch.id}"

    def do_describe(self, click: Click) -> None:
        branch, label = self._place.branch, self._place.label(self._place.branch)
        values = {"longest_name": LONGEST_NAME, "longest_note": LONGEST_NOTE, "draft": self._draft}
        self.panel.dialog = Dialog(
            Phrase("whatif.branch.describe"),
            lambda: self.render("describe.html.j2", branch=branch, label=label, **values),
        )

    def do_name(self, click: Click) -> None:
        self._place.branch.note = click.fields.get("note", "").replace("\r\n", "\n")
        self._place.branch.name = click.fields.get("name", "")
        self.panel.dialog = None
        self.panel.browser.forget_draft(self._draft)
        self._place.changed()

    def do_delete(self, click: Click) -> None:
        place, branch = self._place, self._place.branch
        children = len(place.tree.children(branch))
        question = Phrase("whatif.branch.delete_question", name=place.label(branch), n=children)
        title, yes = Phrase("whatif.branch.delete_title"), Phrase("whatif.branch.delete")
        self.panel.confirm(title, question, yes, act="prune", arg=branch.id)

    def do_prune(self, click: Click) -> None:
        place, branch, self.panel.dialog = self._place, self._place.branch, None
        if click.arg == str(branch.id):
            place.tree.delete(branch)
            place.browse(branch.parent or place.tree.root, branch.fork)
            place.changed()

    def html(self) -> Markup:
        place = self._place
        longest = max(place.tree.branches, key=lambda branch: branch.end)
        firsts = {spot.state.round: at for at, spot in reversed(list(enumerate(longest.spots)))}
        return self.render(
            "branches.html.j2",
            lanes=self._lanes(),
            room=place.lanes,
            rounds=sorted(firsts.items())[:: len(firsts) // _MOST_ROUND_LABELS + 1],
            branch=place.branch,
            current=place.branch,
            cursor=place.branch.owner(place.ply),
            ply=place.ply,
            sight=place.sight,
            seats=place.seats,
            next_move=place.next_move and place.words(place.next_move),
            along=lambda at: f"{100 * at / max(longest.end, 8):.2f}%",
        )

    def _lanes(self) -> list[Lane]:
        import networkx

        graph, root = self._place.tree.graph, self._place.tree.root.id
        order = list(networkx.dfs_preorder_nodes(graph, root))
        depths = networkx.shortest_path_length(graph, root)
        lanes = []
        for row, number in enumerate(order):
            branch = graph.nodes[number]["branch"]
            rise = row - order.index(branch.parent.id) if branch.parent else 0
            lanes.append(Lane(branch, self._place.label(branch), int(depths[number]), rise, _stops(branch)))
        return lanes


def _stops(branch: Branch) -> list[tuple[int, int]]:
    spots = branch.spots
    starts = [
        (at, spots[at].state.turn)
        for at in range(branch.fork + (branch.parent is not None), branch.end)
        if at == 0 or spots[at].clock[0] > spots[at - 1].clock[0]
    ]
    return starts[:: len(starts) // _MOST_STOPS + 1]
