"""The report's question, and all its findings in their order."""

import polars as pl

from mazemark.analysis.metrics import counted_by
from mazemark.analysis.report.contest import contest
from mazemark.analysis.report.features import Correlations, on_features
from mazemark.analysis.report.kinds import is_one_series, on_kinds, series_in
from mazemark.analysis.report.outline import MOST_LINES, Outline
from mazemark.analysis.report.trends import is_above, on_density, on_percolation, on_size
from mazemark.analysis.words import TOLERANCE, count, counted, listed, mazes_of, named, place

_MOST_OTHER_TRENDS = 30


def question(outline: Outline) -> str:
    solvers, groups = outline.results.solvers, outline.groups
    who = (
        listed(list(map(named, outline.lines)))
        if len(solvers) <= 3
        else f"{len(solvers):,} solvers"
    )
    start = (
        f"How does {who} fare"
        if len(outline.lines) == 1 and len(solvers) <= 3
        else f"How do {who} compare"
    )
    if outline.results.has_queries:
        return f"{start} on {counted(outline.results.all_rows.n_unique(['family', 'map']), 'map')}?"
    if not groups["is_generated"].all():
        return f"{start} on these mazes?"
    plurals = {
        "generator": "generators",
        "terrain": "terrains",
        "size": "sizes",
        "density": "densities",
    }
    varied = [plural for name, plural in plurals.items() if groups[name].n_unique() > 1]
    if is_one_series(kinds := outline.across_kinds()) and kinds.height == groups["kind"].n_unique():
        varied[0] = f"values of {series_in(kinds)[0].name}"
    return (
        f"{start} across {listed(varied)}?"
        if varied
        else f"{start} on {outline.focus['size']} {mazes_of(outline.focus)}?"
    )


def _shortest_paths(outline: Outline) -> str | None:
    worst = outline.cells.group_by("solver").agg(pl.col("ratio_max").max()).sort("solver")
    optimal = list(map(named, worst.filter(pl.col("ratio_max") <= 1 + TOLERANCE)["solver"]))
    best = "a path of the lowest cost" if outline.results.has_terrain else "a shortest path"
    return (
        f"{listed(optimal, MOST_LINES)} found {best} on every maze compared." if optimal else None
    )


def _steps_and_cost(outline: Outline) -> str | None:
    """Sets the solver with the fewest steps beside the one with the lowest cost."""
    cells = outline.cells.filter(group=outline.focus["group"]).drop_nulls("steps")
    if not outline.focus["terrain"] or cells.is_empty():
        return None
    direct, cheap = (
        cells.sort(keys, maintain_order=True).row(0, named=True)
        for keys in [["steps", "path_length"], ["path_length", "steps"]]
    )
    told = [
        f"{named(row['solver'])} takes {row['steps']:,.1f} steps "
        f"at a cost of {row['path_length']:,.1f}"
        for row in ([direct] if direct == cheap else [direct, cheap])
    ]
    return f"On average, on {place(direct)}, {', and '.join(told)}."


def _least_work(outline: Outline) -> str | None:
    """Gives the figures of a lone solver, or ranks more than two if they count the same thing."""
    cells = outline.cells.filter(group=outline.focus["group"]).drop_nulls("visited")
    rows = cells.sort("visited", maintain_order=True).to_dicts()
    ranked = [row for row in rows if counted_by(row["solver"]) == "cells" or len(rows) == 1]
    is_told = len(rows) == 2 or (outline.results.has_queries and len(rows) > 1)
    if not ranked or is_told:
        return None
    best, *others = ranked
    work = f"{named(best['solver'])} visits {count(best['visited'])} {counted_by(best['solver'])}"
    path = f"a path {'that costs' if best['terrain'] else 'of'} {count(best['path_length'])}"
    sentences = [f"On {place(best)}, {work} for {path}."]
    if close := [named(row["solver"]) for row in others if not is_above(row, best, "visited")]:
        sentences.append(
            f"That is the fewest here, but {listed(close, MOST_LINES)} may do as well."
        )
    elif others:
        sentences.append(f"That is the fewest of the {len(ranked):,} solvers that count cells.")
    if rest := [f"{count(row['visited'])} for {named(row['solver'])}" for row in others]:
        sentences.append(f"The others' counts are {listed(rest, 2 * MOST_LINES)}.")
    sentences += [
        f"{named(row['solver'])} is not ranked, as it counts {counted_by(row['solver'])}."
        for row in rows
        if row not in ranked
    ]
    return " ".join(sentences)


def findings(outline: Outline, correlations: Correlations | None) -> list[tuple[str, str]]:
    """Each has a heading and a text."""
    found: list[tuple[str, str | None]] = [
        *contest(outline),
        *on_kinds(outline),
        ("Steps and cost", _steps_and_cost(outline)),
        ("Least work" if len(outline.pair) > 1 else "Means", _least_work(outline)),
        ("Size", on_size(outline, outline.like_focus())),
        ("Density", on_density(outline, outline.like_focus())),
        ("Percolation", on_percolation(outline)),
        ("What goes with the work", on_features(outline, correlations) if correlations else None),
        ("Shortest paths", _shortest_paths(outline)),
    ]
    return [(heading, text) for heading, text in found if text]


def other_trends(outline: Outline) -> list[str]:
    """The trends of the kinds and endpoint rules that the findings leave out."""
    focus = outline.focus
    is_told = (pl.col("kind") == focus["kind"]) & (pl.col("endpoints") == focus["endpoints"])
    others = outline.groups.filter("is_generated", ~is_told).partition_by("kind", "endpoints")
    texts = (
        tell(outline, like)
        for like in others[:_MOST_OTHER_TRENDS]
        for tell in [on_size, on_density]
    )
    return list(filter(None, texts))
