"""Run docs/tutorial.ipynb in an empty folder. With --update, store its new outputs."""

import argparse
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[1] / "docs" / "tutorial.ipynb"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    arguments = parser.parse_args()
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=900, record_timing=False, resources=resources).execute()
    for cell in notebook.cells:
        # That output shows a file of the run, which is gone with its folder.
        if "remove-output" in cell.metadata.get("tags", ()):
            cell.outputs = []
    if arguments.update:
        nbformat.write(notebook, NOTEBOOK)


if __name__ == "__main__":
    main()
