"""The Python of the manual runs as it is written."""

import re

import nbclient
import nbformat
import pytest

from support.cli import ROOT
from support.datasets import dataset


def run_python_of(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_python_page(capsys):
    run_python_of("docs/python.md")
    assert "[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]" in capsys.readouterr().out


def test_the_terrain_page(capsys):
    run_python_of("docs/terrain.md")
    assert capsys.readouterr().out == "5.5 6\n"


def test_the_datasets_and_scoring_pages():
    dataset("make maze-hard --split test=20 --out held-out")
    run_python_of("docs/datasets.md")
    run_python_of("docs/scoring.md")
    assert "100.0%" in dataset("score held-out guesses.npy --out scores.csv").stdout


def test_the_notebook(tmp_path, monkeypatch):
    # The user's own kernels must not stand in for this Python.
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs/examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
