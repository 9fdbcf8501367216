"""What holds for the package as a whole."""

import ast
import sys
from pathlib import Path

import pytest

from evenfall import engine
from evenfall.cli import main


def test_the_engine_needs_only_the_standard_library():
    imported = set()
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    assert imported and {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == set()


def test_the_version_says_whether_it_is_compiled(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.endswith((" (compiled)\n", " (plain Python)\n"))
