"""Serving the notebooks: where they are, and the Jupyter settings and Voila template that they need."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..errors import fault
from ..files import write_bytes

JUPYTER_FILES = Path(__file__).parent / "jupyter"
HOME = "notebooks/home.ipynb"

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "pages").is_dir()
PAGES = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "pages"


def use_our_jupyter_files() -> None:
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[variable] = os.pathsep.join(filter(None, [str(JUPYTER_FILES), os.environ.get(variable)]))


def page_files() -> Iterator[Path]:
    """Everything in the two folders of notebooks but checkpoints, relative to `PAGES`."""
    for folder in ("notebooks", "tutorials"):
        for path in sorted((PAGES / folder).rglob("*")):
            relative = path.relative_to(PAGES)
            if path.is_file() and not any(part.startswith(".") for part in relative.parts):
                yield relative


def copy_pages(folder: Path) -> None:
    """Files that are there already stay as they are."""
    for relative in page_files():
        target = folder / relative
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise fault("file.unwritable", path=str(target), cause=error.strerror or "") from None
        if not target.exists():
            write_bytes(target, (PAGES / relative).read_bytes())
