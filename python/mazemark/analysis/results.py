"""The rows of one or more CSVs, sorted into groups of like mazes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import polars as pl

from mazemark import _core
from mazemark.analysis.agreement import require_agreement
from mazemark.analysis.manifest import (
    Manifest,
    difference,
    fits_manifest,
    manifest_path,
    read_manifest,
)
from mazemark.analysis.metrics import METRICS, counted_by
from mazemark.analysis.reader import COLUMN_TYPES, OWN, Origin, Rows, read_many
from mazemark.analysis.repeats import with_runs_joined
from mazemark.errors import InputError, Remedy, did_you_mean

#: Mazes that differ in any of these are never averaged together.
GROUP_KEYS = [
    *("generator", "width", "height", "density", "endpoints"),
    *("terrain", "moves", "rules", "filters"),
]
#: These change what a cost means, so not even a figure for all mazes pools those that differ.
PRICING_KEYS = ["terrain", "rules"]
#: A scenario's queries can also be grouped by these.
SCENARIO_KEYS = ["family", "map", "bucket"]
#: A title or a table says nothing of the moves while they are these.
DEFAULT_MOVES = _core.Sweep({}).rules.moves
PAIR = Remedy("solvers", ["A", "B"])

is_query = pl.col("map").is_not_null()
is_found = pl.col("status") == "found"
is_answered = pl.col("status").is_in(["found", "no_path"])
has_failed = pl.col("status").is_in(["invalid", "timeout", "crashed"])


@dataclass(frozen=True)
class Source:
    origin: Origin
    #: There is none for a frame, nor where the one beside the CSV does not fit its rows.
    manifest: Manifest | None


@dataclass(frozen=True)
class Results:
    #: There is one for each maze id and solver. `key` stands for the id, and `source` for its CSV.
    #: A maze that `is_repeat` has the checksum of an earlier one in its `group`.
    all_rows: pl.DataFrame
    #: These have GROUP_KEYS by `group` number, in the order they first appear.
    groups: pl.DataFrame
    sources: list[Source]
    #: The reader should know these before trusting any figure.
    caveats: list[str]
    #: Some CSV has each of these columns.
    columns: list[str]
    solvers: list[str]

    @cached_property
    def rows(self) -> pl.DataFrame:
        """The rows of distinct mazes, from which every figure comes."""
        has_repeats = self.all_rows["is_repeat"].any()
        return self.all_rows.filter(~pl.col("is_repeat")) if has_repeats else self.all_rows

    @cached_property
    def has_queries(self) -> bool:
        return bool(self.all_rows.select(is_query.any()).item())

    @cached_property
    def has_terrain(self) -> bool:
        return any(self.groups["terrain"])

    def with_rows(self, rows: pl.DataFrame) -> "Results":
        """These are some of its own rows, so some groups and solvers may be gone."""
        groups = self.groups.filter(pl.col("group").is_in(rows["group"].unique().implode()))
        present = set(rows["solver"].unique())
        solvers = [solver for solver in self.solvers if solver in present]
        return _numbered(replace(self, all_rows=rows, groups=groups, solvers=solvers))

    def of_solvers(self, names: Sequence[str]) -> "Results":
        """Keeps the solvers of these names, in their order, or all if there are none."""
        solvers = list(dict.fromkeys(map(self.known_solver, names))) or self.solvers
        if len(solvers) == len(self.solvers):
            return replace(self, solvers=solvers)
        rows = self.all_rows.filter(pl.col("solver").is_in(solvers))
        return replace(self, solvers=solvers).with_rows(rows)

    def known_solver(self, name: str, role: str = "solver") -> str:
        for solver in self.solvers:
            if solver.lower() == name.lower():
                return solver
        cause = f"the {role} {name} has no rows{did_you_mean(name, self.solvers)}"
        raise InputError(f"{cause}; give one of {', '.join(self.solvers)}")

    def require_metric(self, name: str) -> None:
        plain = name.removeprefix(OWN)
        if name in COLUMN_TYPES and COLUMN_TYPES[name] == _core.ColumnType.text:
            raise InputError(f"the column {name} holds no numbers")
        if name.startswith(OWN) and plain not in self.columns:
            text = _core.ColumnType.text
            numbers = [column for column in self.columns if COLUMN_TYPES.get(column) != text]
            known = list(filter(None, dict.fromkeys([*METRICS, *numbers])))
            hint = did_you_mean(plain, known)
            raise InputError(f"unknown metric {plain!r}{hint}; known: {', '.join(known)}")

    def require_queries(self, purpose: str, advice: str, remedy: Remedy) -> None:
        if not self.has_queries:
            cause = f"{purpose} needs the rows of a Moving AI scenario, but no row names a map"
            raise InputError(cause, advice, remedy)

    def pair(self, names: Sequence[str]) -> tuple[str, str]:
        """The two solvers named, or else the first two."""
        match [self.known_solver(name) for name in names or self.solvers[:2]]:
            case [first, second] if first != second:
                return first, second
        cause = f"a comparison needs two different solvers, of {', '.join(self.solvers)}"
        raise InputError(cause, "give {}", PAIR)

    def rows_of(self, solver: str) -> pl.DataFrame:
        """These have the repeats too."""
        return self.all_rows.drop("maze").filter(pl.col("solver") == solver)


def moves_of(group: Mapping[str, Any]) -> _core.Rules:
    return _core.Rules(str(group["moves"]), group["rules"])


def terrain_words(group: Mapping[str, Any]) -> str:
    return f"terrain {plain_name(group['terrain'])}" if group["terrain"] else ""


def plain_name(encoded: str | None) -> str:
    """A map's or family's name as its owner wrote it, unless that would break a line of output."""
    name = unquote(encoded or "(unnamed)")
    return name if name.isprintable() and "\ufffd" not in name else str(encoded)


def _fitting_manifest(csv: Path, rows: Rows, caveats: list[str]) -> Manifest | None:
    if (manifest := read_manifest(csv)) is None:
        return None
    if rows.frame.height > manifest.rows:
        misfit = f"has {rows.frame.height:,} rows, but {manifest_path(csv)} plans {manifest.rows:,}"
    elif not fits_manifest(csv):
        misfit = f"does not have the rows that {manifest_path(csv)} describes"
    else:
        return manifest
    caveats.append(
        f"{csv} {misfit}. The CSV was edited or saved by another program, or the manifest is "
        "another run's, so nothing is taken from the manifest."
    )
    return None


def _incompleteness(source: Source, rows: Rows) -> str | None:
    planned = source.manifest.rows if source.manifest else rows.frame.height
    if rows.frame.height < planned or (source.manifest and not source.manifest.complete):
        return f"{source.origin} is incomplete: it has {rows.frame.height:,} of {planned:,} rows."
    if rows.is_cut_short:
        return f"{source.origin} is incomplete: its last line is not a whole row."
    return None


def source_of(origin: Origin, rows: Rows, caveats: list[str]) -> Source:
    """Holds the rows to their manifest, and adds what is amiss to the caveats."""
    manifest = _fitting_manifest(origin, rows, caveats) if isinstance(origin, Path) else None
    source = Source(origin, manifest)
    caveats += filter(None, [_incompleteness(source, rows)])
    return source


def _missing_shards(sources: list[Source]) -> list[str]:
    """Refuses shards that look like one sweep's but are not."""
    sweeps: dict[str, list[tuple[Origin, Manifest]]] = {}
    for source in sources:
        if (manifest := source.manifest) and manifest.shard["count"] > 1:
            plan = repr([manifest.source, manifest.replay, manifest.shard["count"]])
            sweeps.setdefault(plan, []).append((source.origin, manifest))

    caveats = []
    begun: dict[int, tuple[Origin, Manifest, set[int]]] = {}
    for shards in sweeps.values():
        path, manifest = shards[0]
        count, indices = manifest.shard["count"], {each.shard["index"] for _, each in shards}
        if len(indices) == count:
            continue
        other_path, other, other_indices = begun.setdefault(count, (path, manifest, indices))
        if indices.isdisjoint(other_indices):
            setting = difference(other.source, manifest.source) or "their solvers' settings"
            raise InputError(
                f"{other_path} and {path} are shards of different plans: they differ in {setting}"
            )
        caveats.append(
            f"The sweep of {path} is incomplete: these are {len(indices)} of its {count} shards."
        )
    return caveats


