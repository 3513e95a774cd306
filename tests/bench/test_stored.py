"""What users stored must open in every later version: never change stored/, only add to it."""

import shutil
from pathlib import Path

import pytest

from support.cli import analyze, mazemark, read_rows, run_rows


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)
def test_stored_files_open_whole(folder):
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    sweep = "--generator noise,wilson --size 7x5 --count 2 --solvable"
    mazemark(f"run {sweep} --shard 1/2 --out 1.csv --resume")
    mazemark("merge 0.csv 1.csv --out all.csv")
    assert read_rows("all.csv") == run_rows("corpus") == run_rows(sweep)
    assert "the 4 of 4 mazes" in analyze("summary 0.csv 1.csv").stderr
