"""Loads the hottest modules as machine code, if the install compiled them.

`hatch_build.py` has mypyc build them into this folder from the very same source. They are used only while
that source is unchanged, so an edit always takes effect. `EVENFALL_PURE=1` turns them off.
"""

import os
import sys
from hashlib import blake2b
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

FOLDER = Path(__file__).parent
SUFFIX = EXTENSION_SUFFIXES[0]
STAMP = FOLDER / f"source{SUFFIX}.stamp"

# Compiled code raises TypeError for a value of the wrong type, so modules that check users' input stay out.
_HOT = {
    "engine": "actions cards chance changes dealing legality listening lookup reckoning scoring sites "
    "state steps turns view",
    "engine.verbs": "flow hands in_play resources targets tokens",
    "bots": "choices greedy offers playout pricer prices styles token_prices trials",
    "bots.learning": "inputs options reading self_play",
    "playtest": "measures playing rounds tally",
}
SOURCES = {
    f"evenfall.{package}.{name}": FOLDER.parent / package.replace(".", "/") / f"{name}.py"
    for package, names in _HOT.items()
    for name in names.split()
}
# The core holds all of the code, and each module's own library only opens it.
CORE = "evenfall.compiled.core__mypyc"
LIBRARIES = {name: FOLDER / f"{name}{SUFFIX}" for name in SOURCES} | {CORE: FOLDER / f"core__mypyc{SUFFIX}"}
# Compiled code also relies on the order of these modules' fields.
_RELIED_ON = (
    "engine/ability.py",
    "engine/events.py",
    "engine/marks.py",
    "engine/moves.py",
    "playtest/setups.py",
)


def fingerprint() -> str:
    paths = [*SOURCES.values(), *(FOLDER.parent / name for name in _RELIED_ON)]
    return blake2b(b"".join(path.read_bytes() for path in paths), digest_size=16).hexdigest()


def is_built() -> bool:
    try:
        is_current = STAMP.read_text(encoding="ascii") == fingerprint()
        return is_current and all(path.is_file() for path in LIBRARIES.values())
    except OSError:
        return False


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, LIBRARIES[name]) if name in SOURCES else None


IN_USE = os.environ.get("EVENFALL_PURE") != "1" and is_built()
if IN_USE:
    sys.meta_path.insert(0, _Finder())
