from pathlib import Path

import pytest

from support.cli import (
    ROOT,
    mazemark,
    read_rows,
    refusal,
    run_rows,
)

QUICK = "--size 9 --steps 500 --count 4"


def scores(words):
    return [line.split()[1] for line in mazemark(f"evolve {words}").stdout.splitlines()[1:]]


@pytest.mark.parametrize(
    ("solvers", "measure", "column", "climbed"),
    [
        ("dfs", "ratio", "path_length", 8.85),
        ("greedy", "ratio", "path_length", 5.75),
        ("bidirectional --against bfs", "visited", "visited", 3.01),
    ],
)
@pytest.mark.heavy
def test_it_beats_a_plain_hill_climber_and_a_run_agrees(solvers, measure, column, climbed):
    told = scores(f"--solver {solvers} --maximise {measure} --steps 30000 --count 2 --out e")
    rows = run_rows(f"e --solver {solvers.split()[0]},bfs")
    found = [
        int(own[column]) / int(other[column])
        for own, other in zip(rows[::2], rows[1::2], strict=True)
    ]
    assert found == pytest.approx(list(map(float, told)), abs=0.001)
    assert found[0] >= found[1] and found[0] > climbed


@pytest.mark.parametrize("options", ["", "--moves 8:cut=one --endpoints connected --format npy"])
def test_the_mazes_hang_on_the_seed_alone_and_their_ids_rebuild_them(options):
    for name, more in [("a", "--threads 1"), ("b", "--threads 3"), ("c", "--seed 2")]:
        mazemark(f"evolve --solver greedy {QUICK} {options} {more} --out {name}")
    a, b, c = (read_rows(f"{name}/index.csv") for name in "abc")
    assert a == b and not {row["checksum"] for row in a} & {row["checksum"] for row in c}
    assert run_rows("a") == run_rows("a/index.csv")


@pytest.mark.heavy
def test_searches_that_end_on_one_maze_still_give_different_ones():
    assert scores("--solver bfs --maximise visited --size 4 --steps 500 --count 3 --out a") == [
        "16",
        "15",
        "15",
    ]
    done = mazemark("evolve --solver bfs --size 2 --steps 50 --count 5 --out b")
    assert len(read_rows("b/index.csv")) == 2 and "no more different mazes" in done.stderr


@pytest.mark.heavy
def test_the_endpoints_keep_to_their_rule():
    mazemark(f"evolve --solver dfs {QUICK} --endpoints apart:5..6 --out e")
    assert {row["optimal_length"] for row in read_rows("e/index.csv")} <= {"5", "6"}


def test_an_outside_solver_is_checked_as_in_a_run():
    solver = f"mine=python3 {ROOT / 'docs/examples/solver.py'}"
    words = (
        "evolve --size 5 --steps 20 --count 1 --maximise visited --against dfs --out a --external"
    )
    assert "visited of mine / that of dfs" in mazemark(words, solver).stdout
    done = mazemark("evolve --size 5 --count 1 --out c --external mine=false", status=3)
    assert "Replay: " in done.stderr and len(read_rows("c/index.csv")) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "--solver dfs"),
        ("--solver dfs,bfs", "--against"),
        ("--solver dfs --against dfs", "against itself"),
        ("--solver dfs --size 300", "256x256"),
        ("--solver dfs --endpoints rooms", "no rooms"),
        ("--solver wavefront --maximise peak_frontier", "does not report peak_frontier"),
        ("--solver wavefront --moves 8", "does not work with 8 moves"),
    ],
)
def test_refusals(words, cause):
    assert cause in refusal(f"evolve {words} --out e")
    assert not list(Path().iterdir())
