"""A typical and a worst maze, drawn by the mazemark program from their ids."""

import base64
import json
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from mazemark import _core
from mazemark.analysis.manifest import OUTSIDE_OPTIONS
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.results import Results
from mazemark.program import program

_SECONDS_TO_DRAW = 5
_LEGIBLE_SIDE = 25
Row = dict[str, Any]


@dataclass(frozen=True)
class Example:
    title: str
    rows: list[Row]
    command: str | None
    #: There is none where the program is missing or does not give these rows again.
    data_url: str | None


def replay_arguments(results: Results, rows: list[Row]) -> list[str]:
    """The arguments of `mazemark` that give these rows of one maze again."""
    settings: list[tuple[str, str]] = []
    for row in rows:
        manifest, own = results.sources[row["source"]].manifest, {"solver": row["solver"]}
        settings += (manifest.replay.get(row["solver"], own) if manifest else own).items()
    moves = results.groups["moves"][rows[0]["group"]]
    options = [word for name, value in dict.fromkeys(settings) for word in (f"--{name}", value)]
    return ["solve", "--maze", rows[0]["maze"], "--moves", str(moves), *options]


def _replayable(results: Results, rows: list[Row]) -> list[Row]:
    """No command gives the rows of an array, or of a Python function."""
    return [
        row
        for row in rows
        if not row["maze"].startswith("array:")
        and (
            results.sources[row["source"]].manifest
            or row["solver"].split(":")[0] in _core.solver_names()
        )
    ]


def replay_command(results: Results, rows: list[Row]) -> str | None:
    rows = _replayable(results, rows)
    return shlex.join(["mazemark", *replay_arguments(results, rows)]) if rows else None


def _picture(results: Results, rows: list[Row]) -> str | None:
    """Only solvers that are built in are run, with nothing from the files but their names."""
    outside = {f"--{option}" for option in OUTSIDE_OPTIONS}
    rows = _replayable(results, rows)
    built_in = [row for row in rows if outside.isdisjoint(replay_arguments(results, [row]))]
    arguments = replay_arguments(results, built_in) if built_in else []
    if not arguments or not set(arguments[1::2]) <= {
        "--maze",
        "--moves",
        "--solver",
        "--max-expanded",
    }:
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.png")
        try:
            done = subprocess.run(
                [program(), *arguments, "--format", "json", "--picture", path],
                capture_output=True,
                stdin=subprocess.DEVNULL,
                timeout=_SECONDS_TO_DRAW,
            )
            visits = [json.loads(line)["visited"] for line in done.stdout.splitlines()]
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return None
        if visits != [row["visited"] for row in built_in]:
            return None
        return "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()


def pictured_group(outline: Outline) -> Row:
    """The setting that the sentences speak of, at a smaller size if that is easier to see."""
    focus = outline.focus
    smaller = outline.cells.filter(
        pl.col("side").is_between(_LEGIBLE_SIDE, focus["side"]),
        **{key: focus[key] for key in ["kind", "density_name", "endpoints"]},
        solver=outline.pair[0],
    )
    return smaller.sort("side").row(0, named=True) if smaller.height else focus


def examples(outline: Outline) -> Iterator[Example]:
    results = outline.means.results
    rows = outline.means.counted_rows.filter(
        pl.col("solver").is_in(outline.pair), group=pictured_group(outline)["group"]
    ).collect()
    if rows.is_empty():
        return
    excess = (pl.col("path_length") - pl.col("optimal_length")).round(6)
    has_detour = rows.select(excess.max() > 0).item()
    solver = rows.sort(excess, "visited", "key")["solver"][-1]
    first = rows.filter(solver=solver).sort("key")
    # The typical maze lies nearest the middle in all three of these.
    ranks = pl.col("path_length", "optimal_length", "visited").rank()
    oddness = pl.sum_horizontal((ranks - (pl.len() + 1) / 2).abs())
    worst = "longest detour" if has_detour else "most visits"
    choices = {
        first.sort(oddness, maintain_order=True)["key"][0]: "A typical maze",
        first.sort(excess, "visited", maintain_order=True)["key"][-1]: (
            f"The worst maze for {solver}: its {worst}"
        ),
    }
    for key, title in choices.items():
        own = sorted(
            rows.filter(key=key).to_dicts(), key=lambda row: outline.pair.index(row["solver"])
        )
        yield Example(title, own, replay_command(results, own), _picture(results, own))
