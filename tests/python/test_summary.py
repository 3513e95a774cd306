from pathlib import Path

import pytest

from mazemark.analysis.means import coverage_note, means_of
from mazemark.analysis.results import load
from support.cli import mazemark
from support.results import analyze, four_mazes, write_results


def cells(*paths):
    return means_of(load(paths)).cells


def test_means_cover_only_mazes_that_every_solver_solved():
    means = means_of(load([write_results(four_mazes())]))
    figures = means.cells.select(
        "solver", "mazes", "solvable", "compared", "path_length", "ratio", "visited"
    )
    assert figures.rows() == [("dfs", 4, 3, 2, 25, 2, 26), ("bfs", 4, 3, 2, 15, 1, 75)]
    assert "1 unsolvable, and 1 that some solver did not solve" in coverage_note(means)


@pytest.mark.parametrize(
    "statuses", ["crashed crashed crashed", "found timeout found", "gave_up gave_up found"]
)
def test_a_broken_solver_costs_the_others_nothing(statuses):
    sound = cells(write_results(four_mazes())).select("solver", "compared", "visited").rows()
    broken = [
        {"maze": maze, "solver": "mine", "status": status, "optimal_length": length}
        | {"path_length": length if status == "found" else None}
        for maze, length, status in zip("abc", [10, 20, 10], statuses.split(), strict=True)
    ]
    path = write_results(four_mazes() + broken)
    assert cells(path).select("solver", "compared", "visited").rows()[:2] == sound
    done = analyze(f"summary {path}")
    assert done.stdout.rstrip().endswith("apart")
    assert f"{statuses.split()[1]} in {3 - statuses.count('found')} of 3 rows" in done.stderr


def test_identical_mazes_count_once():
    mazemark("run --generator kruskal --size 31 --density 0.1 --endpoints corners --out a.csv")
    assert cells(Path("a.csv"))["mazes"].to_list() == [1, 1]
    log = analyze("summary a.csv").stderr
    assert "99 of 100 mazes have the very walls" in log and "--endpoints connected" in log


def test_a_filtered_corpus_is_not_pooled_with_unfiltered_mazes():
    mazemark("generate --generator noise --size 9 --count 5 --min-length 9 --out c")
    mazemark("run c --out a.csv")
    mazemark("run --generator noise --size 9 --count 5 --out b.csv")
    assert set(cells(Path("a.csv"), Path("b.csv"))["filters"]) == {"min-length=9", ""}


@pytest.mark.parametrize("other", ["--seed 2", "--max-expanded 9"])
def test_shards_of_different_plans_are_not_one_sweep(other):
    mazemark("run --size 9 --count 4 --shard 0/2 --out 0.csv")
    mazemark(f"run --size 9 --count 4 --shard 1/2 {other} --out 1.csv")
    assert "shards of different plans" in analyze("summary 0.csv 1.csv", status=2).stderr


def test_text_fits_100_columns_and_shows_any_metric():
    mazemark(
        "run --generator growing-tree:pick=newest:braid=0.25,noise --size 301 --count 2 --moves 8 "
        "--density 0.35 --endpoints connected,farthest --min-length 2 --out a.csv "
        "--solver bidirectional:order=URDL,dfs"
    )
    for command in ["summary", "compare", "summary --metric peak_frontier,time_ns"]:
        shown = analyze(f"{command} a.csv").stdout
        assert max(map(len, shown.splitlines())) <= 100
        assert "pick=newest" in shown and "farthest" in shown
    assert "frontier" in shown and "median ns" in shown


def test_unlike_mazes_are_never_pooled():
    changes = [
        {},
        {"generator": "kruskal"},
        {"width": 11},
        {"density": None},
        {"moves": 8},
        {"moves": 8, "rules": "cut=one"},
        {"endpoints": "random"},
    ]
    path = write_results({"maze": f"m{i}"} | change for i, change in enumerate(changes))
    assert cells(path)["mazes"].to_list() == [1] * len(changes)


def test_only_rules_that_are_not_plain_get_a_column():
    write_results([{"maze": "a", "moves": 8, "rules": ""}], "plain.csv")
    write_results([{"maze": "a", "moves": 8, "rules": "cut=one"}], "cut.csv")
    assert "rules" not in analyze("summary plain.csv --format csv").stdout
    assert "moves 8, rules cut=one" in analyze("summary plain.csv cut.csv").stdout


def test_a_start_on_the_goal_is_optimal():
    path = write_results([{"maze": "a", "path_length": 0, "optimal_length": 0}])
    assert cells(path).select("ratio", "detour").rows() == [(1, 1)]


def test_a_repeated_row_counts_once():
    path = write_results(four_mazes())
    results = load([path, path])
    assert cells(path, path).equals(cells(path))
    assert "8 rows repeat" in results.caveats[0]


def test_a_real_run_and_a_cut_one():
    mazemark("run --generator kruskal --size 19 --count 50 --out a.csv")
    lines = analyze("summary a.csv").stdout.splitlines()
    assert lines[2].split()[:8] == ["kruskal", "19", "19", "native", "50", "100%", "50", "bfs"]
    Path("a.csv").write_bytes(Path("a.csv").read_bytes()[:-60])
    assert "incomplete: it has 99 of 100 rows" in analyze("summary a.csv").stderr
