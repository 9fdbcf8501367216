import gc
from importlib.util import find_spec

# OpenSpiel is not installed on a Python for which it has no wheel.
collect_ignore_glob = [] if find_spec("pyspiel") else ["docs/adapters.md", "tests/adapters/*spiel*"]


def pytest_collectstart(collector):
    """nbval compares an object's `repr`. Its picture is too large to store in a notebook."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_collection_finish():
    """Otherwise the collector goes through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
