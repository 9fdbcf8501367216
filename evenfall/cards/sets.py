"""The sheets that a page can start from: ours, and the one that the server was given."""

import os
from pathlib import Path

from . import SHIPPED_SHEET

# The catalogue names each under `cardset.ours`.
OUR_SHEETS = {"shipped": SHIPPED_SHEET}
# `evenfall serve --cards` tells its pages' kernels through this variable.
SERVED_SHEET = "EVENFALL_CARDS"


def served_sheet() -> Path | None:
    return Path(os.environ[SERVED_SHEET]) if os.environ.get(SERVED_SHEET) else None
