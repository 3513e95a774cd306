"""Refuses rows of one maze that describe it differently, as they would count it twice."""

from collections.abc import Sequence

import polars as pl

from mazemark.errors import InputError

_EXACT = ["generator", "width", "height", "density", "endpoints"]
#: A spreadsheet may have rounded these in one of the files.
_ROUNDED = ["wall_fraction", "optimal_length"]
_MOST_ROUNDING = 0.01
#: Format 1 lacks these.
_OPTIONAL = ["checksum", "map", "family", "bucket"]


def _differs(name: str) -> pl.Expr:
    value = pl.col(name)
    if name in _OPTIONAL:
        return value != value.drop_nulls().first().over("key")
    first = value.first().over("key")
    if name in _ROUNDED:
        return ((value - first).abs() > _MOST_ROUNDING).fill_null(value.ne_missing(first))
    return value.ne_missing(first)


def require_agreement(rows: pl.DataFrame, origins: Sequence[object]) -> None:
    """Each row has its maze's `key` and `group`, and the `source` that numbers its origin."""
    # As a rule a maze's rows are alike and adjacent, and then no key is left twice.
    facts = pl.col("key", "group", *_ROUNDED, *_OPTIONAL).to_physical()
    is_new = pl.any_horizontal(facts.ne_missing(facts.shift()))
    if rows.select(pl.col("key").filter(is_new).n_unique() == is_new.sum()).item():
        return
    is_first = pl.struct(facts).hash().is_first_distinct()
    versions = rows.filter(is_first).filter(pl.col("key").is_duplicated())
    for name in [*_EXACT, *_ROUNDED, *_OPTIONAL]:
        for key, maze in versions.filter(_differs(name))["key", "maze"].head(1).iter_rows():
            own = versions.filter(key=key)
            places = [str(origins[number]) for number in own["source"].unique().sort()]
            values = own[name].unique(maintain_order=True).cast(pl.String).fill_null("empty")
            # A checksum is kept only as a hash.
            told = "" if name == "checksum" else f" ({' and '.join(values)})"
            raise InputError(
                f"{' and '.join(places)}: the rows of the maze {maze} disagree on its {name}"
                f"{told}; one was edited, or two mazes have that id"
            )
