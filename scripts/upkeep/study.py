"""Runs the plans in results/plans, and writes the figures and findings of the reference study."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from jinja2 import StrictUndefined, Template

from mazemark.analysis import stats
from mazemark.analysis.manifest import manifest_path
from mazemark.analysis.plots.chart import Chart
from mazemark.analysis.plots.drawing import plot_of
from mazemark.analysis.plots.scales import label_log_axis
from mazemark.analysis.plots.style import (
    REPORT_WIDTH,
    Plot,
    label_panels,
    look_of,
    own_style,
    start_plot,
)
from mazemark.analysis.report.outline import Outline, outline_of
from mazemark.analysis.report.solvability import solvability
from mazemark.analysis.results import load
from mazemark.analysis.settings import label_for
from mazemark.analysis.words import Row, times
from mazemark.frames import read_results
from mazemark.output import Outputs
from upkeep.programs import mazemark

_RESULTS = Path("results")
_TREE_EXPONENT = 5 / 4
_PICTURED_MAZE = "noise/45x31/0.25/connected/s1/n4"
_SOONER_MAZE = "noise/101x61/0.3/connected/s1/n0"
#: This is the "Solution %" of Walter Pullen's Think Labyrinth table, as dawars.me quotes it.
_PULLEN = {
    "binary-tree": 2.0,
    "sidewinder": 2.6,
    "eller": 4.2,
    "kruskal": 4.1,
    "prim:variant=cell": 2.3,
}
_MUDDY_MAZE = "noise/41x31/0.1/connected/mud/s1/n4"
#: Each solver has the measure that its mazes are evolved for, and any solver to measure against.
_TROUBLED = {"dfs": ("ratio", ""), "greedy": ("ratio", ""), "bidirectional": ("visited", "bfs")}


def _rows(name: str, csv: Path, *options: object) -> Path:
    mazemark("run --force --config", _RESULTS / f"plans/{name}.conf", "--out", csv, *options)
    return csv


def _run(count: int, *names: str) -> Outline:
    """The CSVs that are kept have only the plans' few mazes, but the figures rest on `count`."""
    for name in names:
        path = manifest_path(_rows(name, _RESULTS / f"{name}.csv"))
        manifest = json.loads(path.read_text())
        del manifest["machine"]["host"]
        path.write_text(json.dumps(manifest, indent=2) + "\n")
    with tempfile.TemporaryDirectory() as folder:
        return outline_of(
            load([_rows(name, Path(folder, f"{name}.csv"), "--count", count) for name in names])
        )


def _save(plot: Plot | None, name: str) -> None:
    if plot is None:
        raise RuntimeError(f"the plans cannot support the figure {name}")
    with Outputs(force=True) as outputs:
        outputs.write({_RESULTS / f"figures/{name}.png": plot.figure.rendered("png", dpi=150)})


def _draw(outline: Outline, name: str, chart: Chart, **where: str) -> None:
    chosen = {column: values.split(",") for column, values in where.items()}
    _save(
        plot_of(outline.results, replace(chart, where=chosen, width=chart.width or REPORT_WIDTH)),
        name,
    )


def _searches() -> dict[str, object]:
    outline = _run(10_000, "noise", "carved", "sizes", "generators")
    noise = {"generator": "noise", "size": "101"}
    distance = Chart("visited_share", "optimal_length", title="101×101 noise, native density")
    _draw(outline, "distance", distance, density="native", endpoints="connected", **noise)
    _draw(
        outline,
        "detour",
        Chart("detour", "density", "endpoints", title="101×101 noise", scale="log"),
        **noise,
    )
    sized = Chart("path_length", "size", "generator", title="native density", scale="log")
    _draw(
        outline, "size", sized, generator="noise,kruskal", density="native", endpoints="connected"
    )
    carved = Chart("detour", "density", "endpoints", ["dfs"], title="101×101 kruskal", scale="log")
    _draw(outline, "density", carved, generator="kruskal", size="101")
    kinds = Chart(
        "visited_share", "generator", "endpoints", title="101×101, native density", width=6
    )
    _draw(outline, "generators", kinds, size="101", density="native")
    cells = outline.cells
    native = cells.filter(pl.col("density").is_null(), width=101)

    def cell(solver: str, kind: str, density: float | None, rule: str, width: int = 101) -> Row:
        rows = cells.filter(solver=solver, kind=kind, endpoints=rule, width=width)
        return rows.filter(pl.col("density").eq_missing(density)).row(0, named=True)

    def fifths(solver: str, kind: str) -> list[float]:
        """Gives the mean share visited in each fifth of the mazes, from the nearest goals on."""
        group = cell(solver, kind, None, "connected")["group"]
        rows = outline.means.counted_rows.filter(solver=solver, group=group)
        shares = rows.sort("optimal_length", "key").collect()["visited_share"].to_numpy()
        return [float(fifth.mean()) for fifth in np.array_split(shares, 5)]

    def peak(kind: str) -> Row:
        rows = cells.filter(solver="dfs", kind=kind, endpoints="corners", width=101)
        return rows.sort("detour").row(-1, named=True)

    def shares(rule: str) -> list[Row]:
        return native.filter(solver="dfs", endpoints=rule).sort("visited_share").to_dicts()

    return {"cell": cell, "fifths": fifths, "peak": peak, "shares": shares}


