"""The tree of branches, laid out as one lane each along the game's moves."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...explore import Branch, Tree
from ...explore.spot import Knower
from ...explore.words import branch_label
from ...i18n import Phrase
from ...match import Seat
from ..markup import render

_MOST_STOPS, _MOST_ROUND_LABELS = 40, 9


class Lane(NamedTuple):
    """`rise` is how many lanes up its parent is. `stops` are the moments that begin a turn, and whose."""

    branch: Branch
    label: str | Phrase
    depth: int
    rise: int
    stops: list[tuple[int, int]]


def branches_html(
    tree: Tree, current: Branch, moment: int, knower: Knower, seats: Sequence[Seat], lang: str
) -> Markup:
    import networkx

    graph = tree.graph
    order = list(networkx.dfs_preorder_nodes(graph, tree.root.id))
    depths = networkx.shortest_path_length(graph, tree.root.id)
    names = [seat.label for seat in seats]
    lanes = []
    for row, number in enumerate(order):
        branch = graph.nodes[number]["branch"]
        rise = row - order.index(branch.parent.id) if branch.parent else 0
        lanes.append(
            Lane(branch, branch_label(branch, knower, names), int(depths[number]), rise, _stops(branch))
        )
    longest = max(tree.branches, key=lambda branch: branch.end)
    firsts = {spot.state.round: at for at, spot in reversed(list(enumerate(longest.spots)))}
    rounds = sorted(firsts.items())[:: len(firsts) // _MOST_ROUND_LABELS + 1]
    length = max(longest.end, 8)
    return render(
        "whatif/branches.html.j2",
        lang,
        lanes=lanes,
        rounds=rounds,
        current=current,
        cursor=current.owner(moment),
        moment=moment,
        seats=seats,
        along=lambda at: f"{100 * at / length:.2f}%",
    )


def _stops(branch: Branch) -> list[tuple[int, int]]:
    spots = branch.spots
    starts = [
        (at, spots[at].state.turn)
        for at in range(branch.fork + (branch.parent is not None), branch.end)
        if at == 0 or spots[at].clock[0] > spots[at - 1].clock[0]
    ]
    return starts[:: len(starts) // _MOST_STOPS + 1]
