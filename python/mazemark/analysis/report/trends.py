"""The report's sentences on size and density. A trend is told only if the intervals show it."""

from collections.abc import Callable, Iterator

import polars as pl

from mazemark.analysis.report.outline import Outline
from mazemark.analysis.results import moves_of
from mazemark.analysis.settings import parameters_of
from mazemark.analysis.words import (
    TOLERANCE,
    Row,
    about,
    between,
    count,
    listed,
    mazes_of,
    named,
    paragraph,
    percent,
    times,
)

Show = Callable[[float], str]
#: Above this share of random walls, an endless grid falls apart into small regions.
PERCOLATION = 0.40725
#: Shares that differ by less than this are about the same.
_SAME_SHARE = 0.12


def is_above(one: Row, other: Row, measure: str) -> bool:
    """Two means differ if their intervals are apart."""
    margins = one[f"{measure}_margin"], other[f"{measure}_margin"]
    return None not in margins and one[measure] - other[measure] > sum(margins) + TOLERANCE


def course(
    line: pl.DataFrame, measure: str, show: Show, at: Callable[[Row], str], unit: str = ""
) -> str | None:
    """Says how a mean goes along a line. It gives nothing for one that shows no clear change."""
    rows = line.drop_nulls([measure, f"{measure}_margin"]).to_dicts()
    if len(rows) < 2:
        return None
    first, last = rows[0], rows[-1]
    bottom, *_, top = sorted(rows, key=lambda row: row[measure])
    if is_above(top, first, measure) and is_above(top, last, measure):
        return f"peaks at {show(top[measure])}{unit} near {at(top)}"
    if is_above(first, bottom, measure) and is_above(last, bottom, measure):
        return f"dips to {show(bottom[measure])}{unit} near {at(bottom)}"
    if is_above(first, last, measure) or is_above(last, first, measure):
        verb = "falls" if first[measure] > last[measure] else "rises"
        text = f"{verb} from {show(first[measure])} to {show(last[measure])}{unit}"
        # A value in between that lies beyond both ends must not be hidden, even if it is unsure.
        ends = show(first[measure]), show(last[measure])
        beyond = next((row for row in [top, bottom] if show(row[measure]) not in ends), None)
        return f"{text}, by way of {show(beyond[measure])} near {at(beyond)}" if beyond else text
    return None


def steady_share(line: pl.DataFrame) -> str | None:
    """The share of the reachable cells visited, in words, if it is about the same all along."""
    shares, margins = (
        line.drop_nulls("visited_share_margin")
        .select("visited_share", "visited_share_margin")
        .to_numpy()
        .T
    )
    if (
        len(shares) < 2
        or shares.max() - shares.min() > min(_SAME_SHARE, shares.mean() / 2)
        or margins.max() > _SAME_SHARE
    ):
        return None
    return about(float(shares.mean()))


def steady_clauses(shares: dict[str, str | None], scope: str) -> Iterator[str]:
    for share in dict.fromkeys(filter(None, shares.values())):
        solvers = [named(solver) for solver in shares if shares[solver] == share]
        verb, pronoun = ("each visit", "they") if len(solvers) > 1 else ("visits", "it")
        yield f"{scope}, {listed(solvers)} {verb} {share} of the cells that {pronoun} can reach"


def path_words(outline: Outline) -> tuple[str, str]:
    """What a detour is of, and what it is measured against."""
    return ("cost", " the lowest") if outline.results.has_terrain else ("path", " the shortest")


def changes(
    outline: Outline, groups: pl.DataFrame, at: Callable[[Row], str], scope: str
) -> list[str]:
    """Clauses on the solvers' paths and shares visited, along these groups."""
    lines = {solver: outline.line(groups, solver) for solver in outline.told}
    path, best = path_words(outline)
    clauses = [
        f"the {path} of {named(solver)} {words}"
        for solver, line in lines.items()
        if (words := course(line, "detour", times, at, best))
    ]
    steady = {solver: steady_share(line) for solver, line in lines.items()}
    clauses += steady_clauses(steady, scope)
    return clauses + [
        f"the share of the reachable cells that {named(solver)} visits {words}"
        for solver, line in lines.items()
        if not steady[solver] and (words := course(line, "visited_share", percent, at))
    ]


def _at_wall(row: Row) -> str:
    return f"{row['wall_fraction']:.0%} wall"


