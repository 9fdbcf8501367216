import importlib
import sys

import pytest


@pytest.mark.parametrize(("extra", "package"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_a_missing_extra_says_how_to_get_it(monkeypatch, extra, package):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"evenfall.adapters.{extra}", raising=False)
    with pytest.raises(ModuleNotFoundError, match=rf'pip install "evenfall\[{extra}\]"'):
        importlib.import_module(f"evenfall.adapters.{extra}")
