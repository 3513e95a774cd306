"""Runs the plans in results/plans, and writes the figures and findings of the reference study."""

import json
from pathlib import Path

import numpy as np
import polars as pl
from jinja2 import StrictUndefined, Template
from matplotlib.ticker import PercentFormatter

from mazemark import output
from mazemark.analysis import stats
from mazemark.analysis.manifest import manifest_path
from mazemark.analysis.report import plots
from mazemark.analysis.report.digest import Digest, digest_of
from mazemark.analysis.report.style import Plot, PlotMaker, add_legend, label_log_axis, own_style
from mazemark.analysis.results import load
from upkeep.programs import mazemark

_RESULTS = Path("results")
_THRESHOLD = 0.40725
_TREE_EXPONENT = 5 / 4
_PICTURED_MAZE = "noise/45x31/0.25/corners/s1/n4"


def _run(name: str) -> Digest:
    csv = _RESULTS / f"{name}.csv"
    mazemark("run --force --config", _RESULTS / f"plans/{name}.conf", "--out", csv)
    manifest = json.loads(manifest_path(csv).read_text())
    del manifest["machine"]["host"]
    manifest_path(csv).write_text(json.dumps(manifest, indent=2) + "\n")
    return digest_of(load([csv]))


def _save(plot: Plot, name: str) -> None:
    output.write({_RESULTS / f"figures/{name}.png": plot.png()})


def _searches(maker: PlotMaker) -> dict[str, object]:
    digest = _run("searches")
    for variable, title in [
        (plots.SIZE, "noise, density 0.3"),
        (plots.DENSITY, "kruskal, 101×101"),
    ]:
        _save(
            next(p for p in plots.trends(digest, maker, variable) if p.title == title),
            variable.name,
        )

    def mean(measure: str, solver: str, generator: str, width: int, density: float | None) -> float:
        rows = digest.means.filter(
            pl.col("density").eq_missing(density), solver=solver, generator=generator, width=width
        )
        return float(rows[measure].item())

    dfs, bfs = (digest.means.filter(solver=solver)["visited"] for solver in ["dfs", "bfs"])
    return {"mean": mean, "settings": len(dfs), "dfs_visits_fewer": (dfs < bfs).sum()}


def _generators(maker: PlotMaker) -> dict[str, object]:
    means = _run("generators").means
    dfs = means.filter(solver="dfs").sort("visited_share")
    names = dfs["generator"].to_list()
    plot = maker.start("generators", "every generator, 101×101, native density", 4.6)
    axes = plot.figure.subplots()
    for line in means.partition_by("solver"):
        places = [names.index(name) for name in line["generator"]]
        axes.errorbar(
            line["visited_share"],
            places,
            xerr=line["visited_share_margin"],
            linestyle="",
            **maker.look(line["solver"][0]),
        )
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("visited ÷ open cells")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    add_legend(plot, axes)
    _save(plot, "generators")
    return {"dfs_by_share": dfs.to_dicts()}


def _percolation(maker: PlotMaker) -> dict[str, object]:
    digest = _run("percolation")
    plot = next(plots.solvability(digest, maker))
    axes = plot.figure.axes[0]
    axes.axvline(_THRESHOLD, color="black", linestyle="--", linewidth=1)
    axes.annotate(f" threshold {_THRESHOLD}", (_THRESHOLD, 0.9))
    _save(plot, "percolation")
    largest = digest.groups.filter(pl.col("width") == pl.col("width").max())
    return {
        "solvable": dict(
            largest.select("density", pl.col("solvable") / pl.col("mazes")).iter_rows()
        )
    }


def _wilson(maker: PlotMaker) -> dict[str, object]:
    means = _run("wilson").means
    sides, lengths = means["side"].to_numpy() - 3, means["path_length"].to_numpy()
    plot = maker.start("wilson", "wilson, corner to corner", 4)
    axes = plot.figure.subplots()
    scale = np.exp(np.log(lengths / sides**_TREE_EXPONENT).mean())
    axes.plot(sides, scale * sides**_TREE_EXPONENT, "k--", linewidth=1, label="slope 5/4")
    axes.errorbar(sides, lengths, means["path_length_margin"], linestyle="", **maker.look("bfs"))
    axes.set(xscale="log", yscale="log", xlabel="columns from start to goal", ylabel="path length")
    label_log_axis(axes.xaxis)
    label_log_axis(axes.yaxis)
    add_legend(plot, axes)
    _save(plot, "wilson")
    return {
        "exponent": stats.exponent(sides, lengths),
        "with_border": stats.exponent(sides + 3, lengths),
    }


def main() -> None:
    maker = PlotMaker(["dfs", "bfs"])
    facts = _searches(maker) | _generators(maker) | _percolation(maker) | _wilson(maker)
    mazemark(f"solve --maze {_PICTURED_MAZE} --force --picture", _RESULTS / "figures/search.png")
    template = Template(
        Path(__file__).with_name("study.md.jinja").read_text(),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    (_RESULTS / "README.md").write_text(template.render(facts))


if __name__ == "__main__":
    with own_style():
        main()
