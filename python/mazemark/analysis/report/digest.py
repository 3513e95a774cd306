"""The figures that the report's sentences, plots and tables all draw on."""

from dataclasses import dataclass
from posixpath import commonpath, dirname
from typing import Any

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.results import Results
from mazemark.analysis.summary import group_counts

MEASURES = {
    "path_length": "path length",
    "ratio": "path length ÷ optimal",
    "visited": "visited cells",
    "visited_share": "visited ÷ open cells",
}


@dataclass(frozen=True)
class Digest:
    results: Results
    #: One row a group: its keys and counts; its `family` and `setting` in words; `side` and `x`.
    groups: pl.DataFrame
    #: One row a group and solver: the above, each measure with its `_margin`, and times.
    means: pl.DataFrame


def _family_name(group: dict[str, Any], folder: str) -> str:
    parts = [
        group["generator"].removeprefix(folder).removeprefix("file:"),
        f"{group['endpoints']} endpoints" if group["endpoints"] not in ("corners", "") else "",
        "8 moves" if group["moves"] == 8 else "",
        group["filters"],
    ]
    return ", ".join(filter(None, parts))


def _in_words(group: dict[str, Any], folder: str) -> dict[str, str | bool]:
    is_generated = not group["generator"].startswith("file:") and group["generator"] != "files"
    size = f"{group['width']}×{group['height']}"
    density = "native density" if group["density"] is None else f"density {group['density']:g}"
    return {
        "family": _family_name(group, folder),
        "size_name": size,
        "density_name": density,
        "setting": f"{size}, {density}" if is_generated else size,
        "is_generated": is_generated,
    }


def _groups(results: Results) -> pl.DataFrame:
    walls = results.mazes.group_by("group").agg(pl.col("wall_fraction").mean())
    groups = group_counts(results).join(walls, on="group", maintain_order="left")
    # Scenarios are named without the folder that they all share.
    scenarios = [name for name in groups["generator"] if name.startswith("file:")]
    folder = commonpath(map(dirname, scenarios)) + "/" if scenarios else ""
    words = pl.DataFrame([_in_words(group, folder) for group in groups.iter_rows(named=True)])
    return groups.hstack(words).with_columns(
        side=(pl.col("width").cast(pl.Float64) * pl.col("height")).sqrt(),
        x=pl.coalesce("density", "wall_fraction"),
    )


def digest_of(results: Results) -> Digest:
    groups = _groups(results)
    time = pl.col("time_ns") / 1000
    means = (
        results.shared_rows()
        .group_by("group", "solver")
        .agg(
            pl.col(*MEASURES).mean(),
            pl.col(*MEASURES).std().name.suffix("_deviation"),
            pl.col(*MEASURES).count().name.suffix("_count"),
            worst_ratio=pl.col("ratio").max(),
            time=time.median(),
            time_low=time.quantile(0.25, "linear"),
            time_high=time.quantile(0.75, "linear"),
        )
        .with_columns(pl.col("solver").cast(pl.String).cast(pl.Enum(results.solvers)))
        .collect()
    )
    margins = [
        pl.Series(
            f"{name}_margin",
            stats.margin_of_mean(
                means[f"{name}_deviation"].to_numpy(), means[f"{name}_count"].clip(1).to_numpy()
            ),
            nan_to_null=True,
        )
        for name in MEASURES
    ]
    return Digest(
        results,
        groups,
        means.with_columns(margins).join(groups, on="group").sort("group", "solver"),
    )
