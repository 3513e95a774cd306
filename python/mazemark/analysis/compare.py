"""Pairs rows by maze: two solvers in one run, or each solver in two runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.manifest import difference
from mazemark.analysis.results import Results
from mazemark.analysis.tables import Column, Table, group_columns
from mazemark.errors import InputError


@dataclass(frozen=True)
class Comparison:
    table: Table
    note: str
    #: The largest ratio over all mazes together.
    worst_ratio: float


def solved_pairs(a: pl.DataFrame, b: pl.DataFrame, metric: str) -> pl.DataFrame:
    """`a` and `b` for each maze that both solved, by the `group` of `a`."""

    def side(rows: pl.DataFrame, name: str, *extra: str) -> pl.LazyFrame:
        solved = rows.lazy().filter(pl.col("status") == "found")
        return solved.select("key", *extra, pl.col(metric).alias(name)).drop_nulls()

    return side(a, "a", "group").join(side(b, "b"), on="key", maintain_order="left").collect()


def _outcome(pairs: pl.DataFrame) -> dict[str, float | None]:
    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    has_ratio = (a == b) | (a * b > 0)
    logs = np.log(np.divide(a, b, out=np.ones(len(a)), where=a * b > 0))[has_ratio]
    ratio = stats.geometric_mean(logs) if len(logs) else None
    return {
        "pairs": len(a),
        "ratio": ratio.value if ratio else None,
        "low": ratio.low if ratio else None,
        "high": ratio.high if ratio else None,
        "wins": int((a < b).sum()),
        "ties": int((a == b).sum()),
        "losses": int((a > b).sum()),
        "p": stats.wilcoxon_p(logs),
    }


def _outcomes(pairs: pl.DataFrame) -> Iterator[dict[str, float | None]]:
    groups = pairs.sort("group", maintain_order=True).partition_by("group")
    for group in groups:
        yield {"group": group["group"][0], **_outcome(group)}
    if len(groups) > 1:
        yield {"group": None, **_outcome(pairs)}


def _compare(
    sides: dict[str, tuple[pl.DataFrame, pl.DataFrame]],
    groups: pl.DataFrame,
    metrics: Sequence[str],
) -> Comparison:
    records: list[dict[str, object]] = []
    notes, overall = [], []
    for name, (a, b) in sides.items():
        mazes = pl.concat([a["key"], b["key"]]).n_unique()
        for metric in metrics:
            pairs = solved_pairs(a, b, metric)
            outcomes = list(_outcomes(pairs))
            records += [{"compared": name, "metric": metric, **outcome} for outcome in outcomes]
            overall += [outcome["ratio"] for outcome in outcomes[-1:]]
            notes.append(
                f"{name}, {metric}: {mazes - pairs.height:,} of {mazes:,} mazes are left out."
            )
    if not records:
        raise InputError(f"no maze was solved on both sides with a value for {', '.join(metrics)}")

    frame = (
        pl.DataFrame(records, schema_overrides={"group": pl.UInt32}, infer_schema_length=None)
        .join(groups, on="group", how="left", maintain_order="left")
        .with_columns(pl.col("generator").fill_null("(all pooled)"))
    )
    columns = [
        Column("compared", "compared"),
        Column("metric", "metric"),
        *group_columns(groups),
        Column("pairs", "pairs", "{:,}"),
        *(Column(name, name, "{:.3f}") for name in ["ratio", "low", "high"]),
        *(Column(name, name, "{:,}") for name in ["wins", "ties", "losses"]),
        Column("p", "p", "{:.2g}"),
    ]
    notes.append(
        "A pair needs a path and a value on both sides. A win is a lower value for the first."
    )
    return Comparison(Table(frame, columns), "\n".join(notes), max(ratio or 0 for ratio in overall))


def compare_solvers(results: Results, names: Sequence[str], metrics: Sequence[str]) -> Comparison:
    first, second = results.pair(names)
    sides = {f"{first} / {second}": (results.rows_of(first), results.rows_of(second))}
    return _compare(sides, results.groups, metrics)


def compare_runs(old: Results, new: Results, metrics: Sequence[str]) -> Comparison:
    before, after = old.sources[0].manifest, new.sources[0].manifest
    if before and after and (setting := difference(before.source, after.source)):
        raise InputError(f"the runs are not of one plan: they differ in {setting}")
    sides = {
        f"{solver}: new / old": (new.rows_of(solver), old.rows_of(solver))
        for solver in new.solvers
        if solver in old.solvers
    }
    if not sides:
        raise InputError("the runs share no solver; to compare one from each, give --solvers A,B")
    return _compare(sides, new.groups, metrics)
