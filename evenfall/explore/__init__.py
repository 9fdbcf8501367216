"""What-if trees, chances of winning, and the coach. `docs/what-if.md` lists what is public."""

from .control import control_graph
from .hints import hint
from .odds import chances, compare, rank_moves
from .reviews import review
from .scenarios import scenario
from .tree import Branch, Tree
from .tree_file import load_tree

__all__ = [
    "Branch", "Tree", "chances", "compare", "control_graph", "hint", "load_tree", "rank_moves", "review",
    "scenario",
]  # fmt: skip
