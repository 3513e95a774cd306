"""The report's tables."""

from collections.abc import Iterator

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.reader import STATUSES
from mazemark.analysis.report.examples import replay_command
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.results import is_answered
from mazemark.analysis.tables import Column, Table

#: A longer table would only slow the page down.
MOST_ROWS = 3000
_WORST_A_SOLVER = 3
_WHERE = [Column("kind", "mazes"), Column("setting", "setting"), Column("endpoints", "endpoints")]


def means(outline: Outline) -> Table:
    formats = {
        "path_length": "{:,.1f}",
        **({"steps": "{:,.1f}"} if outline.means.results.has_terrain else {}),
        "detour": "{:,.2f}",
        "visited": "{:,.1f}",
        "visited_share": "{:.1%}",
        "peak_frontier": "{:,.1f}",
    }
    columns = [
        *_WHERE,
        Column("mazes", "distinct", "{:,}"),
        Column("solvable", "solvable", "{:,}"),
        Column("solver", "solver"),
        Column("solved", "solved", "{:,}"),
        Column("compared", "compared", "{:,}"),
    ]
    for name, number in formats.items():
        columns += [
            Column(name, outline.label(name), number),
            Column(f"{name}_margin", "±", number),
        ]
    words = outline.groups.select("group", "kind", "setting")
    cells = outline.means.cells.join(words, on="group", maintain_order="left").with_columns(
        solver=pl.when("is_apart")
        .then(pl.format("{} (apart)", "solver"))
        .otherwise(pl.col("solver").cast(pl.String))
    )
    return Table(cells, [*columns, Column("time_ns", outline.label("time_ns"), "{:,.0f}")])


def exponents(outline: Outline) -> Table:
    """One fit for each kind, rule, density, solver and shape that has three sizes."""
    series = (
        outline.trend_cells.filter("is_generated", pl.col("solver").is_in(outline.lines))
        .sort("side", maintain_order=True)
        .group_by("kind", "endpoints", "density_name", "shape", "solver", maintain_order=True)
        .agg("side", "size_name", "path_length", "visited")
        .filter(pl.col("side").list.n_unique() >= 3)
    )

    def fits() -> Iterator[dict[str, object]]:
        for line in series.iter_rows(named=True):
            sizes = f"{line['size_name'][0]} to {line['size_name'][-1]}"
            for measure in ["path_length", "visited"]:
                if all(line[measure]):
                    yield {
                        **{name: line[name] for name in ["kind", "endpoints", "solver"]},
                        "setting": f"{sizes}, {line['density_name']}",
                        "measure": outline.label(measure),
                        **vars(stats.exponent(line["side"], line[measure])),
                    }

    numbers = {"value": "exponent", "low": "from", "high": "to"}
    return Table(
        pl.DataFrame(list(fits())),
        [
            *_WHERE,
            Column("solver", "solver"),
            Column("measure", "measure"),
            *(Column(name, heading, "{:.2f}") for name, heading in numbers.items()),
        ],
    )


def worst_mazes(outline: Outline) -> Table:
    """Failures come first, then the longest detours, then the most cells visited."""
    results = outline.means.results
    badness = [
        (~is_answered).alias("is_unanswered"),
        pl.col("ratio").round(6).fill_null(0),
        pl.col("visited").fill_null(0),
        pl.col("key"),
    ]
    rows = results.rows.lazy().filter(pl.col("optimal_length").is_not_null() | ~is_answered)
    worst = pl.concat(
        rows.filter(solver=solver).sort(badness, descending=True).head(_WORST_A_SOLVER).collect()
        for solver in results.solvers
    )
    commands = [replay_command(results, [row]) or row["maze"] for row in worst.to_dicts()]
    return Table(
        worst.with_columns(replay=pl.Series(commands, dtype=pl.String)),
        [
            Column("solver", "solver"),
            Column("status", "status"),
            Column("ratio", "÷ shortest", "{:,.2f}"),
            Column("visited", "visited", "{:,.0f}"),
            Column("replay", "replay"),
        ],
    )


def unsolvable(outline: Outline) -> Table:
    visits = (
        outline.means.results.rows.lazy()
        .filter(pl.col("optimal_length").is_null())
        .group_by("group", "solver", maintain_order=True)
        .agg(pl.col("visited").mean(), unsolvable=pl.len())
        .collect()
    )
    return Table(
        visits.join(outline.groups, on="group", maintain_order="left"),
        [
            *_WHERE,
            Column("unsolvable", "unsolvable", "{:,}"),
            Column("mazes", "of", "{:,}"),
            Column("solver", "solver"),
            Column("visited", "mean visited", "{:,.1f}"),
        ],
    )


def standings(frame: pl.DataFrame) -> Table:
    standing = (
        pl.when("is_apart")
        .then(pl.lit("apart"))
        .when("is_undominated")
        .then(pl.lit("undominated"))
        .otherwise(pl.lit("dominated"))
    )
    return Table(
        frame.with_columns(standing=standing),
        [
            Column("solver", "solver"),
            Column("standing", "standing"),
            Column("queries", "queries", "{:,}"),
            Column("time_ns", "mean time (ns)", "{:,.0f}"),
            Column("ratio", "path ÷ optimal", "{:,.4f}"),
            Column("worst_ratio", "at worst", "{:,.4f}"),
            Column("prepare_ns", "preparation (ns)", "{:,.0f}"),
            Column("index_bytes", "index (bytes)", "{:,.0f}"),
        ],
    )


def statuses(outline: Outline) -> Table:
    return Table(
        outline.means.statuses(),
        [Column("solver", "solver"), *(Column(status, status, "{:,}") for status in STATUSES)],
    )
