"""Rows and manifests that were edited or mixed up give a refusal or a caveat, with the cause."""

import json
import shutil
from pathlib import Path

import pytest

from support.cli import manifest_of, mazemark
from support.results import analyze, four_mazes, report, write_results

pytestmark = pytest.mark.usefixtures("without_figures")
RUN = "run --generator noise --size 5 --count 4"


def refusal(words):
    return analyze(words, status=2).stderr


def test_a_name_need_not_be_utf_8():
    name = "\udcff"
    mazemark(f"{RUN} --out {name}.csv", errors="replace")
    mazemark(f"{RUN} --out a.csv")
    assert analyze(f"summary {name}.csv").stdout == analyze("summary a.csv").stdout
    assert "new / old" in analyze(f"compare {name}.csv a.csv").stdout
    assert "<dt>made by</dt>" in report(f"{name}.csv")


@pytest.mark.parametrize(
    "change",
    [
        {"rows": "8"},
        {"rows": 7},
        {"shard": None},
        {"shard": {"index": 0, "count": 0}},
        {"complete": "yes"},
        {"parts": [1]},
        {"machine": []},
        {"plan": {}},
    ],
)
def test_a_manifest_with_a_wrong_value_is_refused(change):
    mazemark(f"{RUN} --out a.csv")
    Path("a.meta.json").write_text(json.dumps(manifest_of("a.csv") | change))
    assert "a.meta.json is not a mazemark manifest" in refusal("summary a.csv")


def test_a_corpuss_manifest_is_no_runs():
    mazemark("generate --size 5 --count 1 --out c")
    mazemark(f"{RUN} --out a.csv")
    shutil.copy("c/index.meta.json", "a.meta.json")
    assert "manifest of a corpus" in refusal("summary a.csv")


@pytest.mark.parametrize(
    "change", [{"width": 0}, {"height": 10**10}, {"visited": "1e999"}, {"path_length": "1e999"}]
)
def test_an_impossible_number_is_refused(change):
    write_results([{"maze": "a"} | change])
    assert f"line 2: {min(change)} is" in refusal("report results.csv")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"endpoints": "random"}, "endpoints (corners and random)"),
        ({"density": None}, "density (0.25 and empty)"),
        ({"width": 11}, "width (10 and 11)"),
        ({"optimal_length": 9}, "optimal_length (10.0 and 9.0)"),
        ({"optimal_length": None, "status": "no_path"}, "optimal_length (10.0 and empty)"),
        ({"checksum": "x1"}, "checksum;"),
    ],
)
def test_rows_of_one_maze_must_agree(change, cause):
    first, second, *others = four_mazes()
    write_results([first, second | change, *others])
    told = f"the rows of the maze a disagree on its {cause}"
    assert f"results.csv: {told}" in refusal("summary results.csv")
    write_results([first, *others], "a.csv")
    write_results([second | change], "b.csv")
    assert f"a.csv and b.csv: {told}" in refusal("summary a.csv b.csv")


def test_an_older_or_rounded_file_still_pairs():
    write_results([{"maze": "a", "wall_fraction": 0.171717}], "a.csv")
    write_results([{"maze": "a", "wall_fraction": 0.17, "checksum": "", "solver": "bfs"}], "b.csv")
    assert "1 of the 1 mazes" in analyze("summary a.csv b.csv").stderr


def test_nothing_is_taken_from_another_runs_manifest():
    mazemark(f"{RUN} --out a.csv")
    mazemark("run --size 5 --count 9 --shard 0/2 --max-expanded 777 --out b.csv")
    assert "describes" not in analyze("summary a.csv").stderr
    shutil.copy("b.meta.json", "a.meta.json")
    page = report("a.csv")
    assert "a.csv does not have the rows that a.meta.json describes" in page
    assert not any(fact in page for fact in ["max-expanded", "made by", "is incomplete"])


def test_more_rows_than_planned_are_noticed_after_a_spreadsheet_too():
    mazemark(f"{RUN} --out a.csv")
    mazemark(f"{RUN} --solver bfs --out b.csv")
    shutil.copy("b.meta.json", "a.meta.json")
    Path("a.csv").write_text(Path("a.csv").read_text().replace(",", ";"))
    assert "a.csv has 8 rows, but a.meta.json plans 4" in analyze("summary a.csv").stderr
