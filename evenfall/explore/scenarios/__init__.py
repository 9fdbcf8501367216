"""Ready trees that each pose a question. They carry their own cards; their words are in the catalogue."""

from pathlib import Path

from ...errors import excerpt, fault, suggestion
from ..tree import Tree
from ..tree_file import load_tree

# With the emblem of each.
SCENARIOS = {
    "build-or-claim": "structure",
    "draw-to-close": "toll-gate",
    "worth-half": "location",
    "next-draw": "spell",
    "last-turn": "evenfall",
}


def scenario(name: str) -> Tree:
    if name not in SCENARIOS:
        raise fault("whatif.fault.no_scenario", name=excerpt(name), hint=suggestion(name, SCENARIOS))
    return load_tree(Path(__file__).with_name(f"{name}.json"))
