"""The commands of mazemark-analyze, for frames as well as CSVs.

The analysis is loaded only when it is called for, as Polars and SciPy are slow to load.
"""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mazemark import output
from mazemark._arguments import FilePath, warn
from mazemark.errors import InputError

if TYPE_CHECKING:
    import polars as pl

#: Rows are a frame from `run`, the path of a CSV, or a list of those.
Rows: TypeAlias = "pl.DataFrame | FilePath | Sequence[pl.DataFrame | FilePath]"
Names = str | Sequence[str]


def _names(names: Names) -> list[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]


@contextmanager
def _as_files() -> Iterator[Callable[[Rows], list[Path]]]:
    """A frame takes the way of a CSV, so that it gets the same checks and the same results."""
    import polars as pl

    def paths_of(rows: Rows) -> list[Path]:
        if isinstance(rows, list | tuple):
            return [path for part in rows for path in paths_of(part)]
        if isinstance(rows, str | os.PathLike):
            return [Path(rows)]
        if not isinstance(rows, pl.DataFrame):
            raise InputError(f"expected a Polars frame or a CSV's path, not {type(rows).__name__}")
        path = Path(folder, f"frame {next(numbers)}")
        rows.write_csv(path)
        return [path]

    numbers = count(1)
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield paths_of
        except InputError as error:
            message = re.sub(r"(?<!\S)--(?=[a-z])", "", str(error).replace(f"{folder}/", ""))
            raise InputError(message) from None


def summary(rows: Rows, metrics: Names = ()) -> "pl.DataFrame":
    """Each solver's means in each setting. What you should know of them comes as warnings."""
    from mazemark.analysis.requests import summary_of

    with _as_files() as paths_of:
        table, notes = summary_of(paths_of(rows), _names(metrics))
    warn(notes)
    return table.frame.select(column.name for column in table.columns)


def compare(
    rows: Rows = (),
    solvers: Names = (),
    *,
    baseline: str | None = None,
    by: str | None = None,
    old: Rows = (),
    new: Rows = (),
    metrics: Names = (),
) -> "pl.DataFrame":
    """Pairs two solvers, or each with a baseline, or old runs with new ones, maze by maze."""
    from mazemark.analysis.requests import Pairing, comparison_of

    with _as_files() as paths_of:
        pairing = Pairing(
            paths_of(rows), _names(solvers), baseline, by, paths_of(old), paths_of(new)
        )
        comparison, notes = comparison_of(pairing, _names(metrics))
    warn([*notes, *comparison.notes])
    return comparison.table.frame.select(column.name for column in comparison.table.columns)


def report(
    rows: Rows,
    out: FilePath = "report.html",
    *,
    solvers: Names = (),
    baseline: str | None = None,
    force: bool = False,
) -> Path:
    """Writes the report as one HTML page, and returns its path. `force` replaces an older one."""
    from mazemark.analysis.manifest import manifest_path
    from mazemark.analysis.report.page import build_report
    from mazemark.analysis.results import load

    with _as_files() as paths_of:
        paths = paths_of(rows)
        output.require_free([Path(out)], [*paths, *map(manifest_path, paths)], force)
        results = load(paths)
        page = build_report(results, _names(solvers), baseline, lambda _: None).html
    output.write({Path(out): page.encode()})
    warn(results.caveats)
    return Path(out)
