"""A typical and a worst maze, with the commands that replay them."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis.manifest import Settings
from mazemark.analysis.metrics import is_built_in
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.report.pictures import picture
from mazemark.analysis.results import Results, moves_of
from mazemark.analysis.words import Row, named

_LEGIBLE_SIDE = 25


@dataclass(frozen=True)
class Example:
    title: str
    rows: list[Row]
    command: str | None
    data_url: str | None


def _replay_settings(results: Results, row: Row) -> Settings:
    """There are none for the row of an array, or of a Python function."""
    manifest, solver = results.sources[row["source"]].manifest, row["solver"]
    if row["maze"].startswith("array:"):
        return {}
    if manifest:
        return manifest.replay.get(solver, {"solver": solver})
    return {"solver": solver} if is_built_in(solver) else {}


def replay_command(results: Results, rows: list[Row]) -> str | None:
    """The command that gives these rows of one maze again."""
    settings = dict.fromkeys(
        item for row in rows for item in _replay_settings(results, row).items()
    )
    if not settings:
        return None
    moves = moves_of(results.groups.row(rows[0]["group"], named=True))
    options = [word for name, value in settings for word in (f"--{name}", value)]
    return shlex.join(
        ["mazemark", "solve", "--maze", rows[0]["maze"], "--moves", str(moves), *options]
    )


def pictured_group(outline: Outline) -> Row:
    """The setting that the sentences speak of, at a smaller size if that is easier to see."""
    focus = outline.focus
    smaller = outline.cells.filter(
        pl.col("side").is_between(_LEGIBLE_SIDE, focus["side"]),
        **{key: focus[key] for key in ["kind", "density_name", "endpoints"]},
        solver=outline.pair[0],
    )
    return smaller.sort("side").row(0, named=True) if smaller.height else focus


def examples(outline: Outline) -> Iterator[Example]:
    results = outline.results
    group = pictured_group(outline)
    rows = outline.means.counted_rows.filter(
        pl.col("solver").is_in(outline.pair), group=group["group"]
    ).collect()
    if rows.is_empty():
        return
    excess = (pl.col("path_length") - pl.col("optimal_length")).round(6)
    has_detour = rows.select(excess.max() > 0).item()
    solver = rows.sort(excess, "visited", "key")["solver"][-1]
    first = rows.filter(solver=solver).sort("key")
    # The typical maze lies nearest the middle in all three of these.
    ranks = pl.col("path_length", "optimal_length", "visited").rank()
    oddness = pl.sum_horizontal((ranks - (pl.len() + 1) / 2).abs())
    worst = "longest detour" if has_detour else "most visits"
    choices = {
        first.sort(oddness, maintain_order=True)["key"][0]: "A typical maze",
        first.sort(excess, "visited", maintain_order=True)["key"][-1]: (
            f"The worst maze for {named(solver)}: its {worst}"
        ),
    }
    for key, title in choices.items():
        own = sorted(
            rows.filter(key=key).to_dicts(), key=lambda row: outline.pair.index(row["solver"])
        )
        built_in = [row for row in own if "solver" in _replay_settings(results, row)]
        yield Example(title, own, replay_command(results, own), picture(group, built_in))
