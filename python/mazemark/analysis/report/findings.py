"""The report's sentences. They call nothing a difference or a trend that its intervals do not."""

from collections.abc import Callable

import polars as pl

from mazemark.analysis.report.contest import contest
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.report.words import TOLERANCE, Row, count, listed, percent, place, times


def _is_apart(one: Row, other: Row, measure: str) -> bool:
    margins = one[f"{measure}_margin"], other[f"{measure}_margin"]
    return None not in margins and abs(one[measure] - other[measure]) > sum(margins)


def _series(outline: Outline, varied: str, kind: str, solver: str, rule: str) -> pl.DataFrame:
    groups = outline.panel_groups(varied).filter(kind=kind, endpoints=rule)
    return outline.trend_cells.filter(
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
    clauses = []
    for measure in ["path_length", "visited", "peak_frontier"]:
        factors = [
            f"{times(large[measure] / small[measure])} for {solver}"
            for solver, (small, large) in ends.items()
            if small[measure] and large[measure] and _is_apart(small, large, measure)
        ]
        clauses += [f"{outline.label(measure)} by {listed(factors)}"] if factors else []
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
        return bool(values[one] - margins[one] > values[other] + margins[other] + TOLERANCE)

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
        ("visited_share", "The share visited", percent),
        ("peak_frontier", "The peak frontier", count),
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
    optimal = worst.filter(pl.col("worst_ratio") <= 1 + TOLERANCE)["solver"].to_list()
    best = "a path of the lowest cost" if outline.means.results.has_terrain else "a shortest path"
    return f"{listed(optimal, 6)} found {best} on every maze compared." if optimal else None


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
        f"{row['solver']} takes {row['steps']:,.1f} steps at a cost of {row['path_length']:,.1f}"
        for row in ([direct] if direct == cheap else [direct, cheap])
    ]
    return f"On average, on {place(direct)}, {', and '.join(told)}."


def _plain_means(outline: Outline) -> str | None:
    """Gives the figures of a solver that has no rival, or of the one with the fewest visits."""
    cells = outline.cells.filter(group=outline.focus["group"]).drop_nulls("visited")
    for best in cells.sort("visited", maintain_order=True).head(1).iter_rows(named=True):
        if cells.height == 1 or best["solver"] not in outline.pair:
            rank = (
                ""
                if cells.height == 1
                else f", the fewest of {cells.height:,} solvers that count them,"
            )
            return (
                f"On {place(best)}, {best['solver']} visits {count(best['visited'])} cells{rank} "
                f"for a path {'that costs' if best['terrain'] else 'of'} "
                f"{count(best['path_length'])}."
            )
    return None


def findings(outline: Outline) -> list[tuple[str, str]]:
    """Each has a heading and a text."""
    found: list[tuple[str, str | None]] = [
        *contest(outline),
        ("Steps and cost", _steps_and_cost(outline)),
        ("Means", _plain_means(outline)),
        ("Size", _growth(outline, outline.kinds[0], outline.endpoints[0])),
        ("Density", _density_trend(outline, outline.kinds[0], outline.endpoints[0])),
        ("Shortest paths", _path_lengths(outline)),
    ]
    return [(heading, text) for heading, text in found if text]


def other_trends(outline: Outline, varied: str) -> list[str]:
    """The trend of each panel of the figures, but the one that the findings have."""
    describe = _growth if varied == "side" else _density_trend
    panels = [(kind, rule) for kind in outline.kinds for rule in outline.endpoints]
    return [text for panel in panels[1:] if (text := describe(outline, *panel))]
