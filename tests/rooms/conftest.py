import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENFALL_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
