"""The rows of CSVs as they stand, for the user's own analysis."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from mazemark import _core
from mazemark.analysis.reader import COLUMN_TYPES, OWN, read_whole
from mazemark.analysis.results import source_of
from mazemark.analysis.settings import as_numbers
from mazemark.errors import InputError


def _has_whole_costs(frame: pl.DataFrame, costs: list[str]) -> bool:
    """The rules decide, so that the type does not hang on whether some path has a diagonal."""
    rules = frame.select("moves", pl.col("rules").fill_null("")).unique().iter_rows()
    flat = _core.Ground.flat
    return all(_core.Rules(str(moves), own).has_whole_costs(flat) for moves, own in rules) and bool(
        frame.select(pl.all_horizontal((pl.col(costs) % 1 == 0).all())).item()
    )


def table_of_rows(paths: Sequence[Path]) -> tuple[pl.DataFrame, list[str]]:
    """Gives the caveats too."""
    if not paths:
        raise InputError("give at least one CSV")
    caveats: list[str] = []
    frames = []
    for path in paths:
        rows = read_whole(path)
        source_of(path, rows, caveats)
        frames.append(rows.frame)
    frame = pl.concat(frames, how="diagonal")
    costs = [name for name, kind in COLUMN_TYPES.items() if kind == _core.ColumnType.cost]
    if _has_whole_costs(frame, costs):
        frame = frame.cast(dict.fromkeys(costs, pl.Int64))
    own = [name for name in frame.columns if name.startswith(OWN)]
    frame = frame.with_columns(as_numbers(frame[name]) for name in own)
    return frame.rename({name: name.removeprefix(OWN) for name in own}), caveats