def _pullen() -> dict[str, object]:
    """A path of 2n moves passes through n + 1 rooms."""
    cells, rooms = _run(10_000, "pullen").cells, 100 * 100
    shares = cells.select("kind", 100 * (pl.col("path_length") / 2 + 1) / rooms)
    return {"pullen": [(kind, _PULLEN[kind], ours) for kind, ours in shares.iter_rows()]}


def _percolation() -> dict[str, object]:
    outline = _run(2000, "percolation")
    _save(solvability(outline), "percolation")
    largest = outline.groups.filter(pl.col("width") == pl.col("width").max())
    shares = largest.select("density", pl.col("solvable") / pl.col("mazes"))
    return {"solvable": dict(shares.iter_rows())}


def _wilson() -> dict[str, object]:
    means = _run(1000, "wilson").cells
    sides, lengths = means["side"].to_numpy() - 3, means["path_length"].to_numpy()
    plot = start_plot("wilson", "wilson, corner to corner", 3.0)
    axes = plot.figure.subplots()
    scale = np.exp(np.log(lengths / sides**_TREE_EXPONENT).mean())
    axes.plot(sides, scale * sides**_TREE_EXPONENT, "k--", linewidth=1, label="slope 5/4")
    axes.errorbar(sides, lengths, means["path_length_margin"], **look_of(1, linestyle=""))
    axes.set(xscale="log", yscale="log")
    label_panels(plot, [axes], "columns from start to goal", "path length")
    label_log_axis(axes.xaxis)
    label_log_axis(axes.yaxis)
    axes.legend()
    _save(plot, "wilson")
    return {
        "exponent": stats.exponent(sides, lengths),
        "with_border": stats.exponent(sides + 3, lengths),
    }


def _mud() -> dict[str, object]:
    outline, cost = _run(10_000, "mud"), label_for("cost")
    for name, y in [("mud-cost", "path_length"), ("mud-work", "expanded")]:
        _draw(outline, name, Chart(y, cost, title="101×101 noise, three tenths of it mud"))
    cells = outline.cells
    return {
        "mud": lambda solver, own: cells.filter(pl.col(cost) == own, solver=solver).row(
            0, named=True
        )
    }


def _hardness(solver: str, source: list[object], folder: Path) -> pl.DataFrame:
    """Gives the `score` of each solvable maze, the highest first."""
    measure, against = _TROUBLED[solver]
    csv = folder / "rows.csv"
    mazemark("run --force --out", csv, "--solver", f"{solver},{against or 'bfs'}", *source)
    rows = read_results(csv).drop_nulls("optimal_length")
    value = pl.col("path_length" if measure == "ratio" else measure)
    scores = rows.group_by("maze").agg(score=value.first() / value.last())
    return scores.sort("score", "maze", descending=True)


def _worst_mazes() -> dict[str, object]:
    found: dict[str, Row] = {}
    random: list[object] = [
        "--generator",
        "noise",
        "--size",
        21,
        "--endpoints",
        "corners",
        "--solvable",
        "--count",
        30_000,
    ]
    for solver, (measure, against) in _TROUBLED.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            rival = ["--against", against] if against else []
            mazemark(
                f"evolve --solver {solver} --maximise {measure} --out", folder / "worst", *rival
            )
            evolved, usual = (
                _hardness(solver, [folder / "worst"], folder),
                _hardness(solver, random, folder),
            )
        ids = _RESULTS / f"worst/{solver}.txt"
        with Outputs(force=True) as outputs:
            outputs.write({ids: "".join(f"{maze}\n" for maze in evolved["maze"]).encode()})
        picture = _RESULTS / f"figures/worst-{solver}.png"
        mazemark(
            f"solve --solver {solver},bfs --force --maze", evolved["maze"][0], "--picture", picture
        )
        found[solver] = {
            "mean": usual["score"].mean(),
            "random": usual["score"][0],
            "evolved": evolved["score"][0],
        }
    return {"worst": found}


def main() -> None:
    with own_style():
        facts = _searches() | _worst_mazes() | _mud() | _percolation() | _wilson() | _pullen()
    mazemark(f"solve --maze {_PICTURED_MAZE} --force --picture", _RESULTS / "figures/search.png")
    sooner = f"solve --maze {_SOONER_MAZE} --sooner --force --picture"
    mazemark(sooner, _RESULTS / "figures/sooner.png")
    searches = f"solve --maze {_MUDDY_MAZE} --solver bfs,dijkstra,astar --force --picture"
    mazemark(searches, _RESULTS / "figures/mud-search.png")
    template = Template(
        Path(__file__).with_name("study.md.jinja").read_text(),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    (_RESULTS / "README.md").write_text(template.render(facts, times=times))


if __name__ == "__main__":
    main()
