"""Several runs of one plan."""

from pathlib import Path

import numpy as np
import polars as pl
from pytest import approx

import mazemark as mm
from support.results import DEFAULTS, analyze, compared, write_results


def run(name, slowness, **change):
    rows = (
        {"maze": f"m{n}", "solver": solver, "time_ns": (1000 + n) * factor} | change
        for n in range(8)
        for solver, factor in [("dfs", slowness), ("bfs", 10)]
    )
    return write_results(rows, name)


def test_every_run_counts_whatever_its_place():
    runs = [run(f"{slowness}.csv", slowness) for slowness in [90, 10, 20]]
    for order in [runs, runs[::-1]]:
        row = mm.summary(order, "time_ns").row(0, named=True)
        assert (row["mazes"], row["runs"], row["time_ns"]) == (8, 3, approx(1003.5 * 20))
        assert mm.compare(order, baseline="bfs", metrics="time_ns")["ratio"][0] == approx(2)


def test_runs_in_one_file_are_repeats_but_a_copy_is_not():
    one, other = run("a.csv", 10), run("b.csv", 30)
    Path("both.csv").write_text(one.read_text() + other.read_text())
    assert mm.summary(["both.csv", one], "time_ns").equals(mm.summary([one, other], "time_ns"))
    assert "runs" not in mm.summary([one, one], "time_ns").columns


def test_runs_that_disagree_in_more_than_time_are_named():
    runs = run("a.csv", 10), run("b.csv", 30, status="gave_up", path_length=None)
    log = analyze("summary", *runs).stderr
    assert "16 rows differ between the runs" in log and "gave_up in 8 of 8" in log


def test_a_slow_run_widens_the_interval():
    run("a.csv", 11), run("b.csv", 12), run("c.csv", 9)
    alone, together = (
        compared(f"{runs} --baseline bfs")[0][0] for runs in ["a.csv", "a.csv b.csv c.csv"]
    )
    assert float(alone["low"]) > 1 > float(together["low"]) and float(together["p"]) > 0.05


def test_the_interval_over_runs_holds_the_truth_19_times_in_20():
    random, trials, mazes = np.random.default_rng(2), 300, 30
    base = pl.DataFrame([DEFAULTS]).drop("maze", "width", "time_ns", "checksum")
    frames = [
        base.join(
            pl.DataFrame(
                {
                    "maze": [f"m{n}" for n in range(trials * mazes)],
                    "width": np.repeat(np.arange(trials) + 1, mazes),
                    "time_ns": (1e4 + np.repeat(random.normal(0, 500, trials), mazes)).astype(int)
                    + random.integers(-300, 300, trials * mazes),
                }
            ),
            how="cross",
        )
        for _ in range(4)
    ]
    table = mm.summary(frames, "time_ns", stats="mean,ci")
    assert ((table["time_ns_mean"] - 1e4).abs() < table["time_ns_ci"]).mean() == approx(
        0.95, abs=0.035
    )
