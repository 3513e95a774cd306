"""CSVs with figures that are easy to check by hand, and the command that reads them."""

import csv
import html
import io
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

from mazemark.analysis.command import main

DEFAULTS = {
    "maze": "",
    "generator": "noise",
    "width": 10,
    "height": 10,
    "density": 0.25,
    "seed": 1,
    "endpoints": "corners",
    "moves": 4,
    "wall_fraction": 0.2,
    "solver": "dfs",
    "status": "found",
    "path_length": 10,
    "optimal_length": 10,
    "visited": 40,
    "expanded": 39,
    "peak_frontier": 5,
    "time_ns": 1000,
    "checksum": "",
    "filter": "",
}


def analyze(words, *verbatim, status=0):
    """Runs the command in this process, as a new one takes a second to load its libraries."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as log:
        assert main([*shlex.split(words), *map(str, verbatim)]) == status, log.getvalue()
    return SimpleNamespace(stdout=out.getvalue(), stderr=log.getvalue())


def compared(words, status=0):
    done = analyze(f"compare {words} --format csv", status=status)
    return list(csv.DictReader(done.stdout.splitlines())), done.stderr


def report(words):
    analyze(f"report {words} --force")
    return html.unescape(Path("report.html").read_text())


def write_results(rows, name="results.csv"):
    rows = list(rows)
    columns = DEFAULTS | {column: "" for row in rows for column in row}
    with Path(name).open("w", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(DEFAULTS | {"checksum": f"x{row['maze']}"} | row for row in rows)
    return Path(name)


def query(place, line, solver, **values):
    """A row of the scenario at `place`, which is FAMILY/MAP."""
    family, name = place.split("/")
    return {
        "maze": f"file:{place}.scen:line={line}",
        **dict.fromkeys(["generator", "density", "seed", "endpoints", "prepare_ns", "index_bytes"]),
        "moves": 8,
        "family": family,
        "map": name,
        "bucket": 2,
        "solver": solver,
    } | values


def four_mazes():
    """Two that both solve, one that dfs gives up on, and one that is unsolvable."""
    unsolved = {"path_length": None}
    unsolvable = unsolved | {"status": "no_path", "optimal_length": None}
    return [
        {"maze": "a", "path_length": 30, "visited": 31},
        {"maze": "a", "solver": "bfs", "visited": 70},
        {"maze": "b", "path_length": 20, "optimal_length": 20, "visited": 21},
        {"maze": "b", "solver": "bfs", "path_length": 20, "optimal_length": 20, "visited": 80},
        {"maze": "c", "status": "gave_up"} | unsolved,
        {"maze": "c", "solver": "bfs", "visited": 11},
        {"maze": "d"} | unsolvable,
        {"maze": "d", "solver": "bfs"} | unsolvable,
    ]
