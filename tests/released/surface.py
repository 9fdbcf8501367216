"""Lists the public surface of the Evenfall that is installed, a line for each name, command and page.

`0.1.0.txt` is what `EVENFALL_PURE=1 python -m tests.released.surface` printed for that release. It is never
edited: a later version may add to the surface, and takes nothing away.
"""

import argparse
import inspect
import pkgutil
from functools import reduce

import evenfall
from evenfall import bots, cli, site
from evenfall.explore.scenarios import SCENARIOS

from .samples import SAMPLES, sample

# What the manual lists, but no `__all__` exports.
ALSO = {
    "evenfall.panels.panel:Panel": "",
    "evenfall.panels.board_panel:BoardPanel": "",
    "evenfall.render.printing:Printed": "content warnings",
    "evenfall.render.printing:Changes": "added removed",
    "evenfall.explore.reviews:TurningPoint": "moment seat played better gain is_mistake",
    "evenfall.adapters.pettingzoo:EvenfallEnv": "reset observe step action_of move_of view parts render",
    "evenfall.adapters.openspiel:EvenfallGame": "max_game_length state_from_view",
    "evenfall.adapters.openspiel:EvenfallState": "view action_of resample_from_infostate",
}


def resolve(path):
    """`module:name.member`, or `sample.member`."""
    root, _, members = path.partition(".")
    return pkgutil.resolve_name(path) if ":" in path else reduce(getattr, members.split("."), sample(root))


def parameters(function):
    """As in `game, at=, *, rules=`, where `=` is optional and `_` has no name."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    words = []
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if parameter.kind is parameter.POSITIONAL_ONLY:
            words.append("_")
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            words.append(name + "=" * (parameter.default is not parameter.empty))
    return ", ".join(words)


def names():
    modules = [found.name for found in pkgutil.walk_packages(evenfall.__path__, "evenfall.")]
    for module in ["evenfall", *(name for name in modules if not name.endswith("__main__"))]:
        yield from (f"{module}:{name}" for name in getattr(pkgutil.resolve_name(module), "__all__", ()))
    for path, members in ALSO.items():
        yield from [f"{path}.{member}" for member in members.split()] or [path]
    for name, (_, members) in SAMPLES.items():
        yield from (f"{name}.{member}" for member in members.split())


def commands(parser=None, words="evenfall"):
    for action in (parser or cli._parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, below in action.choices.items():
                yield from commands(below, f"{words} {name}")
        else:
            for flag in action.option_strings or [f"<{action.dest}>"]:
                if action.nargs == 0:
                    yield f"{words} {flag}"
                else:
                    yield from (f"{words} {flag} {choice}" for choice in action.choices or ["VALUE"])


def words():
    """Whatever a program or an address names by a string."""
    yield from (f"command {command}" for command in commands())
    yield from (f"page {path.as_posix()}" for path in site.page_files())
    yield from (f"bot {name}" for name in bots.BOTS)
    yield from (f"scenario {name}" for name in SCENARIOS)
    yield from (f"card {card.id} {card.type}" for card in evenfall.cards.shipped_cards())
    for name in ("simulation", "comparison", "sweep", "impact", "people"):
        report = sample(name)
        yield from (f"json {name} {key}" for key in report.data())
        yield from (f"column {name} {key}" for key in report.csv().splitlines()[0].split(","))
    for section in sample("simulation").sections:
        yield from (f"figure {section.key}.{figure.name}" for figure in section.figures)


if __name__ == "__main__":
    for path in dict.fromkeys(names()):
        listed = parameters(resolve(path))
        print(f"name {path}" if listed is None else f"name {path}({listed})")
    print(*words(), sep="\n")
