"""Chooses a chart's rows and sorts them into panels, so that no mean mixes unlike mazes.

A setting that varies and has no axis gets panels while there is room. The rest are held at one
value, or pooled where each maze is drawn for itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from mazemark.analysis.plots.chart import Chart
from mazemark.analysis.plots.style import MOST_COLOURS
from mazemark.analysis.reader import OWN
from mazemark.analysis.results import DEFAULT_MOVES, PRICING_KEYS, Results, is_query
from mazemark.analysis.settings import (
    as_numbers,
    chosen,
    fairness_of,
    require_label,
    settings_of,
    value_text,
    with_labels,
    without_parameter,
)
from mazemark.analysis.words import listed
from mazemark.errors import InputError, Remedy

_SETTINGS = ["generator", "endpoints", "terrain", "moves", "rules", "filters", "size", "density"]
#: An axis or a panel of the first decides the others.
_DECIDES = {
    "width": ["size"],
    "height": ["size"],
    "wall_fraction": ["density"],
    "kind": ["generator", "terrain", "moves", "rules", "filters"],
}
_ROOM_FOR_PANELS = 6
_MOST_PANELS = 24
_TYPICAL_DENSITY = 0.3


@dataclass(frozen=True)
class Framing:
    #: Each row has the number of its `panel`, and any columns of its setting that are on an axis.
    results: Results
    x: str | None
    #: These are the panels' titles.
    panels: list[str]
    #: These are the settings that are held, though the rows had others.
    held: str
    notes: list[str]


def rows_of_heat_map(x: str | None) -> str:
    return "density" if x in ("size", "width", "height") else "size"


def setting_words(values: Mapping[str, Any]) -> str:
    forms = {"endpoints": "{} endpoints", "moves": "{} moves"}
    bare = ["generator", "size", "kind", "family", "map", "solver", "status"]
    return ", ".join(
        forms.get(name, "{}" if name in bare else f"{name.removeprefix(OWN)} {{}}").format(
            value_text(name, value)
        )
        for name, value in values.items()
        if (value or name not in ("endpoints", "rules", "filters", "size"))
    )


def _plain_settings(results: Results, taken: list[str]) -> pl.DataFrame:
    """Files are one kind of maze, whatever their size. A parameter on an axis leaves its label."""
    settings = settings_of(results)
    for name in ["generator", "terrain"]:
        labels = settings[name].to_list()
        for parameter in taken:
            labels = [without_parameter(label, parameter.removeprefix(OWN)) for label in labels]
        settings = settings.with_columns(pl.Series(name, labels))
    return settings.with_columns(
        generator=pl.when("is_generated").then("generator").otherwise(pl.lit("files")),
        size=pl.when("is_generated").then("size"),
    )


def _usual_x(results: Results, chart: Chart) -> str | None:
    if chart.kind != "line":
        return {"heatmap": "density", "scatter": "optimal_length"}.get(chart.kind)
    if results.all_rows.select(is_query.all()).item():
        return "optimal_length"
    settings = settings_of(results).filter("is_generated")
    parameters = [name for name in settings.columns if name.startswith(OWN)]
    for name in ["density", "size", *parameters, "generator", "terrain", "endpoints"]:
        is_whole = name not in parameters or not settings[name].has_nulls()
        if name != chart.panel and is_whole and settings[name].n_unique() > 1:
            return name
    return "solver"


def _holding(
    settings: pl.DataFrame, held: list[str], panels: list[str], by_kind: bool
) -> pl.DataFrame:
    """Each panel keeps the values that most settings have, and of those the most ordinary."""
    sides = settings["side"].unique().sort()
    # Generators differ the most at their native densities.
    off_density = (pl.col("density") - _TYPICAL_DENSITY).abs().fill_null(-1 if by_kind else 0.01)
    oddness = {
        "endpoints": pl.col("endpoints").replace_strict(
            {rule: fairness_of(rule) for rule in settings["endpoints"]}
        ),
        "moves": pl.col("moves") != DEFAULT_MOVES,
        "size": (pl.col("side") / sides[len(sides) // 2]).log().abs(),
        "density": off_density,
    }
    ranked = settings.sort(
        -pl.len().over(held).cast(pl.Int64),
        *(oddness[name] for name in oddness if name in held),
        pl.col("group").min().over(held),
    )
    combination = pl.struct(held).hash()
    best = combination.first().over(panels) if panels else combination.first()
    return ranked.filter(combination == best).sort("group")


def _panels_of(
    rows: pl.DataFrame, settings: pl.DataFrame, keys: list[str]
) -> tuple[pl.Series, list[str]]:
    """Gives the number of each row's panel, and the panels' titles."""
    if not keys:
        return pl.zeros(rows.height, pl.UInt32, eager=True), [""]
    labels = with_labels(rows, settings, [*keys, "side"]).select(*keys, "side")
    panels = labels.unique(keys, maintain_order=True)
    if panels.height > _MOST_PANELS:
        cause = f"there would be {panels.height:,} panels, but {_MOST_PANELS} is the most"
        raise InputError(cause, "choose some with {}", Remedy("where", "COLUMN=A,B"))
    first = panels["side"] if keys[0] == "size" else as_numbers(panels[keys[0]].cast(pl.String))
    if first.dtype.is_numeric():
        panels = panels.sort(pl.lit(first), nulls_last=True, maintain_order=True)
    numbered = labels.join(
        panels.with_row_index("panel"), on=keys, nulls_equal=True, maintain_order="left"
    )
    return numbered["panel"], list(map(setting_words, panels.select(keys).to_dicts()))


def _drawn(results: Results, chart: Chart, notes: list[str]) -> Results:
    results = chosen(results, chart.where).of_solvers(chart.solvers)
    for name in filter(None, [chart.x, chart.panel]):
        settings = settings_of(results)
        require_label(results, settings, name)
        if name.startswith(OWN) and name in settings and settings[name].has_nulls():
            notes.append(f"The mazes that have no {name.removeprefix(OWN)} are left out.")
            groups = settings.drop_nulls(name)["group"].implode()
            results = results.with_rows(results.all_rows.filter(pl.col("group").is_in(groups)))
    if len(results.solvers) > MOST_COLOURS and chart.x != "solver":
        notes.append(f"It shows the first {MOST_COLOURS} of {len(results.solvers)} solvers.")
        results = results.of_solvers(results.solvers[:MOST_COLOURS])
    return results


def _usual_panels(settings: pl.DataFrame, free: list[str], room: int) -> list[str]:
    panels: list[str] = []
    for name in free:
        if settings.n_unique([*panels, name]) <= room:
            panels.append(name)
    return panels


def framed(results: Results, chart: Chart) -> Framing:
    notes: list[str] = []
    if chart.x and chart.kind in ("ecdf", "profile"):
        notes.append(f"Its x axis is the metric's, so {chart.x.removeprefix(OWN)} is not on it.")
        chart = replace(chart, x=None)
    results = _drawn(results, chart, notes)
    x, is_heat_map = chart.x or _usual_x(results, chart), chart.kind == "heatmap"
    axes = [*filter(None, [x]), *([rows_of_heat_map(x)] if is_heat_map else [])]
    taken = [*axes, *filter(None, [chart.panel])]
    settings = _plain_settings(results, taken)
    decided = {own for name in taken for own in [name, *_DECIDES.get(name, [])]}
    free = [name for name in _SETTINGS if name not in decided and settings[name].n_unique() > 1]
    if chart.kind not in ("line", "heatmap"):
        if pooled := [name for name in free if name not in ("moves", *PRICING_KEYS)]:
            notes.append(f"It pools the mazes of every {listed(pooled)}.")
        free = [name for name in free if name not in pooled]

    room = _ROOM_FOR_PANELS // (2 * len(results.solvers) if is_heat_map else 1)
    panels = [chart.panel] if chart.panel else _usual_panels(settings, free, room)
    families = results.all_rows["family"].n_unique()
    if chart.kind == "line" and not chart.panel and x not in ("family", "map"):
        panels = ["family"] if 1 < families <= _MOST_PANELS else panels
    elif families > 1 and not {x, chart.panel} & {"family", "map"}:
        notes.append(f"It pools the queries of {families:,} families.")
    shown = settings
    if held := [name for name in free if name not in panels]:
        own = [name for name in panels if name in settings]
        shown = _holding(settings, held, own, by_kind=x in ("generator", "kind"))
        told = f"It shows {shown.height:,} of {settings.height:,} settings"
        notes.append(f"{told}, as it holds the {listed(held)} at one value.")
    panels += [name for name in held if shown[name].n_unique() > 1]
    fixed = {name: shown[name][0] for name in held if name not in panels}

    rows = results.all_rows.filter(pl.col("group").is_in(shown["group"].implode()))
    numbers, titles = _panels_of(rows, settings, panels)
    # On an axis, files have their own sizes and names.
    rows = with_labels(rows, settings_of(results), [*axes, "side"]).with_columns(panel=numbers)
    return Framing(results.with_rows(rows), x, titles, setting_words(fixed), notes)
