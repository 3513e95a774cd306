"""Times A* with and without landmarks, on a sample of the queries of scenarios with costs."""

import io
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from upkeep.markdown import Row, print_table
from upkeep.programs import mazemark

_SOLVERS = ["astar", "astar:heuristic=landmarks"]


def _rows(scenarios: Path, maps: Path, costs: str) -> Iterator[Row]:
    for moves in ["8:step=mean4", "8"]:
        command = f"run --solver {','.join(_SOLVERS)} --moves {moves} --shard 0/7 --threads 1"
        text = mazemark(command, "--costs", costs, "--map-dir", maps, scenarios)
        rows = pl.read_csv(io.StringIO(text), infer_schema_length=None)
        sums = [
            rows.filter(solver=solver).group_by("map").agg(pl.col("time_ns", "expanded").sum())
            for solver in _SOLVERS
        ]
        plain, guided = (side.sort("map").drop("map").to_numpy() for side in sums)
        gains, queries = plain[:, 0] / guided[:, 0], rows.height // len(_SOLVERS)
        time_gain, work_gain = plain.sum(axis=0) / guided.sum(axis=0)
        yield [
            f"`{moves}`",
            f"{queries:,}",
            *(f"{side[:, 0].sum() / queries / 1e3:,.0f}" for side in (plain, guided)),
            f"{time_gain:.1f}×",
            f"{gains.min():.1f}× to {gains.max():.1f}×",
            f"{work_gain:.1f}×",
            f"{rows['prepare_ns'].drop_nulls().to_numpy().mean() / 1e9:.2f} s",
        ]


def print_comparison(scenarios: Path, maps: Path, costs: str) -> None:
    times = ["`astar`, µs", "landmarks, µs", "faster by", "by map"]
    heading = ["`--moves`", "queries", *times, "fewer expansions", "preparation"]
    print_table(heading, _rows(scenarios, maps, costs))
