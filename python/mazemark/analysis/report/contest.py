"""The report's sentences on how two solvers compare, and whether the endpoints decide that."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.metrics import counted_by
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.words import (
    TOLERANCE,
    Row,
    between,
    count,
    named,
    paragraph,
    place,
    times,
)

#: Means are about the same within the first factor, if they are surely within the second.
_CLOSE, _SURELY_CLOSE = 1.1, 4 / 3
#: A gap is told only if it is surely more than this factor.
_NEGLIGIBLE = 1.05
#: Endpoints decide if they move the ratio of visits by more than this factor.
_SWAY = 2


def _visit_ratios(outline: Outline) -> pl.DataFrame:
    """Each group's ratio of mean visits, with its interval by the delta method on the pairs.

    The intervals of one endpoint rule hold together, as one in twenty would mislead by itself.
    """
    are_alike = len(set(map(counted_by, outline.pair))) == 1
    first, second = (
        outline.means.counted_rows.filter(solver=solver).select(
            "group", "key", pl.when(are_alike).then("visited")
        )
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
    together = outline.groups.filter(endpoints=outline.focus["endpoints"]).height
    margin = pl.Series(
        stats.margin_of_mean(ratios["deviation"], ratios["pairs"], together)
    ).fill_nan(np.inf)
    reach = (margin / ratios["visits"]).exp()
    return ratios.with_columns(low=pl.col("visits") / reach, high=pl.col("visits") * reach)


def _versus(outline: Outline) -> pl.DataFrame:
    first, second = (outline.cells.filter(solver=solver) for solver in outline.pair)
    return (
        first.join(second, on="group", suffix="_other", maintain_order="left")
        .join(_visit_ratios(outline), on="group", maintain_order="left")
        .with_columns(paths=(pl.col("path_length") / pl.col("path_length_other")).fill_nan(1))
    )


def _exceptions(fewer: pl.DataFrame, more: pl.DataFrame) -> str:
    clauses = [
        f"{word} in {own.height:,}, {reach} {times(row['visits'])} as many on {place(row)}"
        for word, reach, own in [("fewer", "down to", fewer), ("more", "up to", more)]
        for row in own.head(1).to_dicts()
    ]
    return f". It clearly visits {', and '.join(clauses)}" if clauses else ""


def _on_visits(rows: pl.DataFrame, first: str, second: str) -> str:
    """What it says holds of all these settings together."""
    fewer = rows.filter(pl.col("high") < 1 / _NEGLIGIBLE).sort("visits")
    more = rows.filter(pl.col("low") > _NEGLIGIBLE).sort("visits", descending=True)
    if rows.height > 1 and rows.height in (fewer.height, more.height):
        ends = " to ".join(dict.fromkeys(map(times, rows["visits"].sort().gather([0, -1]))))
        text = f"{first} visits {'fewer' if fewer.height else 'more'} cells than {second}"
        return f"{text} in all {rows.height:,} settings ({ends} as many)"
    typical, low, high = (float(np.median(rows[name])) for name in ["visits", "low", "high"])
    where = f" in the median of {rows.height:,} settings" if rows.height > 1 else ""
    exceptions = _exceptions(fewer, more) if rows.height > 1 else ""
    if 1 / _CLOSE <= typical <= _CLOSE and low > 1 / _SURELY_CLOSE and high < _SURELY_CLOSE:
        text = f"{first} visits about as many cells as {second}"
        return f"{text} ({times(typical)}{where}){exceptions}"
    text = f"{first} visits {times(typical)} as many cells as {second}{where}"
    if fewer.height or more.height:
        return text + exceptions
    if rows.height == 1 and not low < 1 < high:
        return text
    if rows.height > 1:
        return f"{text}, but no one setting has enough mazes to be sure of a gap"
    return f"{text}, but the mazes are too few to be sure of a gap"


def _on_paths(rows: pl.DataFrame, first: str, second: str) -> str:
    long = "costly" if any(rows["terrain"]) else "long"
    least, most = (rows.sort("paths", maintain_order=True).row(end, named=True) for end in [0, -1])
    if max(abs(least["paths"] - 1), abs(most["paths"] - 1)) < TOLERANCE:
        return f"the paths of {first} and {second} are equally {long}"
    text = f"the path of {first} is"
    if times(least["paths"]) == times(most["paths"]):
        return f"{text} {times(most['paths'])} as {long} as that of {second}"
    farthest = max(least, most, key=lambda row: abs(np.log(row["paths"] or TOLERANCE)))
    span = f"from {times(least['paths'])} to {times(most['paths'])}"
    return f"{text} {span} as {long} as that of {second}, with the widest gap on {place(farthest)}"


def _contrast(outline: Outline, rows: pl.DataFrame) -> str:
    """These settings have one endpoint rule."""
    first, second = map(named, outline.pair)
    row = rows.row(0, named=True)
    scene = [f"on {place(row)}" if rows.height == 1 else "", between(row["endpoints"])]
    clauses = [_on_paths(rows, first, second)]
    if (counted := rows.drop_nulls("visits")).height:
        clauses.insert(0, _on_visits(counted, first, second))
    return paragraph(", ".join(filter(None, scene)), clauses)


def _example(outline: Outline, row: Row) -> str:
    first, second = map(named, outline.pair)
    path = "for a path that costs" if row["terrain"] else "for a path of"
    return (
        f"On {place(row)}, for example, {first} visits {count(row['visited'])} cells {path} "
        f"{count(row['path_length'])}, and {second} visits {count(row['visited_other'])} {path} "
        f"{count(row['path_length_other'])}."
    )


def _endpoints(outline: Outline, twins: pl.DataFrame) -> tuple[str, str]:
    """`twins` are settings with other endpoints, each beside its twin with the fair ones."""
    shift = (pl.col("visits") / pl.col("visits_fair")).log().abs()
    least, most = pl.col("low") / pl.col("high_fair"), pl.col("high") / pl.col("low_fair")
    swayed = twins.filter(shift > np.log(_SWAY), (least > 1) | (most < 1)).height
    steady = twins.filter(least > 1 / _SWAY, most < _SWAY).height
    text = _contrast(outline, twins)
    if swayed:
        return "The endpoints decide", text
    if steady == twins.height:
        return "The endpoints matter little", text
    return "The endpoints may matter", f"{text} It takes more solvable mazes to say how much."


def contest(outline: Outline) -> Iterator[tuple[str, str]]:
    """Each finding has a heading and a text."""
    if len(outline.pair) < 2 or (versus := _versus(outline)).is_empty():
        return
    fair = versus.filter(endpoints=outline.focus["endpoints"])
    sentences = [_contrast(outline, fair)]
    example = fair.filter(group=outline.focus["group"]).row(0, named=True)
    if fair.height > 1 and example["visits"] is not None:
        sentences.append(_example(outline, example))
    if len(set(map(counted_by, outline.pair))) > 1:
        things = " and ".join(
            f"{named(solver)} counts {counted_by(solver)}" for solver in outline.pair
        )
        sentences.append(f"Their counts cannot be compared, as {things}.")
    yield " against ".join(map(named, outline.pair)), " ".join(sentences)

    for other in versus.filter(pl.col("endpoints") != outline.focus["endpoints"]).partition_by(
        "endpoints"
    )[-2:]:
        twins = other.join(fair, on=["kind", "setting"], suffix="_fair", maintain_order="left")
        if twins["visits"].count():
            yield _endpoints(outline, twins)
