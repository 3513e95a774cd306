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
        plain, guided = (rows.filter(solver=solver) for solver in _SOLVERS)
        by_map = [
            side.group_by("map").agg(pl.col("time_ns").sum()).sort("map")
            for side in (plain, guided)
        ]
        gains = (by_map[0]["time_ns"] / by_map[1]["time_ns"]).to_numpy()
        yield [
            f"`{moves}`",
            f"{plain.height:,}",
            *(f"{side['time_ns'].sum() / side.height / 1e3:,.0f}" for side in (plain, guided)),
            f"{plain['time_ns'].sum() / guided['time_ns'].sum():.1f}×",
            f"{gains.min():.1f}× to {gains.max():.1f}×",
            f"{plain['expanded'].sum() / guided['expanded'].sum():.1f}×",
            f"{guided['prepare_ns'].sum() / guided.height / 1e9:.2f} s",
        ]


def print_comparison(scenarios: Path, maps: Path, costs: str) -> None:
    times = ["`astar`, µs", "landmarks, µs", "faster by", "by map"]
    heading = ["`--moves`", "queries", *times, "fewer expansions", "preparation"]
    print_table(heading, _rows(scenarios, maps, costs))
