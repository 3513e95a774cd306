from pathlib import Path

from mazemark.analysis.results import load
from mazemark.analysis.summary import left_out_note, summarise
from support.cli import analyze, mazemark
from support.results import four_mazes, write_results


def test_means_cover_only_mazes_that_every_solver_solved():
    results = load([write_results(four_mazes())])
    figures = summarise(results).frame.select(
        "solver", "mazes", "solvable_share", "compared", "path_length", "ratio", "visited"
    )
    assert figures.rows() == [("dfs", 4, 0.75, 2, 25, 2, 26), ("bfs", 4, 0.75, 2, 15, 1, 75)]
    assert "1 unsolvable, and 1 that some solver did not solve" in left_out_note(results)


def test_unlike_mazes_are_never_pooled():
    changes = [
        {},
        {"generator": "kruskal"},
        {"width": 11},
        {"density": None},
        {"moves": 8},
        {"endpoints": "random"},
    ]
    results = load([write_results({"maze": f"m{i}"} | change for i, change in enumerate(changes))])
    assert summarise(results).frame["mazes"].to_list() == [1] * len(changes)


def test_a_start_on_the_goal_is_optimal():
    results = load([write_results([{"maze": "a", "path_length": 0, "optimal_length": 0}])])
    assert summarise(results).frame["ratio"].to_list() == [1]


def test_a_repeated_row_counts_once():
    path = write_results(four_mazes())
    results = load([path, path])
    assert summarise(results).frame.equals(summarise(load([path])).frame)
    assert "8 rows repeat" in results.caveats[0]


def test_a_real_run_and_a_cut_one():
    mazemark("run --generator kruskal --size 9 --count 50 --out a.csv")
    lines = analyze("summary a.csv").stdout.splitlines()
    assert lines[2].split()[:8] == ["kruskal", "9", "9", "native", "50", "100%", "50", "bfs"]
    Path("a.csv").write_bytes(Path("a.csv").read_bytes()[:-60])
    assert "incomplete: it has 99 of 100 rows" in analyze("summary a.csv").stderr
