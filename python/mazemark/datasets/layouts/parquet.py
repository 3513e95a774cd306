"""A table with a row for each maze, as Hugging Face's `datasets` and data frames load it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazemark._padding import by_size
from mazemark._process import require_polars
from mazemark.batch import Mazes
from mazemark.datasets.arrays import reading
from mazemark.datasets.split import (
    Split,
    append_ids,
    checksum_texts,
    in_order,
    named,
    rows_a_chunk,
    with_walks,
)
from mazemark.datasets.verdicts import walks_of
from mazemark.errors import InputError

if TYPE_CHECKING:
    import polars as pl

FILE = "mazes.parquet"


def _lists(array: NDArray[Any], lengths: NDArray[Any] | None = None) -> "pl.Series":
    """Nested lists, unlike arrays, may differ in size from row to row."""
    import polars as pl

    inner = pl.Series(array.ravel()[:0]).dtype
    lists = pl.Series(array).cast(pl.List(inner if array.ndim == 2 else pl.List(inner)))
    return lists if lengths is None else lists.list.head(pl.lit(pl.Series(lengths)))


def _frame_of(mazes: Mazes) -> "pl.DataFrame":
    import polars as pl

    walks = walks_of(mazes)
    frame = pl.DataFrame(
        {
            "id": pl.Series(mazes.ids, dtype=pl.String),
            "width": mazes.sizes[:, 0],
            "height": mazes.sizes[:, 1],
            "walls": _lists(mazes.walls),
            "start": _lists(mazes._starts),
            "goal": _lists(mazes.goals),
            "path": _lists(walks, (walks[:, :, 0] >= 0).sum(axis=1)),
            "length": mazes.lengths,
            "moves": [str(mazes._rules)] * len(mazes),
            "checksum": checksum_texts(mazes),
        }
    )
    if mazes._terrain is None:
        return frame
    costs, grounds = mazes._terrain
    return frame.with_columns(costs=pl.when(pl.Series(grounds) > 0).then(_lists(costs)))


def write(root: Path, split: Split) -> None:
    import polars as pl

    require_polars()
    folder, frames = root / split.name, []
    folder.mkdir()
    for mazes in split.chunks():
        parts = [_frame_of(alike).with_columns(number=numbers) for numbers, alike in by_size(mazes)]
        frames.append(pl.concat(parts).sort("number").drop("number"))
        append_ids(folder, mazes)
    pl.concat(frames, how="diagonal_relaxed").write_parquet(folder / FILE, row_group_size=4096)


def _mazes(rows: "pl.DataFrame") -> Mazes:
    """The rows have one size and the same moves."""

    def numbers(column: str, *shape: int) -> NDArray[Any]:
        values = rows[column]
        for _ in shape:
            values = values.explode()
        return values.to_numpy().reshape(len(rows), *shape)

    shape = rows["height"][0], rows["width"][0]
    has_costs = "costs" in rows and rows["costs"][0] is not None
    mazes = Mazes(
        numbers("walls", *shape),
        numbers("start", 2),
        numbers("goal", 2),
        rows["moves"][0],
        numbers("costs", *shape) if has_costs else None,
    )
    walks = rows["path"].explode().explode().drop_nulls().to_numpy().reshape(-1, 2)
    labelled = with_walks(mazes, np.split(walks, rows["path"].list.len().cum_sum().to_numpy()[:-1]))
    return named(labelled, rows.select("id", "checksum").iter_rows())


def find(path: Path) -> list[Split]:
    file = path / FILE if path.is_dir() else path
    if file.suffix.lower() != ".parquet" or not file.is_file():
        return []
    import polars as pl

    require_polars()
    table = pl.scan_parquet(file, glob=False)
    try:
        count, cells = (
            table.select(pl.len(), (pl.col("width") * pl.col("height")).max()).collect().row(0)
        )
    except pl.exceptions.PolarsError as error:
        raise InputError(
            f"{file} is no table of mazes that mazemark wrote: {error!s:.100}"
        ) from None

    def chunks() -> Iterator[Mazes]:
        rows = rows_a_chunk(4 * cells)
        for first in range(0, count, rows):
            with reading(file, pl.exceptions.PolarsError):
                part = table.slice(first, rows).collect()
                kind = pl.struct("width", "height", pl.col("^costs$").is_null())
                part = part.with_columns(kind=kind, run=pl.col("moves").rle_id()).with_row_index(
                    "number"
                )
                for run in part.partition_by("run"):
                    groups = run.partition_by("kind")
                    yield in_order(
                        [(alike["number"].to_numpy(), _mazes(alike)) for alike in groups]
                    )

    return [Split(file.resolve().parent.name if file.name == FILE else file.stem, count, chunks)]
