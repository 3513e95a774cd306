"""The report's sentences on how two solvers compare, and whether the endpoints decide that."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.report.words import TOLERANCE, Row, place, times

#: Two means within this factor of each other are about the same.
_CLOSE = 4 / 3
#: Endpoints decide if they move the ratio of visits by more than this factor.
_SWAY = 2


def _visit_ratios(outline: Outline) -> pl.DataFrame:
    """Each group's ratio of mean visits, with its 95% interval by the delta method on the pairs."""
    first, second = (
        outline.means.counted_rows.filter(solver=solver).select("group", "key", "visited")
        for solver in outline.pair
    )
    own, other = pl.col("visited"), pl.col("visited_right")
    # A solver that does not count its visits has a sum of 0.
    ratio = own.sum().replace(0, None) / other.sum().replace(0, None)
    ratios = (
        first.join(second, on=["group", "key"])
        .group_by("group")
        .agg(visits=ratio, pairs=pl.len(), deviation=(own - ratio * other).std() / other.mean())
        .collect()
    )
    margin = pl.Series(stats.margin_of_mean(ratios["deviation"], ratios["pairs"])).fill_nan(np.inf)
    return ratios.with_columns(
        low=(pl.col("visits") - margin).clip(0), high=pl.col("visits") + margin
    )


def _versus(outline: Outline) -> pl.DataFrame:
    first, second = (outline.cells.filter(solver=solver) for solver in outline.pair)
    return (
        first.join(second, on="group", suffix="_other", maintain_order="left")
        .join(_visit_ratios(outline), on="group", maintain_order="left")
        .with_columns(paths=(pl.col("path_length") / pl.col("path_length_other")).fill_nan(1))
    )


def _long(has_terrain: object) -> str:
    return "costly" if has_terrain else "long"


def _contrast(row: Row, second: str) -> str:
    same_path = abs(row["paths"] - 1) < TOLERANCE
    path = f"{'just' if same_path else times(row['paths'])} as {_long(row['terrain'])}"
    if row["visits"] is None:
        return f"finds a path {path} as that of {second}"
    visits = times(row["visits"])
    could_be_equal = row["low"] <= 1 <= row["high"]
    if could_be_equal and row["low"] > 1 / _CLOSE and row["high"] < _CLOSE:
        return f"visits about as many cells as {second} ({visits}), for a path {path}"
    text = f"visits {visits} as many cells as {second}, for a path {path}"
    if row["pairs"] == 1:
        return f"{text} (on the one maze that both solved)"
    if could_be_equal:
        return f"{text} (but {row['pairs']:,} mazes are too few to say which visits fewer)"
    return text


def _over_settings(rows: pl.DataFrame) -> str:
    ends = dict.fromkeys(times(end) for end in rows["paths"].sort().gather([0, -1]))
    path = "just" if list(ends) == ["1×"] else " to ".join(ends)
    text = f"Over all {rows.height:,} settings with these endpoints, its path is {path} as "
    text += f"{_long(any(rows['terrain']))}."
    fewer, more = ((rows["high"] < 1).sum(), (rows["low"] > 1).sum())
    counts = {"fewer cells": fewer, "more cells": more}
    if clear := [f"{words} in {count:,}" for words, count in counts.items() if count]:
        return f"{text} With 95% confidence, it visits {' and '.join(clear)} of them."
    return f"{text} None shows a clear gap in visits." if rows["visits"].count() else text


def _endpoints(outline: Outline, twins: pl.DataFrame) -> tuple[str, str]:
    """`twins` are settings with other endpoints, each beside its twin with the fair ones."""
    focus = outline.focus
    twin = twins.filter(kind=focus["kind"], setting=focus["setting"])
    row = (twin if twin.height else twins).row(0, named=True)
    text = (
        f"With {row['endpoints']} endpoints on {place(row)}, it {_contrast(row, outline.pair[1])}."
    )

    shift = (pl.col("visits") / pl.col("visits_fair")).log().abs()
    least, most = pl.col("low") / pl.col("high_fair"), pl.col("high") / pl.col("low_fair")
    swayed = twins.filter(shift > np.log(_SWAY), (least > 1) | (most < 1)).height
    steady = twins.filter(least > 1 / _SWAY, most < _SWAY).height
    if swayed and twins.height > 1:
        text += f" They move the ratio of visits more than twofold in {swayed:,} of "
        text += f"{twins.height:,} settings."
    if swayed:
        return "The endpoints decide", text
    if steady == twins.height:
        return "The endpoints matter little", text
    return "The endpoints may matter", f"{text} It takes more solvable mazes to say how much."


def contest(outline: Outline) -> Iterator[tuple[str, str]]:
    """Each finding has a heading and a text."""
    if len(outline.pair) < 2 or (versus := _versus(outline)).is_empty():
        return
    first, second = outline.pair
    focus = outline.focus
    example = versus.filter(group=focus["group"]).row(0, named=True)
    rule = f"With {focus['endpoints']} endpoints, on" if focus["endpoints"] else "On"
    text = f"{rule} {place(focus)}, {first} {_contrast(example, second)}."
    alike = versus.filter(endpoints=focus["endpoints"])
    yield (
        f"{first} against {second}",
        f"{text} {_over_settings(alike)}" if alike.height > 1 else text,
    )

    for other in outline.endpoints[1:]:
        twins = versus.filter(endpoints=other).join(alike, on=["kind", "setting"], suffix="_fair")
        if twins["visits"].count():
            yield _endpoints(outline, twins)