def _identities(labels: list[str]) -> list[pl.Expr]:
    """Rows that differ in one of the user's own labels, such as a machine, are never joined."""
    # Keys break the ties between a report's mazes, so those of plain rules must stay as they are.
    rules = pl.when(pl.col("rules") != "").then(pl.col("rules").hash()).otherwise(0)
    own = pl.struct(labels).hash() if labels else pl.lit(0, pl.UInt64)
    return [
        (pl.struct("maze", "moves", "filters").hash() ^ rules ^ own).alias("key"),
        pl.col("checksum") ^ own,
        pl.struct(GROUP_KEYS).hash().alias("group"),
    ]


def _derived_columns(solvers: list[str]) -> list[pl.Expr]:
    open_cells = (pl.col("width").cast(pl.Int64) * pl.col("height")) * (1 - pl.col("wall_fraction"))
    counts_cells = pl.col("solver").is_in([name for name in solvers if counted_by(name) == "cells"])
    return [
        # Where the start is the goal, no moves are optimal.
        (pl.col("path_length") / pl.col("optimal_length")).fill_nan(1).alias("ratio"),
        pl.when(counts_cells).then(pl.col("visited") / pl.col("reachable")).alias("visited_share"),
        (pl.col("reachable") / open_cells.round().clip(1)).clip(0, 1).alias("reachable_share"),
    ]


