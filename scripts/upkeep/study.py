"""Runs the plans in results/plans, and writes the figures and findings of the reference study."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from jinja2 import StrictUndefined, Template

from mazemark import output
from mazemark.analysis import stats
from mazemark.analysis.manifest import manifest_path
from mazemark.analysis.means import means_of
from mazemark.analysis.report import overviews, trends
from mazemark.analysis.report.outline import Outline, outline_of
from mazemark.analysis.report.style import (
    Plot,
    add_legend,
    label_log_axis,
    look_of,
    own_style,
    start_plot,
)
from mazemark.analysis.report.words import times
from mazemark.analysis.results import load
from upkeep.programs import mazemark

_RESULTS = Path("results")
_THRESHOLD = 0.40725
_TREE_EXPONENT = 5 / 4
_PICTURED_MAZE = "noise/45x31/0.25/connected/s1/n4"
_MUDDY_MAZE = "noise/41x31/0.1/connected/mud/s1/n4"


def _run(*names: str) -> Outline:
    paths = [_RESULTS / f"{name}.csv" for name in names]
    for csv in paths:
        mazemark("run --force --config", _RESULTS / f"plans/{csv.stem}.conf", "--out", csv)
        manifest = json.loads(manifest_path(csv).read_text())
        del manifest["machine"]["host"]
        manifest_path(csv).write_text(json.dumps(manifest, indent=2) + "\n")
    return outline_of(means_of(load(paths)), [])


def _save(plot: Plot | None, name: str) -> None:
    if plot is None:
        raise RuntimeError(f"the plans cannot support the figure {name}")
    output.write({_RESULTS / f"figures/{name}.png": plot.png()}, force=True)


def _searches() -> dict[str, object]:
    outline = _run("noise", "carved", "sizes", "generators")
    _save(trends.lead(outline, "wall_fraction"), "answer")
    _save(trends.trend(outline, "path_length", "side"), "size")
    _save(trends.trend(outline, "detour", "wall_fraction"), "density")
    cells = outline.cells
    native = cells.filter(pl.col("density").is_null(), width=101)
    for rule in outline.endpoints:
        focus = native.filter(endpoints=rule).row(0, named=True)
        _save(
            overviews.every_kind(replace(outline, cells=native, focus=focus)), f"generators-{rule}"
        )

    def cell(solver: str, kind: str, density: float, rule: str, width: int = 101) -> object:
        rows = cells.filter(solver=solver, kind=kind, density=density, endpoints=rule, width=width)
        return rows.row(0, named=True)

    def peak(kind: str) -> object:
        rows = cells.filter(solver="dfs", kind=kind, endpoints="corners", width=101)
        return rows.sort("detour").row(-1, named=True)

    def shares(rule: str) -> list[dict[str, object]]:
        return native.filter(solver="dfs", endpoints=rule).sort("visited_share").to_dicts()

    return {"cell": cell, "peak": peak, "shares": shares}


def _percolation() -> dict[str, object]:
    outline = _run("percolation")
    plot = trends.solvability(outline)
    if plot:
        plot.figure.axes[0].axvline(_THRESHOLD, color="black", linestyle="--", linewidth=1)
        plot.figure.axes[0].annotate(f" threshold {_THRESHOLD}", (_THRESHOLD, 0.9))
    _save(plot, "percolation")
    largest = outline.groups.filter(pl.col("width") == pl.col("width").max())
    shares = largest.select("density", pl.col("solvable") / pl.col("mazes"))
    return {"solvable": dict(shares.iter_rows())}


def _wilson() -> dict[str, object]:
    means = _run("wilson").cells
    sides, lengths = means["side"].to_numpy() - 3, means["path_length"].to_numpy()
    plot = start_plot("wilson", "wilson, corner to corner", 3.07)
    axes = plot.figure.subplots()
    scale = np.exp(np.log(lengths / sides**_TREE_EXPONENT).mean())
    axes.plot(sides, scale * sides**_TREE_EXPONENT, "k--", linewidth=1, label="slope 5/4")
    axes.errorbar(sides, lengths, means["path_length_margin"], linestyle="", **look_of(1))
    axes.set(xscale="log", yscale="log", xlabel="columns from start to goal", ylabel="path length")
    label_log_axis(axes.xaxis)
    label_log_axis(axes.yaxis)
    axes.legend()
    _save(plot, "wilson")
    return {
        "exponent": stats.exponent(sides, lengths),
        "with_border": stats.exponent(sides + 3, lengths),
    }


def _mud() -> dict[str, object]:
    cost = pl.col("terrain").str.extract(r"cost=(\d+)").cast(pl.Int32)
    cells = _run("mud").cells.with_columns(mud=cost)
    plot = start_plot("mud", "101×101 noise, three tenths of it mud", 3.4)
    solvers = ["bfs", "dijkstra", "astar"]
    add_legend(plot, solvers, look_of)
    measures = {"path_length": "path cost", "expanded": "expanded cells"}
    for axes, (measure, label) in zip(plot.figure.subplots(1, 2), measures.items(), strict=True):
        for number, solver in enumerate(solvers):
            line = cells.filter(solver=solver)
            axes.errorbar(line["mud"], line[measure], line[f"{measure}_margin"], **look_of(number))
        axes.set(xlabel="cost of mud", ylabel=label, ylim=0, xticks=[1, 5, 10, 15, 20])
    _save(plot, "mud")
    return {"mud": lambda solver, cost: cells.filter(solver=solver, mud=cost).row(0, named=True)}


def main() -> None:
    with own_style():
        facts = _searches() | _mud() | _percolation() | _wilson()
    mazemark(f"solve --maze {_PICTURED_MAZE} --force --picture", _RESULTS / "figures/search.png")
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
