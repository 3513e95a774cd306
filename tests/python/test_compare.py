import csv
from pathlib import Path

from pytest import approx

from support.cli import analyze, mazemark
from support.results import four_mazes, write_results


def compared(words, **options):
    done = analyze(f"compare {words} --format csv", **options)
    return list(csv.DictReader(done.stdout.splitlines())), done.stderr


def test_two_solvers_are_paired_by_maze():
    write_results(reversed(four_mazes()))
    (path, visited), log = compared("results.csv --solvers dfs,bfs")
    assert float(path["ratio"]) == approx(3**0.5)
    assert [path[name] for name in ["pairs", "wins", "ties", "losses", "low"]] == [
        "2",
        "0",
        "1",
        "1",
        "1.0",
    ]
    assert float(visited["ratio"]) == approx((31 / 70 * 21 / 80) ** 0.5)
    assert "2 of 4 mazes are left out" in log


def test_two_runs_fail_past_a_threshold():
    mazes = [{"maze": f"m{i}", "width": 10 + i % 2, "time_ns": 100 * (i + 1)} for i in range(8)]
    write_results(mazes, "old.csv")
    write_results([maze | {"time_ns": maze["time_ns"] * 3 // 2} for maze in mazes], "new.csv")
    rows, _ = compared("old.csv new.csv --fail-above 1.4", status=1)
    assert [(row["width"], row["losses"]) for row in rows] == [("10", "4"), ("11", "4"), ("", "8")]
    assert (rows[-1]["generator"], float(rows[-1]["ratio"])) == ("(all pooled)", approx(1.5))
    compared("old.csv new.csv --fail-above 1.6")


def test_runs_of_different_plans_are_refused():
    mazemark("run --size 5 --count 2 --out a.csv")
    mazemark("run --size 5 --count 2 --seed 2 --out b.csv")
    assert "seed (1 and 2)" in compared("a.csv b.csv", status=2)[1]
    assert "of dfs, bfs" in compared("a.csv --solvers dfs,astar", status=2)[1]


def test_users_text_stays_text_in_markdown_and_csv():
    write_results([{"maze": "a", "solver": "=1+1", "generator": "<b>|*x"}])
    analyze("summary results.csv --out s.md")
    analyze("summary results.csv --out s.csv")
    assert r"| \<b\>\|\*x |" in Path("s.md").read_text()
    assert ",'=1+1," in Path("s.csv").read_text()
    assert "--force" in analyze("summary results.csv --out s.md", status=2).stderr
    assert "inputs" in analyze("summary results.csv --out results.csv --force", status=2).stderr