def _with_repeats_marked(frame: pl.DataFrame, caveats: list[str]) -> pl.DataFrame:
    mazes = frame.select("key", "group", "checksum").drop_nulls()
    mazes = mazes.filter(pl.col("key").is_first_distinct())
    repeats = mazes.filter(~pl.struct("group", "checksum").hash().is_first_distinct())["key"]
    if len(repeats):
        caveats.append(
            f"{len(repeats):,} of {mazes.height:,} mazes have the very walls and endpoints of "
            "another in their setting. Each distinct maze counts once."
        )
    if frame["checksum"].has_nulls():
        caveats.append(
            "Some rows have no checksum, as in format 1, so a maze that repeats counts each time."
        )
    return frame.with_columns(is_repeat=pl.col("key").is_in(repeats.implode()))


def _numbered(results: Results) -> Results:
    old = results.groups["group"]
    new = pl.col("group").replace_strict(old, range(len(old)), return_dtype=pl.UInt32)
    return replace(
        results,
        all_rows=results.all_rows.with_columns(new),
        groups=results.groups.with_columns(new),
    )


def load(
    origins: Sequence[Origin], metrics: Sequence[str] = (), labels: Sequence[str] = ()
) -> Results:
    """Beside the usual columns it reads those of these metrics, and these to group by."""
    kind = _core.ColumnType
    extra = {name: COLUMN_TYPES.get(name, kind.text) for name in labels}
    extra |= {name: COLUMN_TYPES.get(name, kind.real) for name in metrics}
    extra = {
        name: own for name, own in extra.items() if name in COLUMN_TYPES or name.startswith(OWN)
    }
    if not origins:
        raise InputError("give at least one CSV")
    sources, frames = [], []
    caveats: list[str] = []
    columns: dict[str, None] = {}
    for origin, rows in zip(origins, read_many(origins, extra), strict=True):
        columns |= dict.fromkeys(rows.columns)
        sources.append(source_of(origin, rows, caveats))
        frames.append(rows.frame)
    caveats[:0] = _missing_shards(sources)
    own_labels = [name for name in labels if name.startswith(OWN)]
    numbers = pl.Series(np.repeat(range(len(frames)), list(map(len, frames))), dtype=pl.UInt16)
    filters = [source.manifest.filter if source.manifest else "" for source in sources]
    planned = pl.Series(filters, dtype=pl.Categorical).gather(numbers)
    frame = pl.concat(frames, rechunk=len(frames) > 1)
    frame = frame.with_columns(pl.col("filters").fill_null(planned), source=numbers)
    frame = frame.with_columns(_identities(own_labels))
    require_agreement(frame, origins)
    frame = _with_repeats_marked(with_runs_joined(frame, caveats), caveats)
    solvers = frame["solver"].unique(maintain_order=True).to_list()
    frame = frame.with_columns(_derived_columns(solvers))

    groups = frame.select("group", *GROUP_KEYS).filter(pl.col("group").is_first_distinct())
    groups = groups.with_columns(pl.col(pl.Categorical).cast(pl.String))
    frame = frame.drop(name for name in GROUP_KEYS if name not in metrics)
    results = _numbered(Results(frame, groups, sources, caveats, list(columns), solvers))
    for name in metrics:
        results.require_metric(name)
    return results
