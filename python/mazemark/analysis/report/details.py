"""The report's tables."""

import shlex
from collections.abc import Iterator

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.reader import STATUSES
from mazemark.analysis.report.digest import MEASURES, Digest
from mazemark.analysis.results import Results
from mazemark.analysis.tables import Column, Table

_WORST_A_SOLVER = 3
_WHERE = [Column("family", "mazes"), Column("setting", "setting")]


def means(digest: Digest) -> Table:
    formats = {
        "path_length": "{:,.1f}",
        "ratio": "{:.3f}",
        "visited": "{:,.1f}",
        "visited_share": "{:.1%}",
    }
    columns = [*_WHERE, Column("compared", "compared", "{:,}"), Column("solver", "solver")]
    for name, heading in MEASURES.items():
        columns += [
            Column(name, heading, formats[name]),
            Column(f"{name}_margin", "±", formats[name]),
        ]
    return Table(digest.means, [*columns, Column("time", "median µs", "{:,.1f}")])


def exponents(digest: Digest) -> Table:
    """One fit for each family, density, solver and shape that has three sizes."""
    shape = (pl.col("width") / pl.col("height")).log().truediv(0.2).round().alias("shape")
    series = (
        digest.means.filter("is_generated").with_columns(shape).sort("side", maintain_order=True)
    )

    def fits() -> Iterator[dict[str, object]]:
        for rows in series.partition_by("family", "density_name", "shape", "solver"):
            for measure in ["path_length", "visited"]:
                points = rows.filter(pl.col(measure) > 0)
                if points["side"].n_unique() < 3:
                    continue
                fit = stats.exponent(points["side"].to_numpy(), points[measure].to_numpy())
                sizes = f"{points['size_name'][0]} to {points['size_name'][-1]}"
                yield {
                    **points.select("family", "solver").row(0, named=True),
                    "setting": f"{sizes}, {points['density_name'][0]}",
                    "measure": MEASURES[measure],
                    **vars(fit),
                }

    numbers = [
        Column("value", "exponent", "{:.2f}"),
        Column("low", "from", "{:.2f}"),
        Column("high", "to", "{:.2f}"),
    ]
    return Table(
        pl.DataFrame(list(fits())),
        [*_WHERE, Column("solver", "solver"), Column("measure", "measure"), *numbers],
    )


def _replay(results: Results, maze: str, moves: int, solver: str) -> str:
    settings = {"solver": solver}
    for source in results.sources:
        if source.manifest:
            settings = source.manifest.replay.get(solver, settings)
    choice = [word for name, value in settings.items() for word in (f"--{name}", value)]
    return shlex.join(["mazemark", "solve", "--maze", maze, "--moves", str(moves), *choice])


def worst_mazes(digest: Digest) -> Table:
    """Failures come first, then the longest detours, then the most cells visited."""
    results = digest.results
    has_failed = (
        pl.col("status").is_in(["invalid", "crashed", "timeout", "gave_up"]).alias("has_failed")
    )
    solvable = results.rows.lazy().filter(pl.col("optimal_length").is_not_null() | has_failed)
    badness = [
        has_failed,
        pl.col("ratio").round(6).fill_null(0),
        pl.col("visited").fill_null(0),
        pl.col("key"),
    ]
    worst = pl.concat(
        solvable.filter(pl.col("solver") == solver)
        .sort(badness, descending=True)
        .head(_WORST_A_SOLVER)
        .collect()
        for solver in results.solvers
    ).join(results.groups.select("group", "moves"), on="group", maintain_order="left")
    commands = [
        _replay(results, *row) for row in worst.select("maze", "moves", "solver").iter_rows()
    ]
    return Table(
        worst.with_columns(replay=pl.Series(commands, dtype=pl.String)),
        [
            Column("solver", "solver"),
            Column("status", "status"),
            Column("ratio", "÷ optimal", "{:,.2f}"),
            Column("visited", "visited", "{:,.0f}"),
            Column("replay", "replay"),
        ],
    )


def unsolvable(digest: Digest) -> Table:
    visits = (
        digest.results.rows.lazy()
        .filter(pl.col("optimal_length").is_null())
        .group_by("group", "solver", maintain_order=True)
        .agg(pl.col("visited").mean(), unsolvable=pl.len())
        .collect()
    )
    return Table(
        visits.join(digest.groups, on="group", maintain_order="left"),
        [
            *_WHERE,
            Column("unsolvable", "unsolvable", "{:,}"),
            Column("mazes", "of", "{:,}"),
            Column("solver", "solver"),
            Column("visited", "mean visited", "{:,.1f}"),
        ],
    )


def statuses(results: Results) -> Table:
    counts = results.rows.group_by("solver", maintain_order=True).agg(
        (pl.col("status") == status).sum().alias(status) for status in STATUSES
    )
    return Table(
        counts,
        [Column("solver", "solver"), *(Column(status, status, "{:,}") for status in STATUSES)],
    )
