"""The report's sentences on what the generator, or one of its parameters, does to the searches."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis.metrics import counted_by
from mazemark.analysis.reader import OWN
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.report.trends import (
    Show,
    changes,
    is_above,
    path_words,
    steady_clauses,
    steady_share,
)
from mazemark.analysis.settings import kind_of, value_text, without_parameter
from mazemark.analysis.words import (
    Row,
    count,
    kind_words,
    listed,
    mazes_of,
    named,
    paragraph,
    percent,
    times,
)

_MOST_SERIES = 2


@dataclass(frozen=True)
class Series:
    """Groups that differ only in one number among their parameters, in its order."""

    column: str
    groups: pl.DataFrame
    #: This is their kind without that parameter.
    kind: str

    @property
    def name(self) -> str:
        return self.column.removeprefix(OWN)


def series_in(groups: pl.DataFrame) -> list[Series]:
    found = []
    for column, dtype in groups.schema.items():
        if not column.startswith(OWN) or not dtype.is_numeric():
            continue
        name, own = column.removeprefix(OWN), groups.drop_nulls(column)
        kinds = [
            kind_of(
                row | {key: without_parameter(row[key], name) for key in ["generator", "terrain"]}
            )
            for row in own.iter_rows(named=True)
        ]
        parts = own.with_columns(base=pl.Series(kinds, dtype=pl.String)).partition_by("base")
        longest = max(parts, key=len, default=own)
        if longest[column].n_unique() > 1:
            found.append(Series(column, longest.sort(column), longest["base"][0]))
    return sorted(found, key=lambda series: -series.groups.height)[:_MOST_SERIES]


def _on_series(outline: Outline, series: Series) -> tuple[str, str]:
    def value(row: Row) -> str:
        return value_text(series.name, row[series.column])

    first, last = (series.groups.row(end, named=True) for end in [0, -1])
    mazes = f"{first['size']} {mazes_of(first | {'kind': series.kind})}"
    scene = f"as {series.name} goes from {value(first)} to {value(last)} on {mazes}"
    clauses = changes(
        outline, series.groups, lambda row: f"{series.name} {value(row)}", "at every value"
    )
    text = paragraph(scene, clauses or ["the searches show no clear change"])
    return f"The parameter {series.name}", text


def _range(line: pl.DataFrame, measure: str, show: Show, unit: str = "") -> str | None:
    rows = line.drop_nulls(measure).sort(measure, maintain_order=True).to_dicts()
    if len(rows) < 2 or not is_above(rows[-1], rows[0], measure):
        return None

    def end(row: Row, unit: str) -> str:
        alike = [kind_words(other) for other in rows if show(other[measure]) == show(row[measure])]
        where = listed(alike) if len(alike) < 3 else f"{len(alike)} of them"
        return f"{show(row[measure])}{unit} on {where}"

    return f"from {end(rows[0], unit)} to {end(rows[-1], '')}"


def _on_kinds(outline: Outline, groups: pl.DataFrame) -> tuple[str, str]:
    lines = {solver: outline.line(groups, solver) for solver in outline.told}
    path, best = path_words(outline)
    clauses = [
        f"the {path} of {named(solver)} ranges {words}"
        for solver, line in lines.items()
        if (words := _range(line, "detour", times, best))
    ]
    steady = {solver: steady_share(line) for solver, line in lines.items()}
    clauses += steady_clauses(steady, "on every one")
    for solver, line in lines.items():
        if line["visited_share"].count():
            words = _range(line, "visited_share", percent, " of the cells that it can reach")
        else:
            words = _range(line, "visited", count, f" {counted_by(solver)}")
        clauses += [f"{named(solver)} visits {words}"] if words and not steady[solver] else []
    if words := _range(lines[outline.pair[0]], "optimal_length", count):
        best = "lowest cost" if outline.results.has_terrain else "shortest path"
        clauses.append(f"the {best} itself ranges {words}")
    row = groups.row(0, named=True)
    noun = "generators" if groups["generator"].n_unique() == groups.height else "kinds of maze"
    scene = f"over {groups.height:,} {noun} at {row['size']} and {row['density_name']}"
    return noun.capitalize(), paragraph(scene, clauses or ["the searches show no clear gap"])


def is_one_series(groups: pl.DataFrame) -> bool:
    return any(series.groups.height == groups.height for series in series_in(groups))


def on_kinds(outline: Outline) -> Iterator[tuple[str, str]]:
    """Each finding has a heading and a text."""
    if (groups := outline.across_kinds()).is_empty():
        return
    if not is_one_series(groups):
        yield _on_kinds(outline, groups)
    yield from (_on_series(outline, series) for series in series_in(groups))
