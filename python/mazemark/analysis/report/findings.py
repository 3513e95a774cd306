"""The opening sentences. They give ranges over the settings, and never average across them."""

from collections.abc import Callable, Iterator

import polars as pl

from mazemark.analysis.report.digest import Digest

_TOLERANCE = 1e-9


def _span(rows: pl.DataFrame, column: str, show: Callable[[float], str]) -> tuple[str, str]:
    """The range of a column, and a clause that says where its ends lie."""
    ordered = rows.sort(column, maintain_order=True)
    low, high = ordered.row(0, named=True), ordered.row(-1, named=True)
    if show(low[column]) == show(high[column]):
        return show(low[column]), ""
    lowest, highest = (f"{row['family']} ({row['setting']})" for row in [low, high])
    return f"{show(low[column])} to {show(high[column])}", f": least on {lowest}, most on {highest}"


def _times(ratio: float) -> str:
    return f"{ratio:#.2g}×" if ratio < 0.1 else f"{ratio:,.2f}×"


def _path_lengths(digest: Digest) -> Iterator[str]:
    optimal = []
    for (solver,), rows in digest.means.sort("solver", "group").group_by(
        "solver", maintain_order=True
    ):
        if (rows["worst_ratio"] <= 1 + _TOLERANCE).all():
            optimal.append(str(solver))
        else:
            span, ends = _span(rows, "ratio", _times)
            yield f"On average, the path of {solver} is {span} the optimal length{ends}."
    if optimal:
        yield f"{', '.join(optimal)} found a shortest path on every maze compared."


def _visits(digest: Digest, first: str, second: str) -> Iterator[str]:
    visits = digest.means.select("group", "family", "setting", "solver", "visited").drop_nulls()
    other = visits.filter(pl.col("solver") == second, pl.col("visited") > 0).select(
        "group", other="visited"
    )
    both = visits.filter(solver=first).join(other, on="group", maintain_order="left")
    if both.is_empty():
        return
    both = both.with_columns(times=pl.col("visited") / pl.col("other"))
    span, ends = _span(both, "times", _times)
    yield f"{first} visits {span} as many cells as {second}{ends}."
    if both.height > 1:
        fewer = (both["times"] < 1).sum()
        yield f"{first} visits fewer cells than {second} in {fewer} of {both.height} settings."


def _solvability(digest: Digest) -> str:
    groups = digest.groups.with_columns(share=pl.col("solvable") / pl.col("mazes"))
    partly = groups.filter(pl.col("share") < 1)
    if partly.is_empty():
        return "Every maze is solvable."
    where = f"In {partly.height} of {groups.height} settings some" if groups.height > 1 else "Some"
    span, ends = _span(partly, "share", "{:.0%}".format)
    return f"{where} mazes have no path. The share solvable is {span}{ends}."


def findings(digest: Digest, pair: tuple[str, str] | None) -> list[str]:
    return [*_path_lengths(digest), *(_visits(digest, *pair) if pair else []), _solvability(digest)]
