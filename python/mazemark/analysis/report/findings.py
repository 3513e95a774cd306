"""The report's sentences. They call nothing a difference or a trend that its intervals do not."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from mazemark.analysis.report.outline import Outline

_TOLERANCE = 1e-9
Cell = dict[str, Any]


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 9.95 else f"{ratio:.{3 if 1 < ratio < 2 else 2}g}×"


def _count(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{share:.2%}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _place(group: Cell) -> str:
    walls = f" at {group['wall_fraction']:.0%} wall" if group["is_generated"] else ""
    return f"{group['size_name']} {group['kind']}{walls}"


def _versus(outline: Outline) -> pl.DataFrame:
    """Each group that has both of the pair, with the ratios of their means.

    `lead` is -1 where the first clearly visits fewer cells, 1 where more, and 0 if unclear.
    """
    first, second = (outline.cells.filter(solver=solver) for solver in outline.pair)
    both = first.join(second, on="group", suffix="_other", maintain_order="left")
    gap = pl.col("visited") - pl.col("visited_other")
    margin = (pl.col("visited_margin") ** 2 + pl.col("visited_margin_other") ** 2).sqrt()
    return both.with_columns(
        paths=(pl.col("path_length") / pl.col("path_length_other")).fill_nan(1),
        visits=pl.col("visited") / pl.col("visited_other").replace(0, None),
        lead=pl.when(gap.abs() > margin).then(gap.sign()).otherwise(0),
    )


def _contrast(row: Cell, second: str) -> str:
    same_path = abs(row["paths"] - 1) < _TOLERANCE
    path = "just as long" if same_path else f"{times(row['paths'])} as long"
    if row["visits"] is None:
        return f"finds a path {path} as that of {second}"
    visits = times(row["visits"])
    if row["lead"] == 0 and 0.75 < row["visits"] < 1.33:
        return f"visits about as many cells as {second} ({visits}), for a path {path}"
    doubt = " (though the mazes are too few to be sure)" if row["lead"] == 0 else ""
    return f"visits {visits} as many cells as {second}, for a path {path}{doubt}"


def _tally(rows: pl.DataFrame) -> str:
    fewer, more = ((rows["lead"] == lead).sum() for lead in [-1, 1])
    if fewer + more == 0:
        return "In none of them does it clearly visit fewer or more cells."
    return f"It clearly visits fewer cells in {fewer:,} of them, and more in {more:,}."


def _answer(outline: Outline, versus: pl.DataFrame) -> Iterator[tuple[str, str]]:
    first, second = outline.pair
    focus = outline.focus
    example = versus.filter(group=focus["group"]).row(0, named=True)
    rule = f"With {focus['endpoints']} endpoints, on" if focus["endpoints"] else "On"
    text = f"{rule} {_place(focus)}, {first} {_contrast(example, second)}."
    alike = versus.filter(endpoints=focus["endpoints"])
    if alike.height > 1:
        ends = dict.fromkeys(times(end) for end in alike["paths"].sort().gather([0, -1]))
        text += f" Over all {alike.height:,} such settings its path is {' to '.join(ends)} as long"
        text += f". {_tally(alike)}" if alike["visits"].count() else "."
    yield f"{first} against {second}", text

    for other in outline.rules[1:]:
        keys = ["kind", "setting"]
        twins = versus.filter(endpoints=other).join(alike.select(*keys, fair="visits"), on=keys)
        twin = twins.filter(kind=focus["kind"], setting=focus["setting"])
        if twins["visits"].count() == 0:
            continue
        shift = (twins["visits"] / twins["fair"]).log().abs()
        row = (twin if twin.height else twins).row(0, named=True)
        swayed = twins.filter(shift > np.log(2), pl.col("lead") != 0).height
        text = f"With {other} endpoints on {_place(row)}, it {_contrast(row, second)}."
        if twins.height > 1:
            text += f" The rule moves the ratio of visits more than twofold in {swayed:,} of "
            text += f"{twins.height:,} settings."
        yield "The endpoints decide" if swayed else "The endpoints matter little", text


def _series(outline: Outline, varied: str, kind: str, solver: str, rule: str) -> pl.DataFrame:
    groups = outline.panel_groups(varied).filter(kind=kind, endpoints=rule)
    return outline.cells.filter(
        pl.col("group").is_in(groups["group"].implode()), solver=solver
    ).sort(varied)


def _growth(outline: Outline, kind: str, rule: str) -> str | None:
    lines = {solver: _series(outline, "side", kind, solver, rule) for solver in outline.pair}
    sides = sorted(set.intersection(*(set(line["side"]) for line in lines.values())))
    if len(sides) < 2:
        return None
    ends = {
        solver: [line.filter(side=side).row(0, named=True) for side in [sides[0], sides[-1]]]
        for solver, line in lines.items()
    }
    nouns = {
        "path_length": "path length",
        "visited": "visited cells",
        "peak_frontier": "peak frontier",
    }
    clauses = []
    for measure, noun in nouns.items():
        factors = [
            f"{times(large[measure] / small[measure])} for {solver}"
            for solver, (small, large) in ends.items()
            if small[measure] and large[measure]
        ]
        clauses += [f"{noun} by {_listed(factors)}"] if factors else []
    small, large = ends[outline.pair[0]]
    span = f"From {small['size_name']} to {large['size_name']}"
    span += f" ({kind}, {small['density_name']}, {rule})"
    return f"{span}, the means are multiplied: {'; '.join(clauses)}." if clauses else None


def course(line: pl.DataFrame, measure: str, show: Callable[[float], str]) -> str | None:
    """Says how a mean goes along `wall_fraction`. Two means differ if their intervals are apart."""
    line = line.drop_nulls([measure, f"{measure}_margin"])
    if line.height < 2:
        return None
    values, walls = line[measure].to_numpy(), line["wall_fraction"].to_numpy()
    margins = line[f"{measure}_margin"].to_numpy()

    def is_above(one: int, other: int) -> bool:
        return bool(values[one] - margins[one] > values[other] + margins[other] + _TOLERANCE)

    top, bottom = int(values.argmax()), int(values.argmin())
    if is_above(top, 0) and is_above(top, -1):
        return f"peaks at {show(values[top])} near {walls[top]:.0%} wall"
    if is_above(0, bottom) and is_above(-1, bottom):
        return f"dips to {show(values[bottom])} near {walls[bottom]:.0%} wall"
    if is_above(0, -1) or is_above(-1, 0):
        verb = "falls" if is_above(0, -1) else "rises"
        return f"{verb} from {show(values[0])} to {show(values[-1])}"
    if show(values[top]) == show(values[bottom]):
        return f"stays at {show(values[top])}"
    return f"shows no clear trend ({show(values[bottom])} to {show(values[top])})"


def _density_trend(outline: Outline, kind: str, rule: str) -> str | None:
    lines = {
        solver: _series(outline, "wall_fraction", kind, solver, rule) for solver in outline.pair
    }
    measures = [
        ("detour", "The detour", times),
        ("visited_share", "The share visited", _percent),
        ("peak_frontier", "The peak frontier", _count),
    ]
    sentences = []
    for measure, noun, show in measures:
        clauses = [
            f"of {solver} {words}"
            for solver, line in lines.items()
            if (words := course(line, measure, show)) and words != "stays at 1×"
        ]
        sentences += [f"{noun} {', and that '.join(clauses)}."] if clauses else []
    if not sentences:
        return None
    walls = pl.concat(lines.values()).drop_nulls("detour_margin").sort("wall_fraction")
    low, high = walls["wall_fraction"].gather([0, -1])
    return (
        f"On {walls['size_name'][0]} {kind} ({rule}), from {low:.0%} to {high:.0%} wall: "
        + " ".join([sentences[0][0].lower() + sentences[0][1:], *sentences[1:]])
    )


def _path_lengths(outline: Outline) -> str | None:
    worst = outline.cells.group_by("solver").agg(pl.col("worst_ratio").max()).sort("solver")
    optimal = worst.filter(pl.col("worst_ratio") <= 1 + _TOLERANCE)["solver"].to_list()
    if len(optimal) > 6:
        optimal[5:] = [f"{len(optimal) - 5} more"]
    return f"{_listed(optimal)} found a shortest path on every maze compared." if optimal else None


def findings(outline: Outline) -> list[tuple[str, str]]:
    """Each has a heading and a text."""
    found: list[tuple[str, str | None]] = []
    if len(outline.pair) == 2 and (versus := _versus(outline)).height:
        found += _answer(outline, versus)
    found += [
        ("Size", _growth(outline, outline.kinds[0], outline.rules[0])),
        ("Density", _density_trend(outline, outline.kinds[0], outline.rules[0])),
        ("Shortest paths", _path_lengths(outline)),
    ]
    return [(heading, text) for heading, text in found if text]


def other_trends(outline: Outline, varied: str) -> list[str]:
    """The trend of each panel of the figures, but the one that the findings have."""
    describe = _growth if varied == "side" else _density_trend
    panels = [(kind, rule) for kind in outline.kinds for rule in outline.rules]
    return [text for panel in panels[1:] if (text := describe(outline, *panel))]
