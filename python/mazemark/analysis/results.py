"""The rows of one or more CSVs, sorted into groups of like mazes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from mazemark.analysis.manifest import Manifest, read_manifest
from mazemark.analysis.reader import Rows, read_rows
from mazemark.errors import InputError

#: Mazes that differ in any of these are never averaged together.
GROUP_KEYS = ["generator", "width", "height", "density", "endpoints", "moves", "filters"]


@dataclass(frozen=True)
class Source:
    path: Path
    manifest: Manifest | None


@dataclass(frozen=True)
class Results:
    #: One a maze and solver, with its `group` number and a `key` for its maze.
    rows: pl.DataFrame
    #: GROUP_KEYS by `group` number, in the order they first appear.
    groups: pl.DataFrame
    sources: list[Source]
    #: What the reader should know before trusting any figure.
    caveats: list[str]

    @cached_property
    def solvers(self) -> list[str]:
        return self.rows["solver"].unique(maintain_order=True).to_list()

    @cached_property
    def mazes(self) -> pl.DataFrame:
        """One row a maze: whether it is `solvable`, and `shared`: solved by every solver."""
        solvers = self.rows.group_by("group").agg(solvers=pl.col("solver").n_unique())
        return (
            self.rows.lazy()
            .group_by("key")
            .agg(
                pl.col("group", "optimal_length", "wall_fraction").first(),
                found=(pl.col("status") == "found").sum(),
            )
            .join(solvers.lazy(), on="group")
            .select(
                "key",
                "group",
                "optimal_length",
                "wall_fraction",
                solvable=pl.col("optimal_length").is_not_null(),
                shared=pl.col("found") == pl.col("solvers"),
            )
            .collect()
        )

    def pair(self, names: Sequence[str]) -> tuple[str, str]:
        """The two solvers named, or else the first two."""
        known = {solver.lower(): solver for solver in self.solvers}
        chosen = [known.get(name.lower(), "") for name in names or self.solvers[:2]]
        if len(chosen) != 2 or "" in chosen or chosen[0] == chosen[1]:
            raise InputError(f"--solvers takes two different ones, of {', '.join(self.solvers)}")
        return chosen[0], chosen[1]

    def rows_of(self, solver: str) -> pl.DataFrame:
        return self.rows.drop("maze").filter(pl.col("solver") == solver)

    def shared_rows(self) -> pl.LazyFrame:
        """The rows on which solvers can be compared."""
        shared = self.mazes.filter("shared")["key"]
        return self.rows.lazy().filter(pl.col("key").is_in(shared.implode()))


def _incompleteness(source: Source, rows: Rows) -> str | None:
    planned = source.manifest.rows if source.manifest else rows.frame.height
    if rows.frame.height < planned or (source.manifest and not source.manifest.complete):
        return f"{source.path} is incomplete: it has {rows.frame.height:,} of {planned:,} rows."
    if rows.is_cut_short:
        return f"{source.path} is incomplete: it stops in the middle of a row."
    return None


def _missing_shards(sources: list[Source]) -> list[str]:
    shards = {(m.shard["index"], m.shard["count"]) for source in sources if (m := source.manifest)}
    given = Counter(count for _, count in shards)
    return [
        f"The sweep is incomplete: these are {found} of its {count} shards."
        for count, found in given.items()
        if found < count
    ]


def _measures() -> list[pl.Expr]:
    open_cells = (pl.col("width").cast(pl.Int64) * pl.col("height")) * (1 - pl.col("wall_fraction"))
    return [
        # Where the start is the goal, no moves are optimal.
        (pl.col("path_length") / pl.col("optimal_length")).fill_nan(1).alias("ratio"),
        (pl.col("visited") / open_cells.round().clip(1)).alias("visited_share"),
        pl.struct("maze", "moves", "filters").hash().alias("key"),
    ]


def load(paths: Sequence[Path]) -> Results:
    sources = [Source(path, read_manifest(path)) for path in paths]
    frames, caveats = [], _missing_shards(sources)
    for source in sources:
        rows = read_rows(source.path)
        if caveat := _incompleteness(source, rows):
            caveats.append(caveat)
        filters = source.manifest.filter if source.manifest else ""
        frames.append(
            rows.frame.with_columns(pl.col("filters").fill_null(pl.lit(filters, pl.Categorical)))
        )
    frame = pl.concat(frames).with_columns(_measures())

    is_first = frame.select(pl.struct("key", "solver").hash().is_first_distinct()).to_series()
    if repeats := (~is_first).sum():
        caveats.append(f"{repeats:,} rows repeat a maze and solver; only the first of each counts.")
        frame = frame.filter(is_first)
    if failed := frame["status"].is_in(["invalid", "crashed"]).sum():
        caveats.append(f"{failed:,} rows are invalid or crashed.")

    frame = frame.with_columns(group=pl.struct(GROUP_KEYS).hash())
    groups = frame.select("group", *GROUP_KEYS).filter(pl.col("group").is_first_distinct())
    numbered = pl.col("group").replace_strict(
        groups["group"], range(groups.height), return_dtype=pl.UInt32
    )
    return Results(
        frame.drop(GROUP_KEYS).with_columns(numbered),
        groups.with_columns(numbered, pl.col(pl.Categorical).cast(pl.String)),
        sources,
        caveats,
    )