def _searched(outline: Outline, group: Row) -> str:
    is_usual = group["endpoints"] == outline.focus["endpoints"]
    return mazes_of(group) if is_usual else f"{mazes_of(group)}, {between(group['endpoints'])}"


def _region(outline: Outline, groups: pl.DataFrame) -> str | None:
    words = course(outline.line(groups, outline.pair[0]), "reachable", count, _at_wall, " cells")
    return f"the region that can be reached {words}" if words else None


def on_density(outline: Outline, like: pl.DataFrame) -> str | None:
    groups = outline.along("wall_fraction", like).join(
        outline.trend_cells, on="group", how="semi", maintain_order="left"
    )
    if not (clauses := changes(outline, groups, _at_wall, "at every density")):
        return None
    first, last = groups.row(0, named=True), groups.row(-1, named=True)
    span = f"as walls rise from {first['wall_fraction']:.0%} to {last['wall_fraction']:.0%}"
    scene = f"on {first['size']} {_searched(outline, first)}, {span}"
    return paragraph(scene, [*clauses, *filter(None, [_region(outline, groups)])])


def threshold_of(group: Row) -> float | None:
    """Only walls that are scattered evenly and independently have a known one."""
    if group["generator"].split(":")[0] != "noise" or float(
        parameters_of(group["generator"])["spread"]
    ):
        return None
    # A diagonal that squeezes between two walls joins what they would part.
    return PERCOLATION if moves_of(group).keeps_regions else 1 - PERCOLATION


def across_threshold(outline: Outline) -> pl.DataFrame | None:
    """A line of groups that crosses the percolation threshold, with the fairest endpoints."""
    noise = outline.groups.filter(pl.col("generator").str.starts_with("noise"))
    is_unfair = pl.col("endpoints") != outline.focus["endpoints"]
    for like in noise.sort(is_unfair, maintain_order=True).partition_by("kind", "endpoints"):
        walls = (groups := outline.along("wall_fraction", like))["wall_fraction"]
        threshold = threshold_of(like.row(0, named=True))
        if threshold and groups.height and walls[0] < threshold < walls[-1]:
            return groups
    return None


def on_percolation(outline: Outline) -> str | None:
    if (groups := across_threshold(outline)) is None:
        return None
    first, last = groups.row(0, named=True), groups.row(-1, named=True)
    text = (
        f"The sweep crosses the percolation threshold of noise, at {threshold_of(first):.1%} wall. "
        "Beyond it the open cells fall apart into small regions."
    )
    scene = f"from {first['wall_fraction']:.0%} to {_at_wall(last)} at {first['size']}"
    clauses = list(filter(None, [_region(outline, groups)]))
    before, after = (row["solvable"] / row["mazes"] for row in (first, last))
    if before - after > 0.5:
        clauses = [f"the share of mazes that have a path falls from {before:.0%} to {after:.0%}"]
    steady = {solver: steady_share(outline.line(groups, solver)) for solver in outline.pair}
    clauses += steady_clauses(steady, "on both sides of the threshold")
    return f"{text} {paragraph(scene, clauses)}" if clauses else text


def on_size(outline: Outline, like: pl.DataFrame) -> str | None:
    groups = outline.along("side", like)
    lines = {solver: outline.line(groups, solver) for solver in outline.told}
    sides = sorted(set.intersection(*(set(line["side"]) for line in lines.values())))
    if len(sides) < 2:
        return None
    ends = {
        named(solver): [line.filter(side=side).row(0, named=True) for side in [sides[0], sides[-1]]]
        for solver, line in lines.items()
    }
    path = "cost" if outline.results.has_terrain else "path"
    clauses = []
    for name, (small, large) in ends.items():
        nouns = {"path_length": path, "visited": "visited count"}
        grown = [
            (noun, times(large[measure] / small[measure]))
            for measure, noun in nouns.items()
            if small[measure] and large[measure] and is_above(large, small, measure)
        ]
        if grown:
            rest = "".join(f", and its {noun} {factor}" for noun, factor in grown[1:])
            clauses.append(f"the {grown[0][0]} of {name} grows {grown[0][1]}{rest}")
    small, large = next(iter(ends.values()))
    scene = f"from {small['size']} to {large['size']} on {_searched(outline, small)}"
    return paragraph(f"{scene}, at {small['density_name']}", clauses) if clauses else None
