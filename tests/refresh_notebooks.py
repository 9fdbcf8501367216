"""Runs notebooks and stores their outputs anew: `python -m tests.refresh_notebooks [NOTEBOOK...]`.

Without names it takes the worked notebooks, whose figures change with the cards and the bots.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    place = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, resources=place, record_timing=False, store_widget_state=False).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.update(data={"text/plain": output.data["text/plain"]}, metadata={})
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or sorted(NOTEBOOKS.glob("??/*.ipynb")):
        refresh(path)
        print(path)
