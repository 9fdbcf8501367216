"""The sheets that a page can start from: ours, and the one that the server was given."""

import os
from pathlib import Path

from ..files import FilePath
from . import shipped_sheet

# The catalogue names each under `cardset.ours`.
OUR_SHEETS = {
    "shipped": shipped_sheet(),
    "first": shipped_sheet("first"),
    "example": shipped_sheet("example"),
}
# `evenfall serve --cards` tells its pages' kernels through this variable.
SERVED_SHEET = "EVENFALL_CARDS"


def served_sheet() -> Path | None:
    return Path(os.environ[SERVED_SHEET]) if os.environ.get(SERVED_SHEET) else None


def sheet_named(path: FilePath) -> FilePath:
    """At the command line, `first` and `example` are our sets, unless a file has that name."""
    return path if os.path.isfile(path) else OUR_SHEETS.get(str(path), path)  # noqa: PTH113  (never raises)
