"""Compiles the hottest modules with mypyc as the package is built. If that fails, they run as Python.

`make compile` runs this file by itself, after an edit to one of them.
"""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import SimpleNamespace

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
TOOLS = ["mypy>=2.5,<2.6", "setuptools>=77", "lark>=1.2"]  # the trial needs lark to read the cards
compiled = SimpleNamespace(**runpy.run_path(str(ROOT / "evenfall/compiled/__init__.py")))
TRIAL = """
from evenfall import Game, bots, compiled
game, bot = Game(2, 1), bots.make_bot("greedy")
while not game.is_over:
    game.play(bot.choose(game.view(game.to_move)))
assert compiled.IN_USE
"""


class Compile(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return TOOLS if _can_compile() and not compiled.is_built() else []

    def initialize(self, version: str, build_data: dict) -> None:
        if not _can_compile():
            return
        if not compiled.is_built():
            attempt = subprocess.run([sys.executable, __file__], capture_output=True, text=True)
            if attempt.returncode:
                self.app.display_warning(f"{attempt.stdout}{attempt.stderr}\nEvenfall will run uncompiled.")
                return
        if version != "editable":
            files = [compiled.STAMP, *compiled.LIBRARIES.values()]
            build_data["artifacts"] += [f"/{file.relative_to(ROOT).as_posix()}" for file in files]
            build_data.update(pure_python=False, infer_tag=True)


def _can_compile() -> bool:
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "").split()
    wanted = os.environ.get("EVENFALL_PURE") != "1" and sys.implementation.name == "cpython"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    # Python names no compiler on Windows, where setuptools finds Visual Studio's off the PATH.
    return wanted and headers.is_file() and (not compiler or shutil.which(compiler[0]) is not None)


def build() -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    fingerprint = compiled.fingerprint()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # In a copy, so that the tools leave nothing in the source tree.
        shutil.copytree(ROOT / "evenfall", Path(folder, "evenfall"))
        os.chdir(folder)
        options = ["--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
        sources = [str(path.relative_to(ROOT)) for path in compiled.SOURCES.values()]
        extensions = mypycify(
            [*options, *sources], opt_level="2", debug_level="0", group_name="evenfall.compiled.core"
        )
        if sys.platform != "win32":
            for extension in extensions:
                # Fused arithmetic rounds differently, and bots must choose as they do in Python.
                extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
        setup(packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--build-lib", "built"])
        compiled.STAMP.unlink(missing_ok=True)
        for extension in extensions:
            built = Path("built", extension.name.replace(".", "/") + compiled.SUFFIX)
            target = compiled.LIBRARIES[extension.name]
            # A running server may have the old file mapped, so it must not be written over.
            target.unlink(missing_ok=True)
            shutil.copy(built, target)
        os.chdir(ROOT)
    compiled.STAMP.write_text(fingerprint, encoding="ascii")
    if subprocess.run([sys.executable, "-c", TRIAL], cwd=ROOT).returncode:
        compiled.STAMP.unlink()
        sys.exit("The compiled modules failed to play a game.")


if __name__ == "__main__":
    build()
